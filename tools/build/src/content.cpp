#include "content.hpp"

#include <tickwork/cook/import_worker.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/host/host.hpp>

#include "wire.hpp"

namespace tw::build {
namespace {

std::string content_variant(const BuildRequest& request) {
  if (request.start_scene.empty() && request.content_roots.empty() &&
      request.renderer_profile.empty()) {
    return {};
  }
  std::uint64_t hash = hash_text(request.start_scene, hash_text(request.renderer_profile));
  for (const std::string& root : request.content_roots) hash = hash_text(root, hash);
  return "-" + to_hex(hash).substr(0, 8);
}

CookRequest cook_request(const Job& job) {
  const BuildRequest& request = job.request;
  CookRequest cook{.project = request.project,
                   .work_folder = concat({job.work_folder, "/cook-", request.config}),
                   .start_scene = request.start_scene,
                   .roots = request.content_roots,
                   .by_content = request.config == "release",
                   .clean = request.clean,
                   .parallel = job.parallel_steps()};
  if (!request.renderer_profile.empty()) cook.profile = request.renderer_profile;
  for (const auto& [path, text] : request.unsaved_files) cook.unsaved.push_back({path, text});
  return cook;
}

CookTools cook_tools(Job& job) {
  CookTools tools{.files = &job.disk,
                  .cancel = job.cancel_token(),
                  .on_progress = [&job](const CookProgress& progress) {
                    job.show_progress(concat(
                        {"[", progress.done, "/", progress.total, "] Cooked ", progress.name}));
                  }};
  if (!job.options.installation.empty()) {
    tools.worker_command = {
        concat({job.options.installation, "/bin/tickwork-cook", host::program_suffix}),
        std::string(import_worker_flag)};
  }
  return tools;
}

}  // namespace

ContentWork::ContentWork(Job& job)
    : job_(job),
      variant_(content_variant(job.request)),
      cook_(cook_request(job), cook_tools(job)) {}

void ContentWork::pass_on_diagnostics() {
  const Diagnostics& all = report().diagnostics;
  job_.add_diagnostics({all.begin() + static_cast<std::ptrdiff_t>(passed_on_count_), all.end()});
  passed_on_count_ = all.size();
}

void ContentWork::plan() {
  [[maybe_unused]] const bool diagnostics_tell = cook_.plan();
  pass_on_diagnostics();
}

void ContentWork::cook() {
  try {
    [[maybe_unused]] const bool diagnostics_tell = cook_.cook();
  } catch (const std::exception& error) {
    exceptions_.push_back({.code = "internal", .message = error.what(), .step = "cook"});
  }
}

void ContentWork::report_cooking() {
  pass_on_diagnostics();
  job_.add_diagnostics(exceptions_);
  job_.edit_report([&](BuildReport& whole) {
    for (const CookToolVersion& tool : report().tools) whole.tools[tool.name] = tool.version;
    for (const CookStep& step : report().steps) {
      whole.steps.push_back({.kind = std::string(step.kind),
                             .name = step.name,
                             .ran = step.ran,
                             .reason = step.reason,
                             .failed = step.failed,
                             .duration_ms = static_cast<double>(step.duration_us) / 1000});
      if (step.kind != "package") whole.inputs[step.name] = to_hex(step.input_hash);
      whole.log += plain_text(step.output);
    }
  });
}

void ContentWork::stage(const std::string& folder) {
  [[maybe_unused]] const bool diagnostics_tell = cook_.stage(folder);
  pass_on_diagnostics();
  job_.check();
}

}  // namespace tw::build
