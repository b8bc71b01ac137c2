#include <algorithm>
#include <array>
#include <cmath>

#include <tickwork/inspection/inspector.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/net/match.hpp>

#include "arguments.hpp"

// The loop, and how time moves. requests.cpp has what can be asked.

namespace tw {
namespace {

using InspectorClock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds status_interval{50};
/// How long one frame may spend on requests. A match's peers are waiting for its input.
constexpr std::chrono::milliseconds work_budget{30};
constexpr std::chrono::milliseconds match_work_budget{6};
constexpr std::int64_t seek_slice_ticks = 8;

Json describe_match(const MatchStatus& status, const std::string& address) {
  return Json::object({{"address", address},
                       {"players", status.players},
                       {"rtt_ms", std::lround(status.rtt_ms)},
                       {"loss_percent", std::lround(status.loss_percent)},
                       {"rollbacks", status.rollbacks}});
}

}  // namespace

Inspector::Inspector(Channel& channel, Inspected inspected, Motion motion)
    : channel_(channel), inspected_(std::move(inspected)), motion_(motion) {
  tell_status();
}

Inspector::~Inspector() = default;

Session* Inspector::subject() const {
  if (match_replay_ != nullptr) return match_replay_.get();
  return inspected_.match != nullptr ? inspected_.match->session() : inspected_.session;
}

bool Inspector::serve(int timeout_ms) {
  channel_.receive(timeout_ms);
  const InspectorClock::time_point deadline =
      InspectorClock::now() + (inspected_.match != nullptr ? match_work_budget : work_budget);
  while (!channel_.requests.empty() && InspectorClock::now() < deadline) {
    const std::optional<Result<Json>> answer = work();
    if (!answer && wants_picture()) return true;
    if (!answer) continue;
    job_ = nullptr;
    picture_width_ = 0;
    picture_.reset();
    tell_status();
    channel_.reply(channel_.requests.front().id, *answer);
    channel_.requests.pop_front();
  }
  if (InspectorClock::now() >= next_status_) tell_status();
  return !channel_.is_closed();
}

std::optional<Result<Json>> Inspector::work() {
  try {
    if (!job_) {
      job_ = begin(channel_.requests.front());
    } else if (is_cancelled()) {
      inspection::refuse("inspect.cancelled", "it was cancelled");
    }
    return job_();
  } catch (const Fault& refusal) {
    if (subject() != nullptr && subject()->broken()) stop_at(refusal.diagnostic());
    return Result<Json>(failure(refusal.diagnostic()));
  }
}

bool Inspector::is_cancelled() {
  return std::any_of(channel_.requests.begin() + 1, channel_.requests.end(),
                     [](const ChannelRequest& request) { return request.name == "cancel"; });
}

Result<> Inspector::hold() {
  if (inspected_.match != nullptr && match_replay_ == nullptr) {
    auto opened = Session::replay(inspected_.game, inspected_.files, subject()->recording(),
                                  {.rewind_ticks = all_ticks, .heap_policy = HeapPolicy::count});
    if (!opened) return failure(opened.error());
    match_replay_ = std::move(*opened);
  }
  motion_ = Motion::paused;
  return {};
}

bool Inspector::approach(std::int64_t target) {
  Session& session = *subject();
  target = std::clamp(target, session.oldest_tick(), session.last_tick());
  jumped_ = jumped_ || target != session.tick();
  const Result<> moved =
      session.seek(std::min(target, session.newest_run_tick() + seek_slice_ticks));
  if (!moved) stop_at(moved.error());
  return !moved || session.tick() == target;
}

void Inspector::toggle_pause() {
  if (is_moving_time()) return;
  if (motion_ == Motion::paused) return resume();
  motion_ = Motion::paused;
}

void Inspector::resume() {
  match_replay_.reset();
  const Session& session = *subject();
  const bool is_at_end = inspected_.match != nullptr || session.tick() >= session.last_tick();
  if (is_at_end && inspected_.match == nullptr && session.is_replay()) {
    static_cast<void>(approach(session.oldest_tick()));
    motion_ = Motion::recorded;
  } else {
    motion_ = is_at_end ? Motion::live : Motion::recorded;
  }
}

void Inspector::nudge(int direction) {
  if (is_moving_time()) return;
  motion_ = Motion::paused;
  jumped_ = true;
  direction < 0 ? static_cast<void>(approach(subject()->tick() - 1)) : step();
  tell_status();
}

void Inspector::step() {
  Session& session = *subject();
  const bool is_known = session.tick() < session.last_tick();
  Result<> stepped;
  if (session.is_replay() || (is_known && motion_ != Motion::live)) {
    stepped = session.seek(session.tick() + 1);
  } else {
    stepped = session.advance(*inspected_.input);
  }
  if (!stepped) return stop_at(stepped.error());
  if (motion_ == Motion::recorded && session.tick() >= session.last_tick()) {
    motion_ = session.is_replay() ? Motion::paused : Motion::live;
  }
}

void Inspector::stop_at(const Diagnostic& fault) {
  Session& session = *subject();
  if (!stop_ || stop_->tick != session.tick() || stop_->cause != fault) channel_.notify(fault);
  stop_ = Stop{session.tick(), fault};
  motion_ = Motion::paused;
  jumped_ = true;
  if (inspected_.match != nullptr && match_replay_ == nullptr) return;
  // A game that keeps state outside its world may not even repeat its own past.
  if (!session.seek(session.tick() - 1)) static_cast<void>(session.seek(session.oldest_tick()));
  tell_status();
}

void Inspector::conclude() {
  Session* session = inspected_.session;
  if (session == nullptr || session->is_replay() || motion_ == Motion::live) return;
  if (!session->intervention_ticks().empty()) return;
  // If the last tick fails again, the recording says so.
  static_cast<void>(session->seek(session->last_tick()));
}

Json Inspector::status() const {
  constexpr std::array motions{"paused", "recorded", "live"};
  Json now = Json::object({{"motion", motions.at(static_cast<std::size_t>(motion_))},
                           {"tick_rate", inspected_.game.content->settings.tick_rate}});
  if (inspected_.match != nullptr) {
    now.set("match", describe_match(inspected_.match->status(), inspected_.address));
  }
  const Session* session = subject();
  if (session == nullptr) return now;
  // Between frames, a match's world is at a tick that is only a guess.
  now.set("tick", std::min(session->tick(), session->last_tick()));
  now.set("seed", session->world().seed());
  now.set("first_tick", session->recording().start.tick);
  now.set("last_tick", session->last_tick());
  now.set("run_tick", session->newest_run_tick());
  now.set("is_replay", inspected_.match == nullptr && session->is_replay());
  now.set("has_picture", inspected_.has_window);
  if (motion_ == Motion::paused && !job_ && !session->broken()) {
    now.set("hash", to_hex(session->world().hash()));
  }
  Json& freezes = now.set("freezes", Json::array());
  for (const std::int64_t tick : session->intervention_ticks()) freezes.push_back(tick);
  if (stop_ && stop_->tick <= session->last_tick() && stop_->tick > session->newest_run_tick()) {
    const Json cause = parse_json(JsonWriter().value(stop_->cause).text(), "").value_or(Json());
    now.set("fault", Json::object({{"tick", stop_->tick}, {"diagnostic", cause}}));
  }
  return now;
}

void Inspector::tell_status() {
  // Hashing a large world on every frame of a pause would be a waste.
  next_status_ =
      InspectorClock::now() + status_interval * (motion_ == Motion::paused && !job_ ? 5 : 1);
  Json now = status();
  if (now == told_status_) return;
  channel_.notify("status", now);
  told_status_ = std::move(now);
}

}  // namespace tw
