#include "code_snapshot.hpp"

#include <algorithm>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>

#include "package_listing.hpp"
#include "wire.hpp"

namespace tw::build {
namespace {

constexpr std::size_t max_code_file_bytes = std::size_t{64} << 20U;
/// A folder that links to its own parent would have no end.
constexpr int max_folder_depth = 32;

void add_project_files(Disk& disk, const std::string& root, const std::string& below, int depth,
                       std::vector<std::string>& found) {
  const std::string folder = join_path(root, below);
  if (depth > max_folder_depth) {
    throw Fault({.code = "build.too_deep",
                 .message = concat({"folders nest more than ", max_folder_depth, " deep here"}),
                 .remedy = "Look for a link to a folder that holds it.",
                 .place = {.file = folder}});
  }
  if (disk.info(folder).kind != FileKind::folder || is_package(folder)) return;
  for (const FileInfo& entry : must(disk.list(folder))) {
    if (entry.name.starts_with('.')) continue;
    const std::string path = join_path(below, entry.name);
    if (entry.kind == FileKind::folder) add_project_files(disk, root, path, depth + 1, found);
    if (entry.kind == FileKind::file) found.push_back(path);
  }
}

bool ends_with_one_of(std::string_view path, std::initializer_list<std::string_view> endings) {
  return std::ranges::any_of(endings, [&](std::string_view end) { return path.ends_with(end); });
}

bool is_in_code_folder(std::string_view path) {
  return path.starts_with("src/") || path.starts_with("view/");
}

/// A compiler's list of dependencies cannot hold most of these, nor can Windows.
void check_source_name(const Job& job, const std::string& path) {
  const auto awkward = std::ranges::find_if(path, [](char letter) {
    return static_cast<unsigned char>(letter) < ' ' ||
           std::string_view("\"*:<>?\\|").find(letter) != std::string_view::npos;
  });
  if (awkward == path.end() || !ends_with_one_of(path, {".cpp", ".hpp", ".h"})) return;
  throw Fault({.code = "build.bad_file_name",
               .message = concat({"a source file's name cannot hold '", *awkward, "'"}),
               .remedy = "Rename it.",
               .place = {.file = job.shown(path)}});
}

/// The name in `#include "name"`, or empty text.
std::string_view included_name(std::string_view line) {
  const std::size_t open = line.find('"');
  const std::size_t close = open == std::string_view::npos ? open : line.find('"', open + 1);
  if (close == std::string_view::npos) return {};
  const std::size_t word = line.find("include");
  return line.find('#') < word && word < open ? line.substr(open + 1, close - open - 1) : "";
}

}  // namespace

std::vector<std::string> project_files(Disk& disk, const std::string& root,
                                       const std::string& below) {
  std::vector<std::string> found;
  add_project_files(disk, root, below, 0, found);
  return found;
}

CodeSnapshot::CodeSnapshot(Job& job) : job_(job), listed_(list()) {
  std::vector<std::string> wanted = listed_;
  for (const auto& [path, bytes] : job.request.unsaved_files) {
    if (is_in_code_folder(path) || path == "build.json") wanted.push_back(path);
  }
  for (const std::string& path : wanted) add(path);
  for (const std::string& path : wanted) add_included(path);
}

std::vector<std::string> CodeSnapshot::list() const {
  std::vector<std::string> found = {"project.json"};
  if (job_.disk.exists(job_.project + "/build.json")) found.emplace_back("build.json");
  for (const char* const folder : {"src", "view"}) {
    add_project_files(job_.disk, job_.project, folder, 0, found);
  }
  return found;
}

void CodeSnapshot::add(const std::string& path) {
  check_source_name(job_, path);
  File file{.stamp = stamp_of(join_path(job_.project, path))};
  const auto unsaved = job_.request.unsaved_files.find(path);
  Result<std::string> bytes = unsaved != job_.request.unsaved_files.end()
                                  ? unsaved->second
                                  : job_.disk.read(job_.shown(path), max_code_file_bytes);
  // An editor's temporary file, most likely. The list has changed, so the snapshot is taken again.
  if (!bytes && bytes.error().code == "file.missing" && is_in_code_folder(path)) return;
  file.bytes = must(std::move(bytes));
  file.hash = hash_text(file.bytes);
  files_[path] = std::move(file);
}

void CodeSnapshot::add_included(const std::string& includer) {
  const File* const file = find(includer);
  if (file == nullptr) return;
  for (const std::string_view line : lines_of(file->bytes)) {
    const std::string_view name = included_name(line);
    if (name.empty()) continue;
    for (const std::string_view folder : {parent_path(includer), std::string_view("src")}) {
      const std::string path = normal_path(join_path(folder, name));
      if (!is_inner_path(path) || is_in_code_folder(path) || files_.contains(path)) continue;
      if (!job_.request.unsaved_files.contains(path) &&
          job_.disk.info(join_path(job_.project, path)).kind != FileKind::file) {
        continue;
      }
      add(path);
      add_included(path);
    }
  }
}

bool CodeSnapshot::is_current() const {
  return list() == listed_ &&
         std::ranges::all_of(listed_, [&](const auto& path) { return files_.contains(path); }) &&
         std::ranges::all_of(files_, [&](const auto& entry) {
           return stamp_of(join_path(job_.project, entry.first)) == entry.second.stamp;
         });
}

void CodeSnapshot::copy_to(const std::string& folder) const {
  for (const std::string& path : project_files(job_.disk, folder, "")) {
    if (!files_.contains(path)) must(job_.disk.remove(join_path(folder, path)));
  }
  for (const auto& [path, file] : files_) {
    const std::string copy = join_path(folder, path);
    if (job_.disk.info(copy).kind == FileKind::folder) must(job_.disk.remove_all(copy));
    must(job_.disk.update(copy, file.bytes));
  }
}

const CodeSnapshot::File* CodeSnapshot::find(const std::string& path) const {
  const auto found = files_.find(path);
  return found == files_.end() ? nullptr : &found->second;
}

std::vector<std::string> CodeSnapshot::paths(
    std::string_view folder, std::initializer_list<std::string_view> endings) const {
  std::vector<std::string> found;
  for (const auto& [path, file] : files_) {
    if (path.starts_with(folder) && ends_with_one_of(path, endings)) found.push_back(path);
  }
  return found;
}

std::vector<std::string> CodeSnapshot::scripts() const { return paths("", {".lua"}); }

bool CodeSnapshot::is_lua_alone() const {
  return !scripts().empty() && paths("", {".cpp"}).empty();
}

std::uint64_t CodeSnapshot::hash() const {
  std::uint64_t hash = 0;
  for (const auto& [path, file] : files_) hash = hash_combine(hash_text(path, hash), file.hash);
  return hash;
}

}  // namespace tw::build
