#include <array>

#include <tickwork/host/disk.hpp>
#include <tickwork/mcp/mcp.hpp>

#include "game.hpp"

namespace tw::cli {
namespace {

constexpr std::array mcp_flags = {
    Flag{"--import-from", "DIR", "Let it import from this folder too; may be repeated", true}};

Result<std::string> full_folder(const std::string& typed) {
  if (real_file_system().info(typed).kind == FileKind::folder) return host::real_path(typed);
  return failure({.code = "file.missing",
                  .message = "there is no such folder",
                  .remedy = "Make it first. A project's may be empty.",
                  .place = {.file = typed}});
}

int mcp(const Arguments& arguments, Output& output) {
  const Result<std::string> project = full_folder(project_folder(arguments));
  if (!project) return output.fail(project.error());
  McpOptions options{.project = *project};
  for (const std::string& typed : arguments.values("--import-from")) {
    const Result<std::string> folder = full_folder(typed);
    if (!folder) return output.fail(folder.error());
    options.import_folders.push_back(*folder);
  }
  serve_mcp(options);
  return exit_success;
}

}  // namespace

const Command mcp_command{
    .name = "mcp",
    .operands = "[PROJECT]",
    .summary = "Let an agent edit a project, over the Model Context Protocol",
    .details =
        "An MCP client starts it, and speaks to it on the standard streams. If another program "
        "has\n"
        "the project open, both work on that one's documents, with one undo history.",
    .flags = mcp_flags,
    .examples = "tickwork mcp ~/my-game\ntickwork mcp ~/my-game --import-from ~/art",
    .run = mcp};

}  // namespace tw::cli
