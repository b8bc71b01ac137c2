#include "build_report.hpp"

#include <cmath>

#include <tickwork/core/text.hpp>
#include <tickwork/host/disk.hpp>

namespace tw::cli {
namespace {

constexpr std::size_t max_steps_shown = 30;

std::string in_seconds(double duration_ms) {
  return concat({std::round(duration_ms / 10) / 100, " s"});
}

/// From the current folder, if it is inside it.
std::string short_path(const std::string& path) {
  const std::string here = host::real_path(".") + "/";
  return path.starts_with(here) ? path.substr(here.size()) : path;
}

void show_steps(const BuildReport& report, bool is_verbose, Output& output) {
  std::size_t ran_count = 0;
  for (const BuildStep& step : report.steps) {
    ran_count += step.ran ? 1 : 0;
    const bool is_news = step.ran && report.ok() && ran_count <= max_steps_shown;
    const bool is_cause = step.failed && report.state == JobState::failed;
    if (!is_verbose && !is_news && !is_cause) continue;
    output.print(
        concat({step.kind, std::string(8 - std::min<std::size_t>(step.kind.size(), 7), ' '),
                step.name, step.failed ? " FAILED: " : ": ", step.reason,
                step.ran ? concat({" (", in_seconds(step.duration_ms), ")"}) : ""}));
  }
  if (!report.ok()) return;
  const bool is_cut = !is_verbose && ran_count > max_steps_shown;
  output.print(
      concat({ran_count, " of ", report.steps.size(), " steps ran, in ",
              in_seconds(report.duration_ms), is_cut ? ". --verbose lists them all." : "."}));
}

}  // namespace

void show_report(const BuildReport& report, bool is_verbose, Output& output) {
  if (output.is_json()) {
    const std::string text = to_json(report);
    Json json =
        parse_json(text, "", {.max_size_bytes = text.size(), .max_values = text.size()}).value();
    for (JsonMember& member : json.members()) {
      if (member.key != "diagnostics") output.set(member.key, std::move(member.value));
    }
    return;
  }
  if (is_verbose && report.ok() && !report.log.empty()) output.remark(report.log);
  show_steps(report, is_verbose, output);
  for (const auto& [label, path] : {std::pair{"Game:      ", report.executable},
                                    {"ZIP:       ", report.zip},
                                    {"Symbols:   ", report.symbols},
                                    {"Installer: ", report.installer}}) {
    if (!path.empty()) output.print(label + short_path(path));
  }
}

}  // namespace tw::cli
