#include <array>

#include <tickwork/authoring/git_merge.hpp>
#include <tickwork/child_process/child_process.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/host/host.hpp>
#include <tickwork/workspace/merge.hpp>

#include "common_flags.hpp"
#include "game.hpp"

namespace tw::cli {
namespace {

constexpr std::array merge_flags = {
    Flag{"--install", "", "Have git merge this clone's scenes and prefabs with this command", true},
    flags::json};

int install_driver(const Arguments& arguments, Output& output) {
  const Result<bool> installed =
      install_merge_driver(project_folder(arguments), host::this_program());
  if (!installed) return output.fail(installed.error());
  output.print(*installed
                   ? "Git now merges scenes and prefabs with tickwork merge"
                   : "Nothing changed: it is installed, it is turned off, or this is no git clone");
  return exit_success;
}

Result<std::string> merged_text(const std::vector<std::string>& operands) {
  std::array<std::string, 3> texts;
  for (std::size_t side = 0; side < texts.size(); ++side) {
    Result<std::string> text = real_file_system().read(operands[side], SIZE_MAX);
    if (!text) return text;
    texts[side] = *std::move(text);
  }
  return merge_documents(operands[3], texts[0], texts[1], texts[2]);
}

int merge(const Arguments& arguments, Output& output) {
  if (arguments.has("--install")) return install_driver(arguments, output);
  const std::vector<std::string>& operands = arguments.operands();
  if (operands.size() != 4) {
    return output.fail(wrong_call("merge needs BASE OURS THEIRS PATH, or --install", ""));
  }
  Result<std::string> merged = merged_text(operands);
  if (merged) {
    const Result<> written = real_file_system().write_atomically(operands[1], *merged);
    return written ? exit_success : output.fail(written.error());
  }
  // Git's own merge leaves the markers that people know.
  const Result<ChildExit> marked =
      run_child({.command = {"git", "merge-file", "-Lours", "-Lbase", "-Ltheirs", "--", operands[1],
                             operands[0], operands[2]}});
  if (!marked) output.report(marked.error());
  merged.error().place.file = operands[3];
  return output.fail(merged.error());
}

}  // namespace

const Command merge_command{
    .name = "merge",
    .operands = "BASE OURS THEIRS PATH",
    .max_operands = 4,
    .summary = "Merge two versions of a scene or prefab, for git",
    .details =
        "It merges entity by entity and value by value, into OURS. PATH is the file's name in the\n"
        "project. Saving through the authoring service installs it by itself.",
    .flags = merge_flags,
    .examples = "tickwork merge --install ~/my-game",
    .run = merge};

}  // namespace tw::cli
