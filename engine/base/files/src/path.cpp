#include <algorithm>
#include <vector>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>

namespace tw {
namespace {

#ifdef _WIN32
constexpr std::string_view separators = "/\\";
#else
constexpr std::string_view separators = "/";
#endif

bool is_separator(char letter) { return separators.find(letter) != std::string_view::npos; }

/// The length of "/", or on Windows of "C:/" or "//"; 0 for a relative path.
std::size_t root_length(std::string_view path) {
#ifdef _WIN32
  if (path.size() >= 3 && path[1] == ':' && is_separator(path[2])) return 3;
  if (path.size() >= 2 && is_separator(path[0]) && is_separator(path[1])) return 2;
#endif
  return !path.empty() && is_separator(path[0]) ? 1 : 0;
}

std::string_view without_trailing_separators(std::string_view path) {
  while (path.size() > root_length(path) && is_separator(path.back())) path.remove_suffix(1);
  return path;
}

}  // namespace

std::string join_path(std::string_view folder, std::string_view name) {
  if (folder.empty() || folder == "." || root_length(name) > 0) return std::string(name);
  return concat({folder, is_separator(folder.back()) ? "" : "/", name});
}

std::string_view parent_path(std::string_view path) {
  path = without_trailing_separators(path);
  const std::size_t cut = path.find_last_of(separators);
  if (cut == std::string_view::npos) return ".";
  return without_trailing_separators(path.substr(0, std::max(cut, root_length(path))));
}

std::string_view file_name(std::string_view path) {
  path = without_trailing_separators(path);
  return path.substr(path.find_last_of(separators) + 1);
}

std::string normal_path(std::string_view path) {
  std::string result(path.substr(0, root_length(path)));
  std::ranges::replace_if(result, is_separator, '/');
  path.remove_prefix(result.size());
  std::vector<std::string_view> parts;
  while (!path.empty()) {
    const std::string_view part = path.substr(0, path.find_first_of(separators));
    path.remove_prefix(std::min(path.size(), part.size() + 1));
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (!part.empty() && part != ".") {
      parts.push_back(part);
    }
  }
  for (const std::string_view part : parts) {
    if (!result.empty() && !is_separator(result.back())) result += '/';
    result += part;
  }
  return result.empty() ? "." : result;
}

}  // namespace tw
