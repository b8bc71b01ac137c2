#pragma once

#include <cstdint>
#include <vector>

#include <tickwork/model/watcher.hpp>

#include "match.hpp"

namespace skirmish {

/// What the view's code knows of the match. Only the model's notifications write it, so it needs no
/// code for a rewind, a load or a replay: each of those is one more change to hear of.
class Hud {
public:
  explicit Hud(int player) : side(player) {
    copy([](const Match& match) { return &match.round; }, round);
    copy([](const Match& match) { return &match.mode; }, mode);
    copy([](const Match& match) { return &match.phase; }, phase);
    copy([](const Match& match) { return &match.start_tick; }, start_tick);
    copy([](const Match& match) { return &match.stop_tick; }, stop_tick);

    copy(of(side, &Side::gold), gold);
    copy(of(side, &Side::housing), housing);
    copy(of(side, &Side::alarm), alarm);
    copy(of(side, &Side::completed), completed);
    copy(of(side, &Side::worked_out), worked_out);
    mirror(of(side, &Side::jobs), jobs);
    mirror(of(side, &Side::selection), selection);

    watcher_.watch([](const Match& match) { return &match.sides; },
                   [this](const tw::Change<tw::TrackedList<Side>>& change) {
                     side_count = static_cast<int>(change.now().size());
                   });
    watcher_.on_refusal([this](const tw::Refusal& refused) {
      if (refused.cause.player == side) refusal = refused.reason;
    });
  }

  /// Once a frame.
  void listen(const tw::World& world) {
    refusal = {};
    watcher_.deliver(world);
  }

  /// The tick on the match's clock, which stands still unless the match is being played.
  [[nodiscard]] double clock(double ticks) const {
    return phase == Phase::playing ? ticks : static_cast<double>(stop_tick);
  }

  const int side;
  int side_count = 0;
  int round = 0;
  Mode mode = Mode::title;
  Phase phase = Phase::title;
  std::int64_t start_tick = 0;
  std::int64_t stop_tick = 0;

  int gold = 0;
  int housing = 0;
  News alarm;
  News completed;
  News worked_out;
  std::vector<Job> jobs;
  std::vector<Picked> selection;
  tw::Name refusal;  ///< Why an order was refused since the last frame, if one was.

private:
  template <class Field>
  struct SideField {
    int side;
    Field Side::* field;
    const Field* operator()(const Match& match) const {
      return match.has_side(side) ? &(match.side(side).*field) : nullptr;
    }
  };
  template <class Field>
  static SideField<Field> of(int whose, Field Side::* field) {
    return {whose, field};
  }

  template <class Select, class T>
  void copy(Select select, T& shown) {
    watcher_.watch(select, [&shown](const tw::Change<T>& change) { shown = change.now(); });
  }

  template <class Select, class T>
  void mirror(Select select, std::vector<T>& shown) {
    watcher_.watch(select, [&shown](const tw::Change<tw::TrackedList<T>>& change) {
      shown.assign(change.now().begin(), change.now().end());
    });
  }

  tw::ModelWatcher<Match> watcher_;
};

}  // namespace skirmish
