#include "build_paths.hpp"

#include <algorithm>
#include <filesystem>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>

namespace tw {
namespace {

namespace fs = std::filesystem;

bool is_awkward(char letter) {
  constexpr std::string_view special = "\"#$%&'*:;<>?[\\]^`{|}";
  return static_cast<unsigned char>(letter) < ' ' || special.find(letter) != std::string_view::npos;
}

}  // namespace

Result<std::string> plain_path_to(const std::string& project, const EngineBuild& engine) {
  std::error_code error;
  std::string real = fs::canonical(project, error);
  const auto is_plain = [](char letter) {
    return !is_awkward(letter) && letter != ',' && letter != '=' && letter != '(' && letter != ')';
  };
  if (!error && std::ranges::all_of(real, is_plain) && !real.ends_with(' ')) return real;

  const fs::path link = fs::path(engine.folder) / "project-links" / to_hex(hash_text(real));
  if (!error) fs::create_directories(link.parent_path(), error);
  if (!error) fs::create_directory_symlink(real, link, error);
  if (!error || error == std::errc::file_exists) return link.string();
  return failure(
      {.code = "build.bad_path",
       .message = "cannot reach the project by a path that CMake takes: " + error.message(),
       .remedy = "Move it to a folder whose path has only letters, digits and spaces.",
       .place = {.file = project}});
}

Result<> check_source_names(const std::string& project) {
  for (const char* const code_folder : {"src", "view"}) {
    const std::string folder = join_path(project, code_folder);
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
      const fs::path& path = entry->path();
      const std::string name = path.string().substr(folder.size());
      const bool is_source =
          name.ends_with(".cpp") || name.ends_with(".hpp") || name.ends_with(".h");
      if (!is_source || file_name(name).starts_with('.')) continue;
      const auto awkward = std::ranges::find_if(name, is_awkward);
      if (awkward == name.end()) continue;
      return failure({.code = "build.bad_file_name",
                      .message = concat({"a source file's name cannot hold '", *awkward, "'"}),
                      .remedy = "Rename it.",
                      .place = {.file = path}});
    }
  }
  return {};
}

}  // namespace tw
