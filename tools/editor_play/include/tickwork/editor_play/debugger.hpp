#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <tickwork/editor_play/answers.hpp>
#include <tickwork/editor_play/players.hpp>

namespace tw::editor {

/// Where the inspected player is in time.
struct TimeStatus {
  bool has_world = false;
  bool is_paused = false;
  bool is_live = false;      ///< New ticks are being made, as opposed to recorded ones played.
  bool has_picture = false;  ///< Whenever it is paused.
  std::int64_t tick = 0;
  std::int64_t first_tick = 0;
  std::int64_t last_tick = 0;
  std::int64_t run_tick = 0;  ///< Ticks after this one have yet to be run.
  int tick_rate = 60;
  std::string hash;  ///< Only while it is paused.
  std::vector<std::int64_t> freezes;
  std::optional<std::int64_t> fault_tick;
  Diagnostic fault;
  Json match;  ///< Null unless it is one.
};

/// What can be fetched of the present tick. Each is the answer to one request of the channel.
enum class TickView : std::uint8_t {
  processes,
  entities,
  value,
  study,
  differences,
  picture,
  other_picture,  ///< The second replay's, in a comparison.
};
inline constexpr std::size_t tick_view_count = 7;

/// The time debugger without its panels: it steers the players, and keeps what is on show current.
/// One request is under way at a time, so a drag over the timeline never builds up a queue.
class Debugger {
public:
  Debugger(Editor& editor, PlayerChoice choice);
  Debugger(const Debugger&) = delete;
  Debugger& operator=(const Debugger&) = delete;

  [[nodiscard]] Players& players() { return players_; }
  [[nodiscard]] const TimeStatus& status() const { return status_; }
  /// Where it is, or is on its way to.
  [[nodiscard]] std::int64_t shown_tick() const;
  /// Whether it has yet to catch up with what was asked.
  [[nodiscard]] bool is_busy() const;
  [[nodiscard]] bool is_searching() const { return is_searching_; }
  [[nodiscard]] bool can_take_over() const;

  void toggle_pause();
  void seek(std::int64_t tick);
  void step(std::int64_t ticks);
  /// Plays on by hand from here, and forgets the ticks that followed.
  void take_over();
  /// `what` has a "process" or a "mask".
  void freeze(Json what, bool frozen);
  /// Asked again at the change that it found, it goes to the one before.
  void go_to_last_change(const std::string& path);
  void find_writer(const std::string& path);
  void cancel();

  /// The path of what `TickView::value` shows.
  [[nodiscard]] const std::string& focus() const { return focus_; }
  void set_focus(std::string path);
  /// What the last search for a change or a writer found, as a sentence.
  [[nodiscard]] const std::string& finding() const { return finding_; }
  /// The answer to "compare". Null until it has come.
  [[nodiscard]] const Json& comparison() const { return comparison_; }

  /// Null if there is none. It may be of the tick before, until the new one comes.
  [[nodiscard]] const Json& view(TickView which) const { return slot(which).answer; }
  /// A view is fetched only while some `is_wanted` holds. `changed` follows each new answer.
  void watch(TickView which, std::function<bool()> is_wanted, std::function<void()> changed);
  /// In pixels, for `picture` or `other_picture`. Until it is told, none is fetched.
  void want_picture_width(TickView which, int width);
  /// Fetches whatever is wanted and out of date.
  void catch_up();
  /// For all that is not a view.
  void on_change(std::function<void()> listener) { listeners_.push_back(std::move(listener)); }

private:
  struct Watcher {
    std::function<bool()> is_wanted;
    std::function<void()> changed;
  };
  struct Slot {
    Json answer;
    bool is_stale = true;
    int wanted_width = 0;
    std::vector<Watcher> watchers;
  };

  [[nodiscard]] const Slot& slot(TickView which) const {
    return slots_.at(static_cast<std::size_t>(which));
  }
  [[nodiscard]] Slot& slot(TickView which) { return slots_.at(static_cast<std::size_t>(which)); }
  void follow_phase();
  void take_status(const Json& notice);
  void begin();
  void send(std::string_view name, const Json& arguments = Json::object(),
            std::function<void(Json)> done = {});
  [[nodiscard]] bool can_fetch(TickView which) const;
  void fetch(TickView which, std::string_view request);
  void set_view(TickView which, Json answer);
  void lead_second_replay();
  void tell();

  Editor& editor_;
  TimeStatus status_;
  std::string viewed_hash_;  ///< Of the paused world that the views are of.
  std::array<Slot, tick_view_count> slots_;
  std::chrono::steady_clock::time_point next_live_refresh_;
  std::optional<std::int64_t> wanted_tick_;
  std::optional<std::int64_t> sought_tick_;
  std::optional<std::int64_t> second_tick_;
  std::string focus_;
  std::string finding_;
  Json last_change_;
  Json comparison_;
  bool is_searching_ = false;
  std::vector<std::function<void()>> listeners_;
  Players players_;
};

}  // namespace tw::editor
