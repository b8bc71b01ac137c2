#include <array>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/host/disk.hpp>
#include <tickwork/host/host.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/project/project.hpp>

#include "common_flags.hpp"
#include "game.hpp"
#include "window_size.hpp"

namespace tw::cli {
namespace {

constexpr std::array edit_flags = {
    Flag{"--scene", "NAME", "Show this scene or prefab", true},
    Flag{"--select", "ID", "Select this entity; may be repeated", true},
    Flag{"--command", "ID", "Run this command at the start; may be repeated", true},
    Flag{"--screenshot", "FILE.png", "Draw the editor once, with no display, and end", true},
    Flag{"--window-size", "WxH", "The size of the window or screenshot", true},
    Flag{"--outline", "FILE", "After each frame, list the widgets in sight in this file", true},
    Flag{"--no-plugins", "", "Load none of the project's editor plugins", true},
    flags::json};

/// The editor ends with this when its user closes the project and wants another.
constexpr int exit_for_start_page = 75;

/// The editor is a program of its own, so that no other command loads its panels and fonts.
Result<Json> editor_options(const Arguments& arguments) {
  Json options = Json::object(
      {{"plugins", !arguments.has("--no-plugins")}, {"json", arguments.has("--json")}});
  const std::string folder = project_folder(arguments);
  if (!arguments.operands().empty() || is_project(folder)) {
    if (const Result<> found = require_project(real_file_system(), folder); !found)
      return failure(found.error());
    options.set("project", host::real_path(folder));
  }
  const Result<std::optional<IVec2>> size = read_window_size(arguments);
  if (!size) return failure(size.error());
  if (*size) options.set("size", Json::array({(*size)->x, (*size)->y}));
  for (const std::string_view flag : {"--scene", "--screenshot", "--outline"})
    options.set(flag.substr(2), arguments.value(flag).value_or(""));
  for (const std::string_view flag : {"--select", "--command"}) {
    Json& list = options.set(flag.substr(2), Json::array());
    for (const std::string& value : arguments.values(flag)) list.push_back(value);
  }
  return options;
}

int edit_project(const Arguments& arguments, Output& output) {
  Result<Json> options = editor_options(arguments);
  if (!options) return output.fail(options.error());
  ChildOptions editor{.command = {host::neighbour_program("tickwork-editor"), to_string(*options)},
                      .is_interactive = true};
  if (output.is_json())
    editor.on_line = [&](std::string_view line) { std::ignore = output.merge(line); };
  Result<ChildExit> exit = run_child(editor);
  while (exit && exit->status == exit_for_start_page) {
    for (const char* const key : {"project", "scene"}) options->erase(key);
    for (const char* const key : {"select", "command"}) options->set(key, Json::array());
    editor.command.back() = to_string(*options);
    exit = run_child(editor);
  }
  if (!exit) return output.fail(exit.error());
  if (exit->signal == 0) return exit->status;
  return output.fail({.code = "editor.crashed",
                      .message = "the editor " + describe(*exit),
                      .remedy = "Start it again, and it offers back what was not saved. If a "
                                "plugin is to blame, add --no-plugins."});
}

}  // namespace

const Command edit_command{
    .name = "edit",
    .operands = "[PROJECT]",
    .summary = "Open the editor",
    .details = "Outside a project, it starts with a page for making or opening one.",
    .flags = edit_flags,
    .examples =
        "tickwork edit my_game\ntickwork edit my_game --select hero --screenshot editor.png",
    .run = edit_project};

}  // namespace tw::cli
