#include <algorithm>
#include <filesystem>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/workspace/project_paths.hpp>

namespace tw {
namespace {

namespace fs = std::filesystem;

/// With every link followed, even one that leads nowhere yet. Empty if that cannot be worked out.
fs::path real_location(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
  for (fs::path part = real; !error && part.has_relative_path(); part = part.parent_path()) {
    std::error_code missing;
    if (fs::is_symlink(part, missing)) return {};
  }
  return error ? fs::path() : real;
}

bool is_open_to_clients(const fs::path& path, std::string_view folder) {
  const fs::path below = real_location(path).lexically_relative(real_location(folder));
  return !below.empty() && std::ranges::none_of(below, [](const fs::path& part) {
    return part != "." && part.string().starts_with('.');
  });
}

}  // namespace

Result<std::string> path_in_project(std::string_view project, std::string_view path) {
  const bool odd = std::ranges::any_of(path, [](unsigned char letter) {
    return letter < ' ' || std::string_view("\\:*?\"<>|").find(letter) != std::string_view::npos;
  });
  std::string tidy = normal_path(path);
  const bool hidden = tidy.starts_with('.') || tidy.find("/.") != std::string::npos;
  if (!odd && !hidden && !path.empty() && !path.starts_with('/') &&
      is_open_to_clients(join_path(project, tidy), project)) {
    return tidy;
  }
  return failure(
      {.code = "authoring.outside_project",
       .message = concat({"'", path, "' is not a path inside the project"}),
       .remedy = "Give it from the project's folder, with '/', such as scenes/main.scene.json. It "
                 "may not leave by '..' or a link, have a name that starts with a dot, or hold any "
                 "of \\:*?\"<>|"});
}

Result<std::string> path_to_import(std::string_view project, std::span<const std::string> folders,
                                   std::string_view path) {
  std::vector<std::string> allowed(folders.begin(), folders.end());
  allowed.emplace_back(project);
  bool inside = false;
  for (const std::string& base : allowed) {
    const fs::path candidate = join_path(base, path);
    if (path.find('\0') != std::string_view::npos ||
        std::ranges::none_of(
            allowed, [&](const auto& folder) { return is_open_to_clients(candidate, folder); })) {
      continue;
    }
    inside = true;
    std::error_code error;
    if (fs::exists(candidate, error)) return real_location(candidate).generic_string();
  }
  std::string names;
  for (const std::string& folder : folders) names += concat({", ", folder});
  return failure({.code = inside ? "file.missing" : "authoring.outside_project",
                  .message = concat({"'", path, "' is not in a folder that may be imported from"}),
                  .remedy = concat({"Those are the project's", names,
                                    ". The user adds one with: tickwork mcp --import-from DIR"})});
}

}  // namespace tw
