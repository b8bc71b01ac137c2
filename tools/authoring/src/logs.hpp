#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <map>
#include <mutex>
#include <stop_token>
#include <string>

#include <tickwork/json/json.hpp>

namespace tw::authoring {

/// The latest entries of each source, numbered from 0. Any thread may call.
class Logs {
public:
  /// Each line of the text is an entry.
  void add(const std::string& source, std::string_view text);
  void add_entry(const std::string& source, Json entry);

  struct Query {
    std::int64_t first = -1;  ///< -1 for the latest.
    std::size_t count = 50;
    std::string text;
    std::int64_t wait_seconds = 0;  ///< For an entry from `first` on.
  };
  /// `entries`, and the `next` number to ask from.
  [[nodiscard]] Json read(const std::string& source, const Query& query,
                          const std::stop_token& cancel);
  /// The number of entries that all sources have had, once that is not `seen`, or after a second.
  [[nodiscard]] std::int64_t wait_for_any(std::int64_t seen, const std::stop_token& cancel);

private:
  struct Log {
    std::deque<Json> entries;
    std::int64_t total = 0;
  };

  std::mutex mutex_;
  std::condition_variable_any grown_;
  std::map<std::string, Log> logs_;
  std::int64_t total_ = 0;
};

}  // namespace tw::authoring
