#include <array>
#include <list>
#include <ranges>
#include <thread>

#include <tickwork/build/service.hpp>
#include <tickwork/child_process/child_process.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/host/disk.hpp>
#include <tickwork/project/project.hpp>

#include "job.hpp"
#include "pipeline.hpp"
#include "remote_build.hpp"

namespace tw {
namespace {

using build::Job;

constexpr int journal_glance_ms = 50;
/// The reports of jobs that ended before these are read from the journal.
constexpr std::size_t jobs_kept_in_memory = 8;

tl::unexpected<Diagnostic> bad_request(std::string message, std::string remedy = {}) {
  return failure(
      {.code = "build.bad_request", .message = std::move(message), .remedy = std::move(remedy)});
}

Result<> require_choice(std::string_view what, std::string_view value,
                        std::initializer_list<std::string_view> choices) {
  if (std::ranges::find(choices, value) != choices.end()) return {};
  return bad_request(concat({"there is no ", what, " '", value, "'"}),
                     suggest_name(value, {choices.begin(), choices.end()}));
}

Result<> check_request(const BuildRequest& request) {
  if (Result<> found = require_project(real_file_system(), request.project); !found) return found;
  for (const auto& [path, bytes] : request.unsaved_files) {
    if (build::is_inner_path(path)) continue;
    return bad_request(concat({"the unsaved file '", path, "' is not inside the project"}),
                       "Give its path from the project's folder, such as scenes/main.scene.json.");
  }
  if (request.product != Product::package &&
      (request.zip || !request.out.empty() || !request.worker.empty())) {
    return bad_request("only a package takes 'out', 'zip' or 'worker'");
  }
  if (!request.renderer_profile.empty()) {
    Result<> known = require_choice("renderer profile", request.renderer_profile,
                                    {"baseline", "gpu_driven", "advanced"});
    if (!known) return known;
  }
  return require_choice("target", request.target, {"linux", "windows"})
      .and_then([&] { return require_choice("configuration", request.config, {"dev", "release"}); })
      .and_then([&] { return require_choice("architecture", request.architecture, {"x86_64"}); });
}

}  // namespace

class BuildService::Jobs {
public:
  explicit Jobs(BuildServiceOptions options) : options_(std::move(options)) {}
  ~Jobs() {
    for (const Entry& entry : entries_) entry.job->cancel();
  }
  Jobs(const Jobs&) = delete;
  Jobs& operator=(const Jobs&) = delete;

  Result<std::string> start(BuildRequest request) {
    const auto job = std::make_shared<Job>(std::move(request), options_);
    const std::scoped_lock lock(mutex_);
    const Result<bool> is_new = job->begin();
    if (!is_new) return failure(is_new.error());
    if (!*is_new) return job->id;
    for (auto entry = entries_.begin();
         entry != entries_.end() && entries_.size() > jobs_kept_in_memory;) {
      entry = entry->job->is_over() ? entries_.erase(entry) : std::next(entry);
    }
    const auto work = job->request.worker.empty() ? build::build_here : build::build_on_worker;
    entries_.push_back({job, std::jthread([job, work] { job->run(work); })});
    return job->id;
  }

  std::shared_ptr<Job> find(std::string_view project, std::string_view id) {
    const std::string folder = host::real_path(project);
    const std::scoped_lock lock(mutex_);
    for (const auto& entry : std::views::reverse(entries_)) {
      if (entry.job->id == id && entry.job->project == folder) return entry.job;
    }
    return nullptr;
  }

private:
  struct Entry {
    std::shared_ptr<Job> job;
    std::jthread thread;
  };

  const BuildServiceOptions options_;
  std::mutex mutex_;
  std::list<Entry> entries_;
};

BuildService::BuildService(BuildServiceOptions options)
    : jobs_(std::make_unique<Jobs>(std::move(options))) {}

BuildService::~BuildService() = default;

Result<std::string> BuildService::submit(BuildRequest request) {
  return check_request(request)
      .and_then([&] { return make_work_folder(request.project); })
      .and_then([&](const std::string&) { return jobs_->start(std::move(request)); });
}

Result<BuildReport> BuildService::status(std::string_view project, std::string_view job) {
  return wait(project, job, 0);
}

Result<BuildReport> BuildService::wait(std::string_view project, std::string_view job,
                                       int timeout_ms) {
  if (const std::shared_ptr<Job> own = jobs_->find(project, job)) return own->wait(timeout_ms);
  build::Disk disk;
  build::Journal journal(disk, host::real_path(project));
  for (const build::Stopwatch stopwatch;;) {
    Result<BuildReport> report = journal.find(job);
    const bool is_late = timeout_ms >= 0 && stopwatch.elapsed_ms() >= timeout_ms;
    if (!report || has_ended(report->state) || is_late || was_interrupted()) return report;
    std::this_thread::sleep_for(std::chrono::milliseconds(journal_glance_ms));
  }
}

bool BuildService::cancel(std::string_view project, std::string_view job) {
  const std::shared_ptr<Job> own = jobs_->find(project, job);
  if (!own || own->is_over()) return false;
  own->cancel();
  return true;
}

std::vector<std::string> BuildService::jobs(std::string_view project) {
  build::Disk disk;
  return build::Journal(disk, host::real_path(project)).list();
}

BuildReport BuildService::build(BuildRequest request) {
  const std::string project = request.project;
  Result<BuildReport> report = submit(std::move(request)).and_then([&](const std::string& job) {
    return wait(project, job);
  });
  if (!report) return {.state = JobState::failed, .diagnostics = {report.error()}};
  return std::move(*report);
}

Result<std::string> make_work_folder(std::string_view project) {
  FileSystem& files = real_file_system();
  std::string folder = join_path(project, ".tickwork");
  const std::string ignore_file = folder + "/.gitignore";
  Result<> made = files.create_folders(folder);
  if (made && !files.exists(ignore_file)) made = files.write_atomically(ignore_file, "*\n");
  if (!made) return failure(made.error());
  return folder;
}

}  // namespace tw
