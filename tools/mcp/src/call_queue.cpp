#include "call_queue.hpp"

namespace tw::mcp {

CallQueue::CallQueue() : thread_([this](const std::stop_token& closing) { serve(closing); }) {}

CallQueue::~CallQueue() {
  thread_.request_stop();
  thread_.join();
  {
    const std::lock_guard guard(mutex_);
    for (auto& [key, cancel] : open_) cancel.request_stop();
  }
  waiting_.clear();
}

bool CallQueue::add(const std::string& key, bool waits, Work work) {
  const std::lock_guard guard(mutex_);
  if (!open_.try_emplace(key).second) return false;
  queue_.push_back({key, waits, std::move(work)});
  added_.notify_one();
  return true;
}

void CallQueue::cancel(const std::string& key) {
  const std::lock_guard guard(mutex_);
  if (const auto found = open_.find(key); found != open_.end()) found->second.request_stop();
}

void CallQueue::run(const Entry& entry) {
  std::unique_lock guard(mutex_);
  const std::stop_token cancel = open_.at(entry.key).get_token();
  guard.unlock();
  if (!cancel.stop_requested()) entry.work(cancel);
  guard.lock();
  open_.erase(entry.key);
}

void CallQueue::serve(const std::stop_token& closing) {
  std::unique_lock guard(mutex_);
  while (added_.wait(guard, closing, [&] { return !queue_.empty(); })) {
    Entry entry = std::move(queue_.front());
    queue_.pop_front();
    guard.unlock();
    waiting_.remove_if([](const auto& each) {
      return each.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    if (entry.waits) {
      waiting_.push_back(
          std::async(std::launch::async, [this, own = std::move(entry)] { run(own); }));
    } else {
      run(entry);
    }
    guard.lock();
  }
}

}  // namespace tw::mcp
