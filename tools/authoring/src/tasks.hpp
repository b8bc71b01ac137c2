#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include <tickwork/authoring/authoring.hpp>

namespace tw::authoring {

/// Long work on a thread of its own, which clients know as a job.
class Task {
public:
  using Work = std::function<Json(Task& task)>;

  Task(std::string job_id, Work work);

  void set_progress(std::string_view status);
  void cancel() { cancel_.request_stop(); }
  [[nodiscard]] std::stop_token cancelled() const { return cancel_.get_token(); }
  [[nodiscard]] bool ended();
  /// Its result, or its progress if the time runs out or the call is cancelled first.
  [[nodiscard]] Json wait(const AuthoringCall& call, std::int64_t seconds);

  const std::string id;

private:
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::string progress_;
  std::optional<Json> result_;
  std::stop_source cancel_;
  std::jthread thread_;
};

/// Destroying it cancels those that are running, and waits for them.
class Tasks {
public:
  Tasks() = default;
  ~Tasks();
  Tasks(const Tasks&) = delete;
  Tasks& operator=(const Tasks&) = delete;

  /// With no ID, it is given one.
  std::shared_ptr<Task> start(std::string id, Task::Work work);
  /// Null if there is none, or it is long over.
  [[nodiscard]] std::shared_ptr<Task> find(const std::string& id);

private:
  std::mutex mutex_;
  std::deque<std::shared_ptr<Task>> tasks_;
};

/// A result that is only this error.
[[nodiscard]] Json failed(const Diagnostic& problem);

}  // namespace tw::authoring
