#include "job.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <thread>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/host/disk.hpp>
#include <tickwork/sdk/engine_build.hpp>

namespace tw::build {
namespace {

/// How often progress reaches the journal, where other programs read it.
constexpr double note_interval_ms = 500;

std::uint64_t hash_parameters(BuildRequest request) {
  request.project = host::real_path(request.project);
  if (!request.out.empty()) request.out = host::real_path(request.out);
  return hash_text(to_json(request));
}

}  // namespace

Job::Job(BuildRequest request, const BuildServiceOptions& options)
    : request(std::move(request)),
      options(options),
      id(Journal::job_id_for(this->request.request_id)),
      project(host::real_path(this->request.project)),
      work_folder(join_path(project, ".tickwork")),
      disk(options.allow_file_operation),
      journal_(disk, project),
      report_{.job = id} {}

Result<bool> Job::begin() {
  Result<std::unique_ptr<FileLock>> running = journal_.begin(id, hash_parameters(request));
  if (!running) return failure(running.error());
  running_ = std::move(*running);
  return running_ != nullptr;
}

void Job::run(const std::function<void(Job&)>& work) {
  try {
    if (options.on_progress) options.on_progress(id, JobState::planning, "");
    work(*this);
  } catch (const Halt&) {
    published_.reset();
  } catch (const Fault& fault) {
    add_diagnostics({fault.diagnostic()});
  } catch (const std::exception& error) {
    add_diagnostics({{.code = "internal",
                      .message = error.what(),
                      .remedy = "This is a bug in Tickwork. Please report it, with the command."}});
  }
  conclude();
}

void Job::conclude() {
  BuildReport last = published_ ? std::move(*published_) : wait(0);
  Result<> noted;
  if (!published_) {
    last.state = is_cancelled() ? JobState::cancelled : JobState::failed;
    if (is_cancelled()) {
      last.diagnostics = {{.code = "cancelled", .message = "the build was cancelled"}};
    }
    last.progress.clear();
    last.duration_ms = stopwatch_.elapsed_ms();
    noted = journal_.note_report(last);
  }
  if (noted) noted = journal_.note_state(id, last.state, "");
  if (!noted) {
    noted.error().severity = Severity::warning;
    last.diagnostics.push_back(noted.error());
  }
  running_.reset();
  if (options.on_progress) options.on_progress(id, last.state, "");
  edit_report([&](BuildReport& report) { report = std::move(last); });
  ended_.notify_all();
}

void Job::publish(Publication& publication, const BuildReport& paths) {
  check();
  auto last = std::make_unique<BuildReport>(wait(0));
  const JobState state = std::exchange(last->state, JobState::succeeded);
  last->progress.clear();
  last->duration_ms = stopwatch_.elapsed_ms();
  for (const auto path :
       {&BuildReport::executable, &BuildReport::content, &BuildReport::schema, &BuildReport::folder,
        &BuildReport::zip, &BuildReport::symbols, &BuildReport::installer}) {
    (*last).*path = paths.*path;
  }
  // Noted first, so that whoever finds this job dead can tell whether it got as far as publishing.
  must(journal_.note_report(*last));
  must(journal_.note_state(id, state, "Publishing", publication.witnesses()));
  publication.commit();
  published_ = std::move(last);
}

bool Job::is_cancelled() const { return cancel_.stop_requested() || was_interrupted(); }

void Job::check() const {
  const std::scoped_lock lock(mutex_);
  if (is_cancelled() || has_errors(report_.diagnostics)) throw Halt();
}

BuildReport Job::wait(int timeout_ms) const {
  std::unique_lock lock(mutex_);
  const auto is_ready = [&] { return has_ended(report_.state); };
  if (timeout_ms < 0) ended_.wait(lock, is_ready);
  if (timeout_ms > 0) ended_.wait_for(lock, std::chrono::milliseconds(timeout_ms), is_ready);
  return report_;
}

bool Job::is_over() const {
  const std::scoped_lock lock(mutex_);
  return has_ended(report_.state);
}

void Job::enter(JobState state) {
  check();
  edit_report([&](BuildReport& report) {
    report.state = state;
    report.progress.clear();
  });
  announce(true);
}

void Job::show_progress(std::string progress) {
  edit_report([&](BuildReport& report) { report.progress = std::move(progress); });
  announce(false);
}

void Job::announce(bool must_note) {
  const std::scoped_lock turn(announcing_);
  JobState state{};
  std::string progress;
  edit_report([&](const BuildReport& report) {
    state = report.state;
    progress = report.progress;
  });
  if (must_note || stopwatch_.elapsed_ms() > noted_ms_ + note_interval_ms) {
    noted_ms_ = stopwatch_.elapsed_ms();
    // A job is not lost for want of a note: it only seems to stay in its last state.
    [[maybe_unused]] const Result<> noted = journal_.note_state(id, state, progress);
  }
  if (options.on_progress) options.on_progress(id, state, progress);
}

void Job::add_step(BuildStep step) {
  edit_report([&](BuildReport& report) { report.steps.push_back(std::move(step)); });
}

void Job::add_diagnostics(const Diagnostics& diagnostics) {
  edit_report([&](BuildReport& report) {
    // A fault in a header comes once for each file that includes it.
    const auto earlier_count = std::ssize(report.diagnostics);
    for (const Diagnostic& diagnostic : diagnostics) {
      const auto earlier_end = report.diagnostics.begin() + earlier_count;
      if (std::find(report.diagnostics.begin(), earlier_end, diagnostic) == earlier_end) {
        report.diagnostics.push_back(diagnostic);
      }
    }
  });
}

bool Job::start_over_after_edit() {
  const std::scoped_lock lock(mutex_);
  if (std::ranges::count(report_.diagnostics, "cook.input_changed", &Diagnostic::code) == 0) {
    return false;
  }
  report_ = {.job = id};
  return true;
}

void Job::edit_report(const std::function<void(BuildReport&)>& edit) {
  const std::scoped_lock lock(mutex_);
  edit(report_);
}

std::string Job::shown(std::string_view path) const { return join_path(request.project, path); }

std::string Job::installation() const {
  return options.installation.empty() ? this_installation() : options.installation;
}

int Job::parallel_steps() const {
  if (options.parallel_steps > 0) return options.parallel_steps;
  const char* const variable = std::getenv("CMAKE_BUILD_PARALLEL_LEVEL");
  int asked = 0;
  if (variable != nullptr) std::from_chars(variable, variable + std::strlen(variable), asked);
  return asked > 0 ? asked : std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

}  // namespace tw::build
