#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <tickwork/entity/entity.hpp>

namespace tw {

class World;

enum class EffectPlace : std::uint8_t { nowhere, in_2d, in_3d };

/// Something that gameplay wants seen or heard once: a sound, a burst of sparks, a shake. It is in
/// no hash and no save, and gameplay cannot read it back.
struct Effect {
  Name kind;      ///< Who shows it: "sound", "particles", or a word of the game's own.
  Name name;      ///< Which one, such as an asset's name.
  Entity source;  ///< May be empty, and may have died by the time that it is shown.
  EffectPlace place = EffectPlace::nowhere;
  Vec3 position;  ///< z is 0 in 2D.
  Vec3 direction;
  Color color;
  float strength = 1;  ///< Volume, size or force.
  float rate = 1;      ///< Pitch or speed.
  float range = 0;     ///< 0 leaves it to whoever shows it.
  Name group;          ///< A sound's bus.
  int player = -1;     ///< If not -1, it is shown only where this player is local.
  /// Holds it back until its tick can no longer be rolled back: for a fanfare, or "game over".
  bool when_confirmed = false;
  /// Keeps it in `recent_effects` for at least this long, for a view that draws it from its age.
  int keep_ticks = 0;

  std::int64_t tick = 0;   ///< `emit_effect` sets this and the next.
  std::uint32_t seed = 0;  ///< For variety. It is the same each time that the tick is run.
};

/// Every effect is kept this long, which is more than a rollback can go back.
inline constexpr int effect_memory_ticks = 128;
/// One of an effect's kind and name past this many in one tick is dropped.
inline constexpr std::size_t max_like_effects_per_tick = 16;
/// Past this many, the oldest are forgotten early.
inline constexpr std::size_t max_recent_effects = 1024;

/// For gameplay and proxies.
void emit_effect(const Effect& effect);

/// For views, oldest first. They are part of the world, so after a restore they are those of the
/// ticks that stand.
[[nodiscard]] std::span<const Effect> recent_effects(const World& world);

/// Gives the effect this source, and the source's place: in 3D if it or an ancestor has one there.
void place_at(Effect& effect, Entity source);

}  // namespace tw
