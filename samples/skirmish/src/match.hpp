#pragma once

#include <cstddef>
#include <cstdint>

#include <tickwork/tickwork.hpp>

#include "roster.hpp"

// The model: all that changes by decision. What moves every tick is in entities.

namespace skirmish {

inline constexpr int max_supply = 100;
inline constexpr int max_jobs_per_building = 5;

enum class Mode : std::uint8_t { title, easy, normal, hard, horde };
enum class Phase : std::uint8_t { title, playing, paused, over };

/// A unit that has been paid for.
struct Job {
  tw::Entity building;
  Kind kind = Kind::worker;
  std::int64_t done_tick = 0;
  TW_FIELDS(building, kind, done_tick)
};

struct Picked {
  tw::Entity entity;
  Kind kind = Kind::worker;
  bool finished = true;
  TW_FIELDS(entity, kind, finished)
};

/// Something that a side should be told of.
struct News {
  Kind kind = Kind::worker;
  tw::Vec2 where;
  std::int64_t tick = 0;  ///< 0 until there has been any.
  TW_FIELDS(kind, where, tick)
};

struct Score : tw::ModelObject {
  tw::Tracked<int> gathered;
  tw::Tracked<int> trained;
  tw::Tracked<int> built;
  tw::Tracked<int> lost;
  TW_FIELDS(gathered, trained, built, lost)
};

struct Side : tw::ModelObject {
  tw::Tracked<int> gold;
  tw::Tracked<int> supply_used;  ///< By units, and by jobs.
  tw::Tracked<int> housing;
  tw::Tracked<int> unit_count;
  tw::Tracked<int> keep_count;
  tw::TrackedList<Job> jobs;
  tw::Tracked<News> alarm;
  tw::Tracked<News> completed;
  tw::Tracked<News> worked_out;  ///< Of a mine.
  Score score;
  /// Orders name their units, so nothing depends on this. It is here to be rewound and replayed.
  tw::TrackedList<Picked> selection;
  TW_FIELDS(gold, supply_used, housing, unit_count, keep_count, jobs, alarm, completed, worked_out,
            score, tw::unverified(selection))

  [[nodiscard]] int supply_limit() const { return tw::min(*housing, max_supply); }
  [[nodiscard]] int jobs_at(tw::Entity building) const {
    int count = 0;
    for (const Job& job : jobs) count += job.building == building ? 1 : 0;
    return count;
  }
};

struct Match : tw::ModelObject {
  tw::Tracked<int> round;  ///< How many matches have been opened.
  tw::Tracked<Mode> mode = Mode::normal;
  tw::Tracked<Phase> phase = Phase::title;
  tw::Tracked<std::int64_t> start_tick;  ///< Moved on by the length of each pause.
  tw::Tracked<std::int64_t> stop_tick;   ///< Of the pause, or of the end.
  tw::Tracked<int> winner = -1;
  tw::TrackedList<Side> sides;
  TW_FIELDS(round, mode, phase, start_tick, stop_tick, winner, sides)

  [[nodiscard]] Side& side(int index) { return sides[static_cast<std::size_t>(index)]; }
  [[nodiscard]] const Side& side(int index) const { return sides[static_cast<std::size_t>(index)]; }
  [[nodiscard]] bool has_side(int index) const {
    return static_cast<std::size_t>(index) < sides.size();
  }
  [[nodiscard]] bool takes_orders_from(int player) const {
    return phase == Phase::playing && has_side(player);
  }
};

/// For gameplay. A view has `tw::ModelWatcher<Match>`.
[[nodiscard]] inline const Match& match() { return *tw::model<Match>(); }

}  // namespace skirmish
