#include <tickwork/authoring/authoring.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/workspace/shape.hpp>

#include "features.hpp"

namespace tw::mcp {

Json list_tools() {
  Json tools = Json::array();
  for (const CallType& type : authoring_call_types()) {
    const Json hints = Json::object({{"readOnlyHint", type.read_only},
                                     {"destructiveHint", type.destructive},
                                     {"openWorldHint", false}});
    tools.push_back(Json::object({{"name", type.name},
                                  {"description", type.description},
                                  {"inputSchema", type.input},
                                  {"outputSchema", type.output},
                                  {"annotations", hints}}));
  }
  return Json::object({{"tools", std::move(tools)}});
}

Json tool_result(Json result) {
  const std::string png = text_or(result, "png");
  result.erase("png");
  Json content = Json::array({Json::object({{"type", "text"}, {"text", to_string(result)}})});
  if (!png.empty())
    content.push_back(Json::object({{"type", "image"}, {"mimeType", "image/png"}, {"data", png}}));
  const bool is_error = !flag_or(result, "ok");
  return Json::object({{"content", std::move(content)},
                       {"structuredContent", std::move(result)},
                       {"isError", is_error}});
}

}  // namespace tw::mcp
