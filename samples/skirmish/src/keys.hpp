#pragma once

#include <cstdint>

#include <project_keys.hpp>

#include <tickwork/tickwork.hpp>

#include "grid.hpp"
#include "roster.hpp"

// What more than one file knows of an entity. `keys::armour` and `keys::gold_left` are declared in
// project.json, as a designer would.

namespace skirmish {

enum class Stance : std::uint8_t {
  guard,    ///< Fights whatever comes near.
  march,    ///< Walks to its point, whatever it meets.
  advance,  ///< Fights its way to its point.
  attack,   ///< Hunts its target.
  labour,   ///< A chore's process is in charge.
};

struct Order {
  Stance stance = Stance::guard;
  tw::Entity target;
  tw::Vec2 point;
  Plot goal;  ///< Shared by the whole group, so that one search serves them all.
  TW_FIELDS(stance, target, point, goal)
};

struct Blow {
  tw::Entity attacker;
  int damage = 0;
  TW_FIELDS(attacker, damage)
};

}  // namespace skirmish

namespace keys {

inline const tw::Key<int> side{"side"};
inline const tw::Key<skirmish::Kind> kind{"kind"};
inline const tw::Key<skirmish::Order> order{"order"};

inline const tw::Key<tw::Variable<int>> health{"health"};
inline const tw::Key<int> max_health{"max_health"};
inline const tw::Key<tw::Event<skirmish::Blow>> struck{"struck"};

inline const tw::Key<tw::AllTrue> can_act{"can_act"};
inline const tw::Key<tw::Product<float>> speed{"speed"};  ///< In pixels a tick.
inline const tw::Key<int> load{"load"};                   ///< The gold that a worker carries.

inline const tw::Key<skirmish::Plot> plot{"plot"};
inline const tw::Key<tw::Vec2> rally_point{"rally_point"};
/// Ticks of one worker's labour. Only a building that is not finished has it.
inline const tw::Key<int> work_left{"work_left"};

}  // namespace keys

namespace tags {

inline const tw::Tag worker{"worker"};
inline const tw::Tag fighter{"fighter"};
inline const tw::Tag depot{"depot"};  ///< Workers bring gold to it.

}  // namespace tags

/// The bits of a footprint's layers.
namespace layers {

[[nodiscard]] constexpr std::uint32_t units_of(int side) { return 1U << side; }
[[nodiscard]] constexpr std::uint32_t buildings_of(int side) { return 0x10U << side; }
inline constexpr std::uint32_t units = 0x0f;
inline constexpr std::uint32_t buildings = 0xf0;
inline constexpr std::uint32_t mines = 0x100;
[[nodiscard]] constexpr std::uint32_t units_against(int side) { return units & ~units_of(side); }
[[nodiscard]] constexpr std::uint32_t buildings_against(int side) {
  return buildings & ~buildings_of(side);
}

}  // namespace layers
