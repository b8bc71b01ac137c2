#include <thread>

#include <tickwork/build/live_cook.hpp>

#include "folder_watch.hpp"

namespace tw {

class LiveCook::Loop {
public:
  Loop(BuildService& service, BuildRequest request,
       std::function<void(const BuildReport&)> on_report)
      : service_(service),
        request_(std::move(request)),
        on_report_(std::move(on_report)),
        watch_(build::FolderWatch::of(request_.project)),
        thread_([this](const std::stop_token& stop) { run(stop); }) {}

private:
  void run(const std::stop_token& stop) {
    request_.product = Product::content;
    request_.request_id.clear();
    request_.revision.clear();
    request_.clean = false;
    // At once, too, for what was saved while the player was being compiled.
    do {
      const BuildReport report = cook(stop);
      if (report.state != JobState::cancelled) on_report_(report);
    } while (watch_->wait(stop));
  }

  BuildReport cook(const std::stop_token& stop) {
    const Result<BuildReport> report = service_.submit(request_).and_then([&](const auto& job) {
      const std::stop_callback cancel(stop, [&] { service_.cancel(request_.project, job); });
      return service_.wait(request_.project, job);
    });
    if (report) return *report;
    return {.state = JobState::failed, .diagnostics = {report.error()}};
  }

  BuildService& service_;
  BuildRequest request_;
  std::function<void(const BuildReport&)> on_report_;
  std::unique_ptr<build::FolderWatch> watch_;
  std::jthread thread_;
};

LiveCook::LiveCook(BuildService& service, BuildRequest request,
                   std::function<void(const BuildReport&)> on_report)
    : loop_(std::make_unique<Loop>(service, std::move(request), std::move(on_report))) {}

LiveCook::~LiveCook() = default;

}  // namespace tw
