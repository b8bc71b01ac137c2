#include <algorithm>

#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/json/json_reader.hpp>
#include <tickwork/sdk/engine_build.hpp>
#include <tickwork/sdk/templates.hpp>

namespace tw {

std::vector<ProjectTemplate> list_templates(FileSystem& files) {
  std::vector<ProjectTemplate> templates;
  const std::string source_folder = this_engine_build().source_folder;
  if (source_folder.empty()) return templates;
  const std::string samples = join_path(source_folder, "samples");
  for (const FileInfo& entry : files.list(samples).value_or(std::vector<FileInfo>{})) {
    const std::string folder = join_path(samples, entry.name);
    const std::string path = join_path(folder, "template.json");
    const Result<std::string> text = files.read(path, JsonLimits{}.max_size_bytes);
    const Result<Json> description = text ? parse_json(*text, path) : failure(text.error());
    if (!description) continue;
    Diagnostics ignored;
    ObjectReader reader(*description, "a template", ignored);
    templates.push_back(
        {std::string(reader.string("name")), std::string(reader.string("summary")), folder});
  }
  std::ranges::sort(templates, {}, &ProjectTemplate::name);
  return templates;
}

}  // namespace tw
