#include <algorithm>

#include <tickwork/authoring/authoring.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/mcp/mcp.hpp>
#include <tickwork/workspace/shape.hpp>

#include "call_queue.hpp"
#include "features.hpp"
#include "protocol.hpp"
#include "streams.hpp"

namespace tw {
namespace mcp {
namespace {

bool is_identifier(const Json& json) { return json.is_string() || json.is_integer(); }

class Server {
public:
  explicit Server(const McpOptions& options) : options_(options), authoring_(options.project) {}

  void run() {
    while (const std::optional<std::string> line = streams_.read_line()) {
      if (line->find_first_not_of(" \t\r") == std::string::npos) continue;
      const Result<Json> message = parse_json(*line, "", {.max_size_bytes = max_message_bytes});
      const Json answer =
          message ? receive(*message) : error_message({}, parse_error, message.error().message);
      if (!answer.is_null()) streams_.write(answer);
    }
  }

private:
  /// Null if there is nothing to send, or not yet.
  Json receive(const Json& message) {
    const Json* id = message.find("id");
    const Json* params = message.find("params");
    Request request{.id = id != nullptr && is_identifier(*id) ? *id : Json(),
                    .method = text_or(message, "method")};
    if (request.method.empty() && (message.contains("result") || message.contains("error")))
      return {};
    if (text_or(message, "jsonrpc") != "2.0" || request.method.empty() ||
        (id != nullptr && request.id.is_null())) {
      return error_message(request.id, invalid_request,
                           "This is not one JSON-RPC 2.0 request or notification");
    }
    if (params != nullptr) request.params = *params;
    if (id == nullptr) {
      if (request.method == "notifications/cancelled" && request.params.contains("requestId")) {
        queue_.cancel(to_string(request.params.at("requestId")));
      }
      return {};
    }
    if (!request.params.is_object())
      return error_message(request.id, invalid_params, "params must be an object");
    if (request.method == "initialize") return handshake_.initialize(request);
    const Json refusal = handshake_.admit(request);
    return refusal.is_null() ? answer(request) : refusal;
  }

  Json answer(const Request& request) {
    const std::string& method = request.method;
    if (method.ends_with("/list") && request.params.contains("cursor")) {
      return error_message(request.id, invalid_params, "This list has one page, and so no cursor");
    }
    if (method == "ping" && !request.is_stateless) return result_message(request, Json::object());
    if (method == "server/discover") return result_message(request, discovery(), true);
    if (method == "tools/list") return result_message(request, list_tools(), true);
    if (method == "tools/call") return call_tool(request);
    if (method == "resources/list") return result_message(request, list_resources(), true);
    if (method == "resources/templates/list") {
      return result_message(request, Json::object({{"resourceTemplates", Json::array()}}), true);
    }
    if (method == "resources/read") return read_resource(request);
    return error_message(request.id, method_not_found,
                         concat({"There is no method '", method, "'"}));
  }

  /// Has the service make the call in its turn, and sends what `finish` makes of the result.
  Json enqueue(const Request& request, const CallType& type, Json arguments,
               Json (*finish)(const Request&, Json)) {
    const auto work = [this, request, &type, arguments = std::move(arguments),
                       finish](const std::stop_token& cancel) {
      int progress_count = 0;
      const auto on_progress = [&, token = request.meta("progressToken")](std::string_view status) {
        if (!is_identifier(token) || cancel.stop_requested()) return;
        const Json params = Json::object(
            {{"progressToken", token}, {"progress", ++progress_count}, {"message", status}});
        streams_.write(Json::object(
            {{"jsonrpc", "2.0"}, {"method", "notifications/progress"}, {"params", params}}));
      };
      Json result = authoring_.call({std::string(type.name), arguments, request.client,
                                     options_.import_folders, on_progress, cancel});
      if (!cancel.stop_requested()) streams_.write(finish(request, std::move(result)));
    };
    if (queue_.add(to_string(request.id), type.waits, work)) return {};
    return error_message(request.id, invalid_request, "A request with this ID is still open");
  }

  Json call_tool(const Request& request) {
    const std::span<const CallType> types = authoring_call_types();
    const std::string name = text_or(request.params, "name");
    const auto type = std::ranges::find(types, name, &CallType::name);
    if (type == types.end()) {
      std::vector<std::string_view> names;
      for (const CallType& each : types) names.push_back(each.name);
      return error_message(request.id, invalid_params,
                           concat({"There is no tool '", name, "'. ", suggest_name(name, names)}));
    }
    const Json* arguments = request.params.find("arguments");
    if (arguments != nullptr && !arguments->is_object())
      return error_message(request.id, invalid_params, "arguments must be an object");
    return enqueue(request, *type, arguments != nullptr ? *arguments : Json::object(),
                   [](const Request& asked, Json result) {
                     return result_message(asked, tool_result(std::move(result)));
                   });
  }

  Json read_resource(const Request& request) {
    const std::string uri = text_or(request.params, "uri");
    if (uri != schema_uri) {
      std::optional<Json> page = read_manual(uri);
      return page ? result_message(request, *std::move(page), true)
                  : missing_resource_message(request, uri);
    }
    return enqueue(request, *std::ranges::find(authoring_call_types(), "schema", &CallType::name),
                   Json::object({{"whole", true}}), [](const Request& asked, Json result) {
                     if (!result.contains("schema"))
                       return error_message(asked.id, internal_error, "The game has no schema yet",
                                            std::move(result));
                     return result_message(asked,
                                           resource_contents(schema_uri, "application/json",
                                                             to_string(result.at("schema"))),
                                           true);
                   });
  }

  const McpOptions& options_;
  ProtocolStreams streams_;
  Handshake handshake_;
  Authoring authoring_;
  CallQueue queue_;
};

}  // namespace
}  // namespace mcp

void serve_mcp(const McpOptions& options) { mcp::Server(options).run(); }

}  // namespace tw
