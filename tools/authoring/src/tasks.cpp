#include "tasks.hpp"

#include <algorithm>
#include <random>

#include <tickwork/core/text.hpp>
#include <tickwork/workspace/shape.hpp>

namespace tw::authoring {
namespace {

constexpr std::size_t max_kept_tasks = 64;

Json result_of(const Task::Work& work, Task& task) {
  try {
    return work(task);
  } catch (const std::exception& error) {
    return failed({.code = "internal", .message = error.what()});
  }
}

}  // namespace

Json failed(const Diagnostic& problem) {
  return Json::object({{"ok", false}, {"diagnostics", to_json(Diagnostics{problem})}});
}

Task::Task(std::string job_id, Work work)
    : id(std::move(job_id)), thread_([this, work = std::move(work)] {
        Json result = result_of(work, *this);
        if (!result.contains("state")) {
          result.set("state", flag_or(result, "ok")      ? "succeeded"
                              : cancel_.stop_requested() ? "cancelled"
                                                         : "failed");
        }
        result.set("job", id);
        const std::lock_guard guard(mutex_);
        result_ = std::move(result);
        changed_.notify_all();
      }) {}

void Task::set_progress(std::string_view status) {
  const std::lock_guard guard(mutex_);
  progress_ = status;
  changed_.notify_all();
}

bool Task::ended() {
  const std::lock_guard guard(mutex_);
  return result_.has_value();
}

Json Task::wait(const AuthoringCall& call, std::int64_t seconds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(seconds);
  std::string told;
  std::unique_lock guard(mutex_);
  while (changed_.wait_until(guard, call.cancel, deadline,
                             [&] { return result_ || progress_ != told; })) {
    if (result_) return *result_;
    told = progress_;
    guard.unlock();
    if (call.on_progress) call.on_progress(told);
    guard.lock();
  }
  return Json::object({{"ok", true}, {"job", id}, {"state", "running"}, {"progress", progress_}});
}

Tasks::~Tasks() {
  for (const std::shared_ptr<Task>& task : tasks_) task->cancel();
}

std::shared_ptr<Task> Tasks::start(std::string id, Task::Work work) {
  const std::lock_guard guard(mutex_);
  const auto over = std::ranges::find_if(tasks_, &Task::ended);
  if (tasks_.size() >= max_kept_tasks && over != tasks_.end()) tasks_.erase(over);
  if (id.empty()) id = concat({"task-", to_hex(std::random_device()()).substr(8)});
  return tasks_.emplace_back(std::make_shared<Task>(std::move(id), std::move(work)));
}

std::shared_ptr<Task> Tasks::find(const std::string& id) {
  const std::lock_guard guard(mutex_);
  const auto found = std::ranges::find(tasks_, id, &Task::id);
  return found != tasks_.end() ? *found : nullptr;
}

}  // namespace tw::authoring
