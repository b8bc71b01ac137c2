#include <algorithm>
#include <tuple>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/project/common_values.hpp>
#include <tickwork/project/project.hpp>

#include "settings_file.hpp"

namespace tw {

Result<> require_project(FileSystem& files, std::string_view folder) {
  if (files.exists(join_path(folder, project_file_name))) return {};
  const FileKind kind = files.info(folder).kind;
  std::string_view cause = "the folder has no project.json";
  if (kind == FileKind::missing) cause = "there is no such folder";
  if (kind == FileKind::file) cause = "it is a file";
  return failure({.code = "project.missing",
                  .message = concat({"this is not a project: ", cause}),
                  .remedy = "Name the folder that holds the game's project.json.",
                  .place = {.file = std::string(folder)}});
}

LoadedProject read_project_settings(std::string_view text, std::string_view file) {
  LoadedProject project;
  if (const auto json = report(parse_json(text, file), project.diagnostics)) {
    project.is_parsed = true;
    project.rules = read_settings_file(*json, project.content, project.diagnostics);
  }
  std::ranges::stable_sort(project.diagnostics, {}, [](const Diagnostic& problem) {
    return std::tie(problem.place.line, problem.place.column);
  });
  return project;
}

LoadedProject load_project_settings(FileSystem& files, std::string_view folder) {
  const std::string path = join_path(folder, project_file_name);
  const Result<std::string> text = require_project(files, folder).and_then([&] {
    return files.read(path, JsonLimits{}.max_size_bytes);
  });
  return text ? read_project_settings(*text, path) : LoadedProject{.diagnostics = {text.error()}};
}

}  // namespace tw
