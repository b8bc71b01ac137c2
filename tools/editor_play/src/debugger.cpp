#include <algorithm>

#include <tickwork/core/text.hpp>
#include <tickwork/editor_play/debugger.hpp>

namespace tw::editor {
namespace {

/// How often the views follow a game that is running. Each fetch takes time from it.
constexpr std::chrono::milliseconds live_refresh_interval{300};

constexpr std::array<std::pair<TickView, std::string_view>, 6> first_player_views{
    {{TickView::processes, "processes"},
     {TickView::entities, "entities"},
     {TickView::value, "read"},
     {TickView::study, "study"},
     {TickView::differences, "differences"},
     {TickView::picture, "picture"}}};

TimeStatus read_status(const Json& notice) {
  const std::string motion = text_of(notice, "motion");
  TimeStatus status{
      .has_world = notice.contains("tick"),
      .is_paused = motion == "paused",
      .is_live = motion == "live",
      .has_picture = notice.contains("has_picture") && notice.at("has_picture") == Json(true),
      .tick = number_of(notice, "tick"),
      .first_tick = number_of(notice, "first_tick"),
      .last_tick = number_of(notice, "last_tick"),
      .run_tick = number_of(notice, "run_tick"),
      .tick_rate = std::max(static_cast<int>(number_of(notice, "tick_rate")), 1),
      .hash = text_of(notice, "hash")};
  for (const Json& tick : items_of(notice, "freezes")) status.freezes.push_back(tick.as_int64());
  if (const Json* fault = notice.find("fault")) {
    status.fault_tick = number_of(*fault, "tick");
    status.fault = read_player_diagnostic(fault->at("diagnostic"));
  }
  if (const Json* match = notice.find("match")) status.match = *match;
  return status;
}

std::string credit(const Json& answer) {
  const std::string writer = text_of(answer, "writer");
  return writer.empty() ? "" : ", written by " + writer;
}

}  // namespace

Debugger::Debugger(Editor& editor, PlayerChoice choice)
    : editor_(editor), players_(editor, std::move(choice)) {
  players_.on_change = [this] { follow_phase(); };
  players_.on_status = [this](const Json& notice) { take_status(notice); };
}

void Debugger::follow_phase() {
  if (players_.phase() != PlayPhase::running) {
    status_ = {};
    wanted_tick_ = sought_tick_ = second_tick_ = std::nullopt;
    is_searching_ = false;
    finding_.clear();
    viewed_hash_.clear();
    last_change_ = comparison_ = Json();
    for (std::size_t index = 0; index < tick_view_count; ++index) {
      slots_[index].is_stale = true;
      set_view(static_cast<TickView>(index), {});
    }
  }
  tell();
}

void Debugger::take_status(const Json& notice) {
  const TimeStatus before = std::exchange(status_, read_status(notice));
  if (status_.has_world && !before.has_world) begin();
  const auto now = std::chrono::steady_clock::now();
  // There is no hash while a long request is under way.
  const bool has_moved = status_.is_paused ? !status_.hash.empty() && status_.hash != viewed_hash_
                                           : now >= next_live_refresh_ || !viewed_hash_.empty();
  if (has_moved) {
    viewed_hash_ = status_.hash;
    next_live_refresh_ = now + live_refresh_interval;
    for (Slot& each : slots_) each.is_stale = true;
  }
  if (!status_.is_paused) {
    for (const TickView which : {TickView::study, TickView::picture, TickView::other_picture})
      set_view(which, {});
    finding_.clear();
  }
  catch_up();
  tell();
}

void Debugger::begin() {
  const PlayPlan& plan = players_.plan();
  if (plan.goes_to_end) seek(status_.last_tick - 1);
  if (plan.kind != PlayKind::comparison) return;
  is_searching_ = true;
  send("compare", Json::object({{"file", plan.files.at(1)}}),
       [this](Json answer) { comparison_ = std::move(answer); });
}

void Debugger::lead_second_replay() {
  PlayerLink* second = players_.plan().kind == PlayKind::comparison ? players_.link(1) : nullptr;
  if (second == nullptr || second->is_busy() || second->has_ended()) return;
  if (second_tick_ != status_.tick) {
    second_tick_ = status_.tick;
    second->request("seek", Json::object({{"tick", status_.tick}}),
                    [this](const Result<Json>&) { lead_second_replay(); });
  } else if (can_fetch(TickView::other_picture)) {
    Slot& other = slot(TickView::other_picture);
    other.is_stale = false;
    second->request("picture", Json::object({{"width", other.wanted_width}}),
                    [this](Result<Json> answer) {
                      if (answer && status_.is_paused)
                        set_view(TickView::other_picture, std::move(*answer));
                      lead_second_replay();
                    });
  }
}

void Debugger::send(std::string_view name, const Json& arguments, std::function<void(Json)> done) {
  PlayerLink* link = players_.link(0);
  if (link == nullptr) return;
  link->request(name, arguments, [this, done = std::move(done)](Result<Json> answer) {
    if (players_.phase() != PlayPhase::running) return;
    if (answer && done) done(std::move(*answer));
    // The game may be resumed, or end, while a request is on its way.
    constexpr std::array expected{"player.gone", "inspect.cancelled", "inspect.not_paused"};
    if (!answer && std::ranges::count(expected, answer.error().code) == 0)
      editor_.report(answer.error());
    if (!players_.link(0)->is_busy()) {
      is_searching_ = false;
      sought_tick_.reset();
    }
    catch_up();
    tell();
  });
}

void Debugger::catch_up() {
  if (status_.has_world) lead_second_replay();
  const PlayerLink* link = players_.link(0);
  if (link == nullptr || link->is_busy() || link->has_ended() || !status_.has_world) return;
  if (wanted_tick_) {
    sought_tick_ = std::exchange(wanted_tick_, std::nullopt);
    return send("seek", Json::object({{"tick", *sought_tick_}}));
  }
  for (const auto& [which, request] : first_player_views) {
    if (can_fetch(which)) fetch(which, request);
  }
}

bool Debugger::can_fetch(TickView which) const {
  const bool is_picture = which == TickView::picture || which == TickView::other_picture;
  const bool is_possible =
      (!is_picture || (status_.is_paused && status_.has_picture && slot(which).wanted_width > 0)) &&
      (which != TickView::value || !focus_.empty()) &&
      (which != TickView::study || status_.is_paused) &&
      (which != TickView::differences || (status_.is_paused && !comparison_.is_null()));
  return is_possible && slot(which).is_stale &&
         std::ranges::any_of(slot(which).watchers,
                             [](const Watcher& each) { return each.is_wanted(); });
}

void Debugger::fetch(TickView which, std::string_view request) {
  slot(which).is_stale = false;
  send(request, Json::object({{"path", focus_}, {"width", slot(which).wanted_width}}),
       [this, which](Json answer) { set_view(which, std::move(answer)); });
}

void Debugger::want_picture_width(TickView which, int width) {
  Slot& picture = slot(which);
  if (width > picture.wanted_width) picture.is_stale = true;
  picture.wanted_width = width;
}

void Debugger::set_view(TickView which, Json answer) {
  Slot& changed = slot(which);
  if (answer.is_null() && changed.answer.is_null()) return;
  changed.answer = std::move(answer);
  for (const Watcher& each : changed.watchers) each.changed();
}

void Debugger::watch(TickView which, std::function<bool()> is_wanted,
                     std::function<void()> changed) {
  slot(which).watchers.push_back({std::move(is_wanted), std::move(changed)});
}

std::int64_t Debugger::shown_tick() const {
  return wanted_tick_.value_or(sought_tick_.value_or(status_.tick));
}

bool Debugger::is_busy() const {
  const PlayerLink* link = players_.link(0);
  return link != nullptr && (link->is_busy() || wanted_tick_);
}

bool Debugger::can_take_over() const {
  return players_.plan().kind == PlayKind::alone && status_.has_world && !status_.is_live &&
         status_.tick < status_.last_tick;
}

void Debugger::toggle_pause() {
  if (wanted_tick_)
    send("seek", Json::object({{"tick", *std::exchange(wanted_tick_, std::nullopt)}}));
  send(status_.is_paused ? "play" : "pause");
}

void Debugger::seek(std::int64_t tick) {
  if (!status_.has_world) return;
  const bool is_comparing = players_.plan().kind == PlayKind::comparison && comparison_.is_null();
  // A search, or a long way through ticks that have never run, gives way to the new wish.
  if (!wanted_tick_ && (sought_tick_ > status_.run_tick || (is_searching_ && !is_comparing)))
    cancel();
  wanted_tick_ = std::clamp(tick, status_.first_tick, status_.last_tick);
  finding_.clear();
  catch_up();
  tell();
}

void Debugger::step(std::int64_t ticks) {
  if (status_.is_paused && shown_tick() + ticks <= status_.last_tick)
    return seek(shown_tick() + ticks);
  finding_.clear();
  if (!wanted_tick_) send("step", Json::object({{"ticks", ticks}}));
}

void Debugger::take_over() { send("take_over"); }
void Debugger::cancel() { send("cancel"); }

void Debugger::freeze(Json what, bool frozen) {
  what.set("frozen", frozen);
  send("freeze", what);
}

void Debugger::go_to_last_change(const std::string& path) {
  if (!status_.has_world || is_searching_) return;
  if (!status_.is_paused) send("pause");
  Json arguments = Json::object({{"path", path}});
  if (text_of(last_change_, "path") == path && number_of(last_change_, "tick") == status_.tick) {
    arguments.set("tick", status_.tick - 1);
  }
  is_searching_ = true;
  send("last_change", arguments, [this, path](Json found) {
    finding_ = found.contains("tick")
                   ? concat({"Tick ", number_of(found, "tick"), ": ", brief(found.find("before")),
                             " → ", brief(found.find("after")), credit(found)})
                   : concat({"No earlier tick changed ", path});
    if (found.contains("tick")) last_change_ = std::move(found);
  });
  tell();
}

void Debugger::find_writer(const std::string& path) {
  send("writer", Json::object({{"path", path}}),
       [this, path](const Json& found) { finding_ = path + credit(found); });
}

void Debugger::set_focus(std::string path) {
  focus_ = std::move(path);
  slot(TickView::value).is_stale = true;
  catch_up();
  tell();
}

void Debugger::tell() {
  for (const std::function<void()>& listener : listeners_) listener();
}

}  // namespace tw::editor
