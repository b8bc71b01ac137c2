#include <tickwork/authoring/git_merge.hpp>
#include <tickwork/child_process/child_process.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>

namespace tw {
namespace {

constexpr std::string_view merge_attributes =
    "*.scene.json merge=tickwork\n*.prefab.json merge=tickwork\n";

/// Its first line of output, if it succeeded.
std::optional<std::string> ask_git(const std::string& project, std::vector<std::string> words) {
  words.insert(words.begin(), "git");
  const Result<ChildExit> exit =
      run_child({.command = std::move(words), .working_folder = project});
  if (!exit || !exit->succeeded()) return std::nullopt;
  return exit->output.substr(0, exit->output.find('\n'));
}

/// Git fills in its placeholders, and then hands the line to a shell.
std::string driver_line(std::string_view program) {
  std::string quoted;
  for (const char letter : program) {
    quoted += letter == '\'' ? "'\\''" : letter == '%' ? "%%" : std::string(1, letter);
  }
  return concat({"'", quoted, "' merge -- %O %A %B %P"});
}

}  // namespace

Result<bool> install_merge_driver(const std::string& project, const std::string& tickwork) {
  const std::optional<std::string> found =
      ask_git(project, {"rev-parse", "--git-path", "info/attributes"});
  if (!found || ask_git(project, {"config", "--bool", "tickwork.merge"}) == "false") return false;
  FileSystem& files = real_file_system();
  const std::string path = join_path(project, *found);
  const Result<std::string> attributes = files.exists(path) ? files.read(path, 1 << 20) : "";
  if (!attributes) return failure(attributes.error());
  const bool is_named = attributes->find("merge=tickwork") != std::string::npos;
  const std::string driver = driver_line(tickwork);
  if (is_named && ask_git(project, {"config", "merge.tickwork.driver"}) == driver) return false;
  if (!ask_git(project, {"config", "--local", "merge.tickwork.driver", driver})) {
    return failure(
        {.code = "merge.not_installed", .message = "git's settings could not be changed"});
  }
  if (is_named) return true;
  return files.create_folders(parent_path(path))
      .and_then(
          [&] { return files.write_atomically(path, concat({merge_attributes, *attributes})); })
      .map([] { return true; });
}

}  // namespace tw
