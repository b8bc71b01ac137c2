#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <tickwork/hash/name.hpp>

namespace skirmish {

inline constexpr int ticks_per_second = 30;
/// Each side is its own player's, and the enemy of all the others.
inline constexpr int max_sides = 4;

enum class Kind : std::uint8_t { worker, soldier, archer, knight, keep, house, barracks, tower };

/// What it takes to make something. What it can do, once made, is in its prefab.
struct Recipe {
  Kind kind;
  tw::Name prefab;
  Kind maker;
  int gold = 0;
  int seconds = 0;
  int eats = 0;    ///< Supply that a unit uses.
  int houses = 0;  ///< Supply that a building gives.
  int tiles = 0;   ///< Along a building's side; 0 for a unit.

  [[nodiscard]] constexpr bool is_building() const { return tiles > 0; }
  [[nodiscard]] constexpr int ticks() const { return seconds * ticks_per_second; }
};

// clang-format off
inline constexpr std::array<Recipe, 8> roster{{
  // kind          prefab              maker           gold  sec  eats houses tiles
  {Kind::worker,   "prefabs/worker",   Kind::keep,       50,   6,  1,    0,    0},
  {Kind::soldier,  "prefabs/soldier",  Kind::barracks,   60,   7,  1,    0,    0},
  {Kind::archer,   "prefabs/archer",   Kind::barracks,   70,   8,  1,    0,    0},
  {Kind::knight,   "prefabs/knight",   Kind::barracks,  150,  13,  2,    0,    0},
  {Kind::keep,     "prefabs/keep",     Kind::worker,    350,  35,  0,   10,    3},
  {Kind::house,    "prefabs/house",    Kind::worker,     60,  10,  0,    8,    2},
  {Kind::barracks, "prefabs/barracks", Kind::worker,    150,  18,  0,    0,    3},
  {Kind::tower,    "prefabs/tower",    Kind::worker,    130,  16,  0,    0,    2},
}};
// clang-format on

/// A player's command may hold any number.
[[nodiscard]] constexpr bool is_known(Kind kind) {
  return static_cast<std::size_t>(kind) < roster.size();
}
[[nodiscard]] constexpr const Recipe& recipe_of(Kind kind) {
  return roster[static_cast<std::size_t>(kind)];
}

}  // namespace skirmish
