#include <algorithm>

#include <tickwork/core/text.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/host/disk.hpp>
#include <tickwork/workspace/project_paths.hpp>

namespace tw {
namespace {

/// With every link followed. Empty if one leads nowhere yet, and so might be made to lead anywhere.
std::string real_location(std::string_view path) {
  std::string real = host::real_path(path);
  for (std::string part = real; part != parent_path(part); part = std::string(parent_path(part))) {
    if (host::is_link(part)) return "";
  }
  return real;
}

bool is_open_to_clients(std::string_view path, std::string_view folder) {
  const std::string inner = join_path(real_location(path), "");
  const std::string outer = join_path(real_location(folder), "");
  return !outer.empty() && inner.starts_with(outer) &&
         inner.find("/.", outer.size() - 1) == std::string::npos;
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
    const std::string candidate = join_path(base, path);
    if (path.find('\0') != std::string_view::npos ||
        std::ranges::none_of(
            allowed, [&](const auto& folder) { return is_open_to_clients(candidate, folder); })) {
      continue;
    }
    inside = true;
    if (real_file_system().exists(candidate)) return real_location(candidate);
  }
  std::string names;
  for (const std::string& folder : folders) names += concat({", ", folder});
  return failure({.code = inside ? "file.missing" : "authoring.outside_project",
                  .message = concat({"'", path, "' is not in a folder that may be imported from"}),
                  .remedy = concat({"Those are the project's", names,
                                    ". The user adds one with: tickwork mcp --import-from DIR"})});
}

}  // namespace tw
