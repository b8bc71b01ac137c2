#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <list>
#include <map>
#include <mutex>
#include <string>
#include <thread>

namespace tw::mcp {

/// Runs requests in the order that they came, away from the thread that reads. One that waits for a
/// job starts in its turn, and then holds up no other.
class CallQueue {
public:
  using Work = std::function<void(const std::stop_token& cancel)>;

  CallQueue();
  /// Finishes what does not wait, and cancels the rest.
  ~CallQueue();
  CallQueue(const CallQueue&) = delete;
  CallQueue& operator=(const CallQueue&) = delete;

  /// False if a request with this key is still open.
  [[nodiscard]] bool add(const std::string& key, bool waits, Work work);
  void cancel(const std::string& key);

private:
  struct Entry {
    std::string key;
    bool waits = false;
    Work work;
  };

  void serve(const std::stop_token& closing);
  void run(const Entry& entry);

  std::mutex mutex_;
  std::condition_variable_any added_;
  std::deque<Entry> queue_;
  std::map<std::string, std::stop_source> open_;
  std::list<std::future<void>> waiting_;
  std::jthread thread_;
};

}  // namespace tw::mcp
