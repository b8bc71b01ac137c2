#include <array>
#include <cstdlib>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/render/renderer.hpp>

#include "common_flags.hpp"
#include "game.hpp"

namespace tw::cli {
namespace {

constexpr std::array doctor_flags = {flags::json};

/// What was found, or why it matters that nothing was.
using Finding = Result<std::string>;

Finding lacking(Severity severity, std::string code, std::string message, std::string remedy) {
  return failure({severity, std::move(code), std::move(message), std::move(remedy)});
}

Finding version_of(const std::string& program) {
  std::string first_line;
  const auto exit = run_child({.command = {program, "--version"},
                               .on_line =
                                   [&](std::string_view line) {
                                     if (first_line.empty()) first_line = line;
                                   },
                               .catch_errors = true});
  if (exit && exit->succeeded()) return first_line;
  return lacking(Severity::error, "doctor.missing_tool",
                 concat({"games are built with '", program, "', which does not run"}),
                 "Run any command through ./dev, which installs what is missing.");
}

Finding find_engine(const EngineBuild& engine) {
  if (real_file_system().exists(engine.folder + "/TickworkConfig.cmake")) return engine.folder;
  return lacking(Severity::error, "doctor.missing_engine",
                 concat({"there is no build of the engine in '", engine.folder, "'"}),
                 "Run tickwork where it was built, or through a link to it.");
}

Finding find_display() {
  for (const char* const variable : {"WAYLAND_DISPLAY", "DISPLAY"}) {
    const char* const value = std::getenv(variable);
    if (value != nullptr && *value != '\0') return concat({variable, "=", value});
  }
  return lacking(Severity::warning, "doctor.no_display",
                 "there is no display, so no window can open",
                 "--headless and --screenshot need none.");
}

Finding find_vulkan() {
  Result<Renderer> renderer = Renderer::create();
  if (renderer) return renderer->device_name();
  renderer.error().severity = Severity::warning;
  return failure(renderer.error());
}

int doctor(const Arguments& /*arguments*/, Output& output) {
  const EngineBuild engine = this_engine_build();
  const std::array<std::pair<std::string_view, Finding>, 7> findings = {{
      {"engine", find_engine(engine)},
      {"compiler", version_of(engine.compiler)},
      {"cmake", version_of(engine.cmake)},
      {"ninja", version_of(engine.ninja)},
      {"python", version_of(engine.python)},
      {"display", find_display()},
      {"vulkan", find_vulkan()},
  }};
  Json found = Json::object();
  Diagnostics problems;
  for (const auto& [name, finding] : findings) {
    output.print(concat({name, std::string(10 - name.size(), ' '), finding.value_or("missing")}));
    found.set(name, finding ? Json(*finding) : Json());
    if (!finding) problems.push_back(finding.error());
  }
  output.set("found", std::move(found));
  output.report(problems);
  return has_errors(problems) ? exit_failure : exit_success;
}

}  // namespace

const Command doctor_command{
    .name = "doctor",
    .max_operands = 0,
    .summary = "Say what this machine lacks",
    .details = "What building a game needs is an error, and what only drawing needs is a warning.",
    .flags = doctor_flags,
    .examples = "tickwork doctor",
    .run = doctor};

}  // namespace tw::cli
