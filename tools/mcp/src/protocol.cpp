#include "protocol.hpp"

#include <tickwork/sdk/engine_build.hpp>
#include <tickwork/workspace/shape.hpp>

namespace tw::mcp {
namespace {

constexpr std::string_view stateless_version = "2026-07-28";
constexpr std::string_view newer_handshake_version = "2025-11-25";
constexpr std::string_view older_handshake_version = "2025-06-18";
constexpr int unsupported_version = -32022;
constexpr int handshake_era_missing_resource = -32002;

constexpr std::string_view instructions =
    "Edits a Tickwork game, in one undo history with whoever else has it open. Call project first. "
    "A scene is a list of entities. 2D is in pixels with y down, and 3D in metres with y up. Call "
    "schema to learn an entity's members, change things with edit, look with picture, and then "
    "save. "
    "A result whose state is 'running' is followed with job. The resources are the manual: start "
    "with tickwork://manual/scenes.md.";

Json supported_versions() {
  return Json::array({stateless_version, newer_handshake_version, older_handshake_version});
}
Json capabilities() {
  return Json::object({{"tools", Json::object()}, {"resources", Json::object()}});
}

const Json& server_info() {
  static const Json info = Json::object(
      {{"name", "tickwork"}, {"title", "Tickwork"}, {"version", this_engine_build().version}});
  return info;
}

std::string client_name(const Json& info) {
  return "mcp:" + text_or(info, "name", "client").substr(0, 60);
}

}  // namespace

Json Request::meta(std::string_view key) const {
  const Json* all = params.find("_meta");
  return all != nullptr && all->contains(key) ? all->at(key) : Json();
}

Json error_message(const Json& id, int code, std::string_view text, Json data) {
  Json message = Json::object({{"jsonrpc", "2.0"}});
  if (!id.is_null()) message.set("id", id);
  Json& error = message.set("error", Json::object({{"code", code}, {"message", text}}));
  if (!data.is_null()) error.set("data", std::move(data));
  return message;
}

Json result_message(const Request& request, Json result, bool is_list) {
  if (request.is_stateless) {
    result.set("resultType", "complete");
    result.set("_meta", Json::object({{"io.modelcontextprotocol/serverInfo", server_info()}}));
  }
  if (request.is_stateless && is_list) {
    // The schema changes with the game's code. The rest changes only with the engine.
    result.set("ttlMs", request.method == "resources/read" ? 0 : 3'600'000);
    result.set("cacheScope", "private");
  }
  return Json::object({{"jsonrpc", "2.0"}, {"id", request.id}, {"result", std::move(result)}});
}

Json missing_resource_message(const Request& request, std::string_view uri) {
  return error_message(request.id,
                       request.is_stateless ? invalid_params : handshake_era_missing_resource,
                       "There is no such resource", Json::object({{"uri", uri}}));
}

Json discovery() {
  return Json::object({{"supportedVersions", supported_versions()},
                       {"capabilities", capabilities()},
                       {"instructions", instructions}});
}

Json Handshake::initialize(const Request& request) {
  const std::string asked = text_or(request.params, "protocolVersion");
  if (asked.empty())
    return error_message(request.id, invalid_params, "initialize needs a protocolVersion");
  client_ =
      client_name(request.params.contains("clientInfo") ? request.params.at("clientInfo") : Json());
  return result_message(request, Json::object({{"protocolVersion", asked == older_handshake_version
                                                                       ? older_handshake_version
                                                                       : newer_handshake_version},
                                               {"capabilities", capabilities()},
                                               {"serverInfo", server_info()},
                                               {"instructions", instructions}}));
}

Json Handshake::admit(Request& request) const {
  const Json version = request.meta("io.modelcontextprotocol/protocolVersion");
  const bool follows_handshake =
      request.method == "ping" || (!client_.empty() && request.method != "server/discover");
  const bool names_handshake_era =
      version == Json(newer_handshake_version) || version == Json(older_handshake_version);
  request.client = client_;
  if (follows_handshake && (version.is_null() || names_handshake_era)) return {};
  if (version.is_string() && version.as_string() != stateless_version && !names_handshake_era) {
    return error_message(
        request.id, unsupported_version, "Unsupported protocol version",
        Json::object({{"supported", supported_versions()}, {"requested", version}}));
  }
  if (!(version == Json(stateless_version)) ||
      !request.meta("io.modelcontextprotocol/clientCapabilities").is_object()) {
    return error_message(
        request.id, invalid_params,
        "Send initialize first, or put io.modelcontextprotocol/protocolVersion 2026-07-28 and "
        "io.modelcontextprotocol/clientCapabilities in each request's _meta");
  }
  request.is_stateless = true;
  request.client = client_name(request.meta("io.modelcontextprotocol/clientInfo"));
  return {};
}

}  // namespace tw::mcp
