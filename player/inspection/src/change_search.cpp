#include "change_search.hpp"

#include <algorithm>

#include "arguments.hpp"
#include "listings.hpp"
#include "tick_study.hpp"

namespace tw::inspection {
namespace {

constexpr std::int64_t longest_stretch_ticks = 256;

/// By hash, as the search for a writer does, so that the order of keys counts.
bool is_same_value(const std::optional<Json>& left, const std::optional<Json>& right) {
  return left && right ? hash_json(*left) == hash_json(*right) : !left && !right;
}

}  // namespace

ChangeSearch::ChangeSearch(Session& session, std::string path, std::int64_t last_tick)
    : session_(session),
      path_(std::move(path)),
      origin_(session.tick()),
      stretch_end_(std::min(last_tick, session.newest_run_tick())),
      stretch_start_(stretch_end_) {}

std::optional<Json> ChangeSearch::go_on() {
  if (!is_in_stretch_) {
    if (change_tick_ || stretch_start_ <= session_.oldest_tick()) return conclude();
    stretch_end_ = stretch_start_;
    stretch_start_ = std::max(stretch_end_ - stretch_ticks_, session_.oldest_tick());
    stretch_ticks_ = std::min(stretch_ticks_ * 2, longest_stretch_ticks);
  }
  or_refuse(session_.seek(is_in_stretch_ ? session_.tick() + 1 : stretch_start_));
  std::optional<Json> value = value_at(session_.world(), path_);
  if (is_in_stretch_ && !is_same_value(value, value_)) {
    change_tick_ = session_.tick();
    change_.values = {path_, std::move(value_), value};
  }
  value_ = std::move(value);
  is_in_stretch_ = session_.tick() < stretch_end_;
  return std::nullopt;
}

Json ChangeSearch::conclude() {
  or_refuse(session_.seek(change_tick_.value_or(origin_)));
  if (!change_tick_) return Json::object({{"path", path_}});
  change_.writer = writer_of(session_, path_);
  Json found = field_row(change_);
  found.set("tick", *change_tick_);
  return found;
}

}  // namespace tw::inspection
