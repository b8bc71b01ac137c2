#include "input_stream.hpp"

#include <algorithm>

namespace tw::net {
namespace {

/// Three streams of this size and a header, sixty times a second, are under 5 KB.
constexpr std::size_t spare_copies_bytes = 19;
/// The runs of a packet that is catching up. With its header it fits one datagram.
constexpr std::size_t full_packet_bytes = 1100;
constexpr std::size_t full_run_bytes = 400;
constexpr std::size_t max_early_bytes = std::size_t{128} << 10U;
constexpr int gap_patience_packets = 2;

std::size_t size_of(const std::vector<Run>& runs) {
  std::size_t size_bytes = 0;
  for (const Run& run : runs) {
    for (const std::string_view entry : run.entries) size_bytes += entry.size();
  }
  return size_bytes;
}

}  // namespace

const InputStream::Kept& InputStream::kept(std::int64_t tick) const {
  const std::int64_t index = tick - first_tick();
  TW_ASSERT(index >= 0 && tick <= last_tick_, "the input of tick ", tick, " is not kept");
  return kept_[static_cast<std::size_t>(index)];
}

void InputStream::push(SeatInput input) {
  std::string entry;
  put_entry(entry, newest_, input);
  newest_ = input.controls;
  kept_.push_back({std::move(input), std::move(entry)});
  ++last_tick_;
}

void InputStream::forget_before(std::int64_t tick) {
  while (!kept_.empty() && first_tick() < tick) kept_.pop_front();
}

void StreamSender::hear(std::int64_t acked_tick, bool gap) {
  if (acked_tick < acked_tick_) return;
  acked_tick_ = acked_tick;
  gap_ = gap;
}

void StreamSender::add_run(std::vector<Run>& runs, int seat, const InputStream& stream,
                           std::int64_t last_tick) {
  last_tick = std::min(last_tick, stream.last_tick());
  if (acked_tick_ >= last_tick) return;
  const std::size_t used_bytes = size_of(runs);
  // Only commands make a packet so large. The other streams then wait for a later one.
  if (used_bytes > CommandAllowance::most_bytes) return;
  const std::size_t room_bytes =
      std::min(full_run_bytes, full_packet_bytes - std::min(used_bytes, full_packet_bytes));

  const std::int64_t owed_tick = acked_tick_ + 1;
  const std::int64_t first =
      gap_ ? owed_tick : std::clamp(sent_ticks_[0] + 1, owed_tick, last_tick);
  Run run{.seat = seat, .first_tick = first, .entries = {stream.entry(first)}};
  std::size_t size_bytes = run.entries.front().size();
  while (run.last_tick() < last_tick) {
    const std::string_view entry = stream.entry(run.last_tick() + 1);
    // A long entry may come along once, so that it does not wait for the copies of those before.
    if (size_bytes > room_bytes) break;
    size_bytes += entry.size();
    run.entries.push_back(entry);
  }
  while (run.first_tick > owed_tick) {
    const std::string_view entry = stream.entry(run.first_tick - 1);
    size_bytes += entry.size();
    if (size_bytes > spare_copies_bytes) break;
    run.entries.insert(run.entries.begin(), entry);
    --run.first_tick;
  }
  sent_ticks_ = {sent_ticks_[1], sent_ticks_[2], run.last_tick()};
  runs.push_back(std::move(run));
}

void StreamReceiver::offer(const Run& run, const InputStream& stream) {
  highest_tick_ = std::max(highest_tick_, run.last_tick());
  const std::int64_t next_tick = stream.last_tick() + 1;
  const std::int64_t last_tick =
      std::min(run.last_tick(), next_tick + static_cast<std::int64_t>(max_run_entries));
  for (std::int64_t tick = std::max(run.first_tick, next_tick); tick <= last_tick; ++tick) {
    if (tick != next_tick && early_bytes_ > max_early_bytes) return;
    const std::string_view entry = run.entries[static_cast<std::size_t>(tick - run.first_tick)];
    if (early_.emplace(tick, entry).second) early_bytes_ += entry.size();
  }
}

std::optional<SeatInput> StreamReceiver::take_next(const InputStream& stream) {
  while (!early_.empty() && early_.begin()->first <= stream.last_tick() + 1) {
    const auto node = early_.extract(early_.begin());
    early_bytes_ -= node.mapped().size();
    if (node.key() <= stream.last_tick()) continue;
    ByteCursor in(node.mapped());
    return take_entry(in, stream.newest());
  }
  return std::nullopt;
}

bool StreamReceiver::report_gap(const InputStream& stream) {
  if (highest_tick_ <= stream.last_tick() || gap_tick_ != stream.last_tick()) gap_packets_ = 0;
  gap_tick_ = stream.last_tick();
  gap_packets_ = std::min(gap_packets_ + 1, gap_patience_packets + 1);
  return gap_packets_ > gap_patience_packets;
}

}  // namespace tw::net
