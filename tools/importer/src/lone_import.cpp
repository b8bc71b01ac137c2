#include <algorithm>
#include <iterator>
#include <set>

#include <tickwork/core/text.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/importer/lone_import.hpp>

namespace tw {
namespace {

constexpr int max_listed_depth = 24;

void list_below(FileSystem& files, std::string_view root, const std::string& folder, int depth,
                std::vector<std::string>& paths) {
  const auto entries = files.list(join_path(root, folder));
  if (!entries || depth > max_listed_depth) return;
  for (const FileInfo& entry : *entries) {
    if (entry.name.starts_with('.')) continue;
    const std::string path = join_path(folder, entry.name);
    if (entry.kind == FileKind::file) paths.push_back(path);
    if (entry.kind == FileKind::folder) list_below(files, root, path, depth + 1, paths);
  }
}

ImportResult import_by_extension(Importers importers, FileSystem& files, std::string_view path,
                                 const LoneOptions& options) {
  const Importer* importer = nullptr;
  if (path.ends_with(".json")) {
    importer = find_claimant(importers, files.read(path, max_source_bytes).value_or(""));
  }
  if (importer == nullptr) importer = find_importer(importers, path).importer;
  if (importer != nullptr) return import_alone(*importer, files, path, options);
  return {.diagnostics = {{.code = "asset.unsupported_format",
                           .message = "no importer reads this kind of file",
                           .remedy = "Convert it to a format that docs/assets.md lists.",
                           .place = {.file = std::string(path)}}}};
}

}  // namespace

Result<std::string> FolderFiles::read(std::string_view path) {
  return files_.read(join_path(folder_, path), max_source_bytes);
}

bool FolderFiles::exists(std::string_view path) {
  return files_.info(join_path(folder_, path)).kind == FileKind::file;
}

std::vector<std::string> FolderFiles::list(std::string_view folder) {
  std::vector<std::string> paths;
  list_below(files_, folder_, std::string(folder), 0, paths);
  std::ranges::sort(paths);
  return paths;
}

ImportResult import_alone(const Importer& importer, FileSystem& files, std::string_view path,
                          const LoneOptions& options) {
  const std::string normal = normal_path(path);
  const Importer* const only = &importer;
  std::string_view name = find_importer({&only, 1}, normal).name;
  if (name == normal && name.ends_with(".json")) name.remove_suffix(5);
  FolderFiles source_files(files, ".");
  Import import({.path = normal,
                 .name = std::string(name),
                 .settings = options.settings,
                 .target = options.target},
                source_files);
  run_importer(importer, {&import, 1});
  return std::move(import).finish();
}

ImportResult import_with_references(Importers importers, FileSystem& files, std::string_view path,
                                    const LoneOptions& options) {
  ImportResult whole = import_by_extension(importers, files, path, options);
  std::set<std::string> done{normal_path(path)};
  // By index, since the list grows.
  for (std::size_t index = 0; index != whole.references.size(); ++index) {
    const std::string next = whole.references[index].path;
    if (next.empty() || !done.insert(next).second) continue;
    ImportResult part = import_by_extension(importers, files, next, {.target = options.target});
    std::ranges::move(part.outputs, std::back_inserter(whole.outputs));
    std::ranges::move(part.references, std::back_inserter(whole.references));
    std::ranges::move(part.diagnostics, std::back_inserter(whole.diagnostics));
  }
  return whole;
}

}  // namespace tw
