#include <tickwork/core/text.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/sdk/engine_build.hpp>

#include "features.hpp"

namespace tw::mcp {
namespace {

struct ManualPage {
  std::string uri;
  std::string name;
  std::string text;
};

std::vector<ManualPage> manual_pages() {
  FileSystem& files = real_file_system();
  const std::string folder = this_engine_build().source_folder + "/docs/";
  std::vector<ManualPage> pages;
  for (const FileInfo& entry : files.list(folder).value_or(std::vector<FileInfo>())) {
    if (!entry.name.ends_with(".md")) continue;
    pages.push_back({"tickwork://manual/" + entry.name, entry.name,
                     files.read(folder + entry.name, 1 << 20).value_or("")});
  }
  return pages;
}

}  // namespace

Json list_resources() {
  Json resources = Json::array({Json::object({{"uri", schema_uri},
                                              {"name", "schema"},
                                              {"title", "The game's whole schema"},
                                              {"mimeType", "application/json"}})});
  for (const ManualPage& page : manual_pages()) {
    const std::string heading = page.text.substr(0, page.text.find_first_of("\r\n"));
    resources.push_back(Json::object({{"uri", page.uri},
                                      {"name", page.name},
                                      {"title", heading.substr(heading.starts_with("# ") ? 2 : 0)},
                                      {"mimeType", "text/markdown"},
                                      {"size", page.text.size()}}));
  }
  return Json::object({{"resources", std::move(resources)}});
}

Json resource_contents(std::string_view uri, std::string_view mime_type, std::string text) {
  return Json::object(
      {{"contents", Json::array({Json::object(
                        {{"uri", uri}, {"mimeType", mime_type}, {"text", std::move(text)}})})}});
}

std::optional<Json> read_manual(std::string_view uri) {
  for (ManualPage& page : manual_pages()) {
    if (page.uri == uri) return resource_contents(uri, "text/markdown", std::move(page.text));
  }
  return std::nullopt;
}

}  // namespace tw::mcp
