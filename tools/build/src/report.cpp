#include <array>
#include <cmath>

#include <tickwork/build/report.hpp>
#include <tickwork/json/json_writer.hpp>

#include "wire.hpp"

namespace tw {
namespace {

constexpr std::array<std::string_view, 8> state_names = {"planning",   "building",   "packaging",
                                                         "validating", "succeeded",  "failed",
                                                         "cancelled",  "interrupted"};

constexpr std::array<std::pair<std::string_view, std::string BuildReport::*>, 11> report_texts = {{
    {"job", &BuildReport::job},
    {"progress", &BuildReport::progress},
    {"revision", &BuildReport::revision},
    {"executable", &BuildReport::executable},
    {"content", &BuildReport::content},
    {"schema", &BuildReport::schema},
    {"folder", &BuildReport::folder},
    {"zip", &BuildReport::zip},
    {"symbols", &BuildReport::symbols},
    {"installer", &BuildReport::installer},
    {"log", &BuildReport::log},
}};

constexpr std::array report_tables = {std::pair{"tools", &BuildReport::tools},
                                      std::pair{"inputs", &BuildReport::inputs}};

double in_tenths(double value) { return std::round(value * 10) / 10; }

double read_duration(ObjectReader& reader) {
  return in_tenths(reader.number("duration_ms", 0, 0, 1e12F));
}

}  // namespace

std::string_view to_string(JobState state) {
  return state_names.at(static_cast<std::size_t>(state));
}

std::string to_json(const BuildReport& report) {
  JsonWriter out;
  out.begin_object().member("ok", report.ok()).member("state", to_string(report.state));
  for (const auto& [key, member] : report_texts) {
    if (!(report.*member).empty()) out.member(key, report.*member);
  }
  out.member("duration_ms", in_tenths(report.duration_ms)).key("diagnostics").begin_array();
  for (const Diagnostic& diagnostic : report.diagnostics) out.value(diagnostic);
  out.end_array().key("steps").begin_array();
  for (const BuildStep& step : report.steps) {
    out.begin_object().member("kind", step.kind).member("name", step.name);
    out.member("ran", step.ran).member("reason", step.reason);
    if (step.failed) out.member("failed", true);
    if (step.ran) out.member("duration_ms", in_tenths(step.duration_ms));
    out.end_object();
  }
  out.end_array();
  for (const auto& [key, member] : report_tables) {
    out.key(key).begin_object();
    for (const auto& [name, value] : report.*member) out.member(name, value);
    out.end_object();
  }
  return out.end_object().take();
}

Result<BuildReport> read_build_report(const Json& json) {
  Diagnostics problems;
  ObjectReader reader(json, "the report", problems);
  BuildReport report;
  reader.required("state");
  report.state = static_cast<JobState>(reader.choice("state", state_names));
  for (const auto& [key, member] : report_texts) report.*member = reader.string(key);
  report.duration_ms = read_duration(reader);
  for (const Json& item : reader.array("diagnostics")) {
    report.diagnostics.push_back(build::read_diagnostic(item, problems));
  }
  for (const Json& item : reader.array("steps")) {
    ObjectReader step(item, "a step", problems);
    report.steps.push_back({.kind = std::string(step.string("kind")),
                            .name = std::string(step.string("name")),
                            .ran = step.boolean("ran", false),
                            .reason = std::string(step.string("reason")),
                            .failed = step.boolean("failed", false),
                            .duration_ms = read_duration(step)});
  }
  for (const auto& [key, member] : report_tables) {
    for (const JsonMember& entry : reader.object(key)) {
      (report.*member)[entry.key] = read_string(entry.value, entry.key).value_or("");
    }
  }
  if (!problems.empty()) return failure(problems.front());
  return report;
}

}  // namespace tw
