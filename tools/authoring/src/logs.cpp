#include "logs.hpp"

#include <algorithm>

#include <tickwork/json/json_writer.hpp>

namespace tw::authoring {
namespace {

constexpr std::size_t max_entries = 10'000;
constexpr std::size_t max_line_bytes = 2000;

}  // namespace

void Logs::add(const std::string& source, std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    add_entry(source, line.substr(0, max_line_bytes));
  }
}

void Logs::add_entry(const std::string& source, Json entry) {
  const std::lock_guard guard(mutex_);
  Log& log = logs_[source];
  if (log.entries.size() == max_entries) log.entries.pop_front();
  log.entries.push_back(std::move(entry));
  ++log.total;
  ++total_;
  grown_.notify_all();
}

std::int64_t Logs::wait_for_any(std::int64_t seen, const std::stop_token& cancel) {
  std::unique_lock guard(mutex_);
  grown_.wait_for(guard, cancel, std::chrono::seconds(1), [&] { return total_ != seen; });
  return total_;
}

Json Logs::read(const std::string& source, const Query& query, const std::stop_token& cancel) {
  std::unique_lock guard(mutex_);
  const Log& log = logs_[source];
  const std::int64_t awaited = query.first >= 0 ? query.first : log.total;
  grown_.wait_for(guard, cancel, std::chrono::seconds(query.wait_seconds),
                  [&] { return log.total > awaited; });
  const std::int64_t oldest = log.total - std::ssize(log.entries);
  const bool wants_latest = query.first < 0;
  Json entries = Json::array();
  std::int64_t next = std::clamp(query.first, oldest, log.total);
  for (; next < log.total && (wants_latest || entries.size() < query.count); ++next) {
    const Json& entry = log.entries[next - oldest];
    if (!query.text.empty() &&
        (entry.is_string() ? entry.as_string() : to_string(entry)).find(query.text) ==
            std::string::npos)
      continue;
    if (entries.size() == query.count) entries.erase_at(0);
    entries.push_back(entry);
  }
  return Json::object({{"entries", std::move(entries)}, {"next", next}});
}

}  // namespace tw::authoring
