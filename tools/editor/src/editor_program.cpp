#include <cstdio>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/editor/editor_program.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/workspace/shape.hpp>

#include "options.hpp"

namespace tw::editor {
namespace {

/// A plugin cannot be unloaded, so another project needs another run, which this status asks of
/// `tickwork edit`.
constexpr int exit_for_start_page = 75;

ProgramOptions options_in(const Json& given) {
  ProgramOptions options{.project = text_or(given, "project"),
                         .scene = text_or(given, "scene"),
                         .screenshot = text_or(given, "screenshot"),
                         .outline = text_or(given, "outline"),
                         .plugins = flag_or(given, "plugins", true)};
  for (const Json& id : given.at("select").items()) options.selection.push_back(id.as_string());
  for (const Json& id : given.at("command").items()) options.commands.push_back(id.as_string());
  if (const Json* size = given.find("size"))
    options.size = {static_cast<int>(size->at(0).as_int64()),
                    static_cast<int>(size->at(1).as_int64())};
  return options;
}

Result<Ending> run_as_asked(const Json& given) {
  try {
    const ProgramOptions options = options_in(given);
    if (!options.screenshot.empty())
      return take_screenshot(options).map([] { return Ending::quit; });
    return run_in_window(options);
  } catch (const std::exception& error) {
    return failure({.code = "internal",
                    .message = error.what(),
                    .remedy = "This is a bug in Tickwork or in a plugin. Try --no-plugins."});
  }
}

}  // namespace

int run_program(std::span<const std::string> words) {
  const Json given = parse_json(words.size() == 1 ? words.front() : "", "").value_or(Json());
  if (!given.is_object()) {
    std::fputs("Start the editor with: tickwork edit [PROJECT]\n", stderr);
    return 2;
  }
  catch_interrupts();
  const Result<Ending> outcome = run_as_asked(given);
  if (outcome) return *outcome == Ending::quit ? 0 : exit_for_start_page;
  if (flag_or(given, "json")) {
    std::puts(to_string(Json::object({{"ok", false},
                                      {"diagnostics", to_json(Diagnostics{outcome.error()})}}))
                  .c_str());
  } else {
    std::fprintf(stderr, "%s\n", to_string(outcome.error()).c_str());
  }
  return 1;
}

}  // namespace tw::editor
