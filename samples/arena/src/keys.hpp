#pragma once

#include <cstdint>

#include <tickwork/tickwork.hpp>

namespace arena {

struct Health {
  int left = 1;
  int full = 1;
  TW_FIELDS(left, full)

  [[nodiscard]] float fraction() const {
    return static_cast<float>(left) / static_cast<float>(full);
  }
};

/// Where an attack is about to land, for the view to mark on the floor.
struct Warning {
  enum class Shape : std::uint8_t { circle, lane };

  Shape shape = Shape::circle;
  tw::Vec2 target;  ///< A circle's centre, or the far end of a lane from the attacker.
  float radius = 0;
  int ticks = 0;
  int start_tick = 0;  ///< On the match's clock.
  TW_FIELDS(shape, target, radius, ticks, start_tick)
};

namespace keys {
inline const tw::Key<Health> health{"health"};
inline const tw::Key<float> speed{"speed"};
inline const tw::Key<int> points{"points"};
/// Knock-back that has not yet worn off.
inline const tw::Key<tw::Vec2> shove{"shove"};
/// Divides every shove.
inline const tw::Key<float> weight{"weight"};
inline const tw::Key<Warning> warning{"warning"};
inline const tw::Key<int> seat{"seat"};
}  // namespace keys

namespace tags {
inline const tw::Tag enemy{"enemy"};
inline const tw::Tag boss{"boss"};
/// A hero who is not down.
inline const tw::Tag standing{"standing"};
inline const tw::Tag enemy_shot{"enemy_shot"};
inline const tw::Tag portal{"portal"};
inline const tw::Tag pickup{"pickup"};
inline const tw::Tag torch{"torch"};
}  // namespace tags

/// The layers of footprints, as the prefabs number them.
namespace sides {
inline constexpr std::uint32_t heroes = 1;
inline constexpr std::uint32_t enemies = 2;
}  // namespace sides

}  // namespace arena
