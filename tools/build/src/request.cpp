#include <array>

#include <tickwork/build/request.hpp>
#include <tickwork/json/json_writer.hpp>

#include "wire.hpp"

namespace tw {
namespace {

constexpr std::array<std::string_view, 5> product_names = {"player", "executable", "content",
                                                           "schema", "package"};
constexpr std::array<std::string_view, 3> symbol_level_names = {"none", "lines", "full"};

constexpr std::array<std::pair<std::string_view, std::string BuildRequest::*>, 9> request_texts = {{
    {"request_id", &BuildRequest::request_id},
    {"project", &BuildRequest::project},
    {"revision", &BuildRequest::revision},
    {"target", &BuildRequest::target},
    {"architecture", &BuildRequest::architecture},
    {"config", &BuildRequest::config},
    {"renderer_profile", &BuildRequest::renderer_profile},
    {"start_scene", &BuildRequest::start_scene},
    {"out", &BuildRequest::out},
}};

constexpr std::array<std::pair<std::string_view, bool BuildRequest::*>, 6> request_switches = {{
    {"headless", &BuildRequest::headless},
    {"profiling", &BuildRequest::profiling},
    {"reproducible", &BuildRequest::reproducible},
    {"clean", &BuildRequest::clean},
    {"zip", &BuildRequest::zip},
    {"hooks", &BuildRequest::hooks},
}};

}  // namespace

std::string to_json(const BuildRequest& request) {
  JsonWriter out;
  out.begin_object().member("product", product_names.at(static_cast<std::size_t>(request.product)));
  for (const auto& [key, member] : request_texts) out.member(key, request.*member);
  for (const auto& [key, member] : request_switches) out.member(key, request.*member);
  out.member("symbols", symbol_level_names.at(static_cast<std::size_t>(request.symbols)));
  if (request.validation) out.member("validation", *request.validation);
  out.member("content_roots", build::words_json(request.content_roots));
  out.member("worker", build::words_json(request.worker));
  out.key("unsaved_files").begin_object();
  for (const auto& [path, bytes] : request.unsaved_files) out.member(path, to_base64(bytes));
  return out.end_object().end_object().take();
}

Result<BuildRequest> read_build_request(const Json& json) {
  Diagnostics problems;
  ObjectReader reader(json, "the request", problems);
  BuildRequest request;
  request.product = static_cast<Product>(reader.choice("product", product_names));
  for (const auto& [key, member] : request_texts) {
    request.*member = std::string(reader.string(key, request.*member));
  }
  for (const auto& [key, member] : request_switches) {
    request.*member = reader.boolean(key, request.*member);
  }
  request.symbols = static_cast<SymbolLevel>(reader.choice("symbols", symbol_level_names, 1));
  if (reader.optional("validation") != nullptr) {
    request.validation = reader.boolean("validation", false);
  }
  request.content_roots = build::read_words(reader.array("content_roots"), "a root", problems);
  request.worker = build::read_words(reader.array("worker"), "a word of the command", problems);
  for (const JsonMember& file : reader.object("unsaved_files")) {
    Result<std::string> bytes = read_string(file.value, file.key).and_then(build::read_base64);
    if (!bytes) return failure(bytes.error());
    request.unsaved_files[file.key] = std::move(*bytes);
  }
  reader.refuse_unknown_keys();
  if (!problems.empty()) return failure(problems.front());
  return request;
}

}  // namespace tw
