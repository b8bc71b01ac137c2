#include <array>

#include <tickwork/child_process/file_lock.hpp>
#include <tickwork/cook/cook.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/project/project.hpp>

#include "common_flags.hpp"
#include "game.hpp"

namespace tw::cli {
namespace {

constexpr std::array why_flags = {flags::json};

void print_chain(const std::vector<Cook::Link>& chain, Output& output) {
  Json links = Json::array();
  for (const Cook::Link& link : chain) {
    Json& item = links.push_back(Json::object(
        {{"name", link.name}, {"path", link.path}, {"id", link.id}, {"reason", link.reason}}));
    std::string where;
    if (link.place.line != 0) {
      item.set("file", link.place.file);
      item.set("line", link.place.line);
      where = concat({" (", link.place.file, ":", link.place.line, ")"});
    }
    output.print(concat({links.size() == 1 ? "" : "-> ", link.path, ": ", link.reason, where}));
  }
  output.set("chain", std::move(links));
}

int why(const Arguments& arguments, Output& output) {
  const std::vector<std::string>& operands = arguments.operands();
  const std::string project = operands.size() == 2 ? project_folder(arguments) : ".";
  std::string_view asset = operands.back();
  // As the shell completes it.
  if (asset.starts_with(project + "/")) asset.remove_prefix(project.size() + 1);
  const Result<std::string> work = require_project(real_file_system(), project).and_then([&] {
    return make_work_folder(project);
  });
  if (!work) return output.fail(work.error());
  const FileLock lock(*work + "/why.lock");
  if (!lock.wait_and_lock()) return exit_cancelled;

  Cook cook({.project = project, .work_folder = *work + "/why"});
  // An importer with no scan tells what it refers to only by running.
  const bool is_sound = cook.plan() && (cook.why(asset) || cook.cook());
  output.report(cook.report().diagnostics);
  const Result<std::vector<Cook::Link>> chain = cook.why(asset);
  if (chain) print_chain(*chain, output);
  if (!chain && is_sound) output.report(chain.error());
  return chain && is_sound ? exit_success : exit_failure;
}

}  // namespace

const Command why_command{
    .name = "why",
    .operands = "[PROJECT] ASSET",
    .min_operands = 1,
    .max_operands = 2,
    .summary = "Say why an asset is shipped",
    .details =
        "It prints the chain of references from a root to the asset, which may be given by its\n"
        "name, path or ID. It fails if the asset is not shipped.",
    .flags = why_flags,
    .examples = "tickwork why samples/arena art/mite\ntickwork why art/hero.png --json",
    .run = why};

}  // namespace tw::cli
