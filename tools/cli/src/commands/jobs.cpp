#include <array>

#include <tickwork/core/text.hpp>
#include <tickwork/project/project.hpp>

#include "build_report.hpp"
#include "common_flags.hpp"
#include "game.hpp"

namespace tw::cli {
namespace {

constexpr std::array jobs_flags = {
    Flag{"--job", "ID", "Wait for this job, and show its whole report", true}, flags::json};

int show_job(const std::string& project, const std::string& job, Output& output) {
  const Result<BuildReport> report = BuildService().wait(project, job);
  if (!report) return output.fail(report.error());
  report_problems(*report, output);
  show_report(*report, true, output);
  return report->ok() ? exit_success : exit_failure;
}

int jobs(const Arguments& arguments, Output& output) {
  const std::string project = project_folder(arguments);
  if (const Result<> found = require_project(real_file_system(), project); !found) {
    return output.fail(found.error());
  }
  if (const auto job = arguments.value("--job")) return show_job(project, *job, output);
  BuildService service;
  Json listed = Json::array();
  for (const std::string& job : service.jobs(project)) {
    const Result<BuildReport> report = service.status(project, job);
    if (!report) continue;
    const std::string& detail = report->ok() ? report->executable : report->progress;
    output.print(concat({job, "  ", to_string(report->state), "  ", detail}));
    listed.push_back(Json::object({{"job", job}, {"state", to_string(report->state)}}));
  }
  if (listed.size() == 0) output.print("This project has not been built yet.");
  output.set("jobs", std::move(listed));
  return exit_success;
}

}  // namespace

const Command jobs_command{
    .name = "jobs",
    .operands = "[PROJECT]",
    .summary = "List a project's recent builds, or show one",
    .details = "The newest is first. One whose program was killed is listed as interrupted.",
    .flags = jobs_flags,
    .examples = "tickwork jobs\ntickwork jobs samples/arena --job j1f0c9a4e7b2d3c58",
    .run = jobs};

}  // namespace tw::cli
