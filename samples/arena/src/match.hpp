#pragma once

#include <array>
#include <cstdint>

#include <tickwork/tickwork.hpp>

namespace arena {

inline constexpr int seat_count = 4;

enum class Screen : std::uint8_t { title, battle, paused, defeat, victory };

struct Seat {
  bool taken = false;
  tw::Entity hero;
  TW_FIELDS(taken, hero)
};

struct Score {
  static constexpr int streak_ticks = 150;

  int points = 0;
  int kills = 0;
  int streak = 0;  ///< Kills in quick succession, with no hero hurt.
  int streak_ticks_left = 0;
  TW_FIELDS(points, kills, streak, streak_ticks_left)

  [[nodiscard]] int multiplier() const { return tw::min(1 + (streak / 6), 5); }
};

/// What outlives a scene, and what the HUD needs to know about the game as a whole.
struct Match {
  Screen screen = Screen::title;
  /// The world is frozen, and nothing will change until a player does something.
  bool awaits_players = false;
  std::array<Seat, seat_count> seats;
  Score score;
  int best_points = 0;
  /// Stands still while the game is paused, unlike the world's tick.
  int clock_ticks = 0;
  int battle_ticks = 0;

  int hour = 0;  ///< Each wave strikes an hour, and the boss comes at twelve.
  tw::Name hour_title;
  int hour_start_tick = 0;
  TW_FIELDS(screen, awaits_players, seats, score, best_points, clock_ticks, battle_ticks, hour,
            hour_title, hour_start_tick)

  [[nodiscard]] Seat& seat(int index) { return seats.at(static_cast<std::size_t>(index)); }
  [[nodiscard]] const Seat& seat(int index) const {
    return seats.at(static_cast<std::size_t>(index));
  }
  [[nodiscard]] int player_count() const;
  [[nodiscard]] bool frozen() const { return screen == Screen::paused || screen == Screen::defeat; }
};

[[nodiscard]] inline Match& match() { return tw::shared<Match>(); }

/// Adds `points` times the streak's multiplier, and shows the sum at `position`.
void award(int points, tw::Vec2 position);

/// `amount` for one player, and half as much again for each other.
[[nodiscard]] int scaled_for_players(int amount);

[[nodiscard]] tw::Name hero_sheet(int seat);

}  // namespace arena
