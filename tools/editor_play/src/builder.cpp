#include "builder.hpp"

namespace tw::editor {
namespace {

/// A cook begins once the edits have paused for this long.
constexpr double cook_delay_seconds = 0.3;

}  // namespace

Players::Builder::Builder(Editor& editor, TextReply on_progress)
    : editor_(editor),
      on_progress_(std::move(on_progress)),
      service_({.on_progress = [this](std::string_view, JobState, std::string_view progress) {
        if (!progress.empty())
          editor_.post([this, text = std::string(progress)] { on_progress_(text); });
      }}) {
  editor_.on_change([this](const Changes& changes) {
    if (cook_ != nullptr && !changes.documents.empty()) cook_soon();
  });
}

BuildRequest Players::Builder::request() const {
  return {.project = editor_.project(), .unsaved_files = editor_.unsaved_texts()};
}

void Players::Builder::build(std::function<void(const BuildReport&)> done) {
  cancel_ = {};
  const auto report = std::make_shared<BuildReport>();
  editor_.in_background(
      [this, report, wanted = request(),
       cancel = cancel_.get_token()](const std::stop_token& closing) {
        const auto outcome = service_.submit(wanted).and_then([&](const std::string& job) {
          const auto give_up = [&] { service_.cancel(wanted.project, job); };
          const std::stop_callback on_cancel(cancel, give_up);
          const std::stop_callback on_closing(closing, give_up);
          return service_.wait(wanted.project, job);
        });
        *report = outcome
                      ? *outcome
                      : BuildReport{.state = JobState::failed, .diagnostics = {outcome.error()}};
      },
      [this, report, done = std::move(done)] {
        log_problems(*report);
        done(*report);
      });
}

void Players::Builder::set_cooking(bool is_on) {
  cook_.reset();
  if (!is_on) return;
  cook_ = std::make_unique<LiveCook>(service_, request(), [this](const BuildReport& report) {
    if (report.ok()) return;
    log_problems(report);
    editor_.post(
        [this] { editor_.notify("The game goes on with the content that it has: see the log"); });
  });
}

void Players::Builder::cook_soon() {
  editor_.after(cook_delay_seconds, [this, edit = ++edit_count_] {
    if (cook_ != nullptr && edit == edit_count_) set_cooking(true);
  });
}

void Players::Builder::log_problems(const BuildReport& report) {
  for (const Diagnostic& problem : report.diagnostics) editor_.log("build", to_string(problem));
}

}  // namespace tw::editor
