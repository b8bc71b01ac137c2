#pragma once

#include <cstdint>
#include <optional>

#include <tickwork/entity/entity.hpp>

// Gameplay says where particles come from, and the view works out where each one is from the tick.
// A style is the name of a .particles.json file. One that the project lacks is a fault.

namespace tw {

struct BurstOptions {
  /// It happens at the first of these that is given.
  Entity from;
  std::optional<Vec2> at;
  std::optional<Vec3> at_3d;
  Vec3 direction;               ///< Zero leaves it to the style. In 2D, `{x, y}`.
  Color color;                  ///< Multiplies the style's.
  float scale = 1;              ///< Of sizes and distances.
  float amount = 1;             ///< Multiplies the style's count.
  int player = -1;              ///< If not -1, only this player's machine shows it.
  bool when_confirmed = false;  ///< Waits until its tick can no longer be rolled back.
};

/// For gameplay and proxies.
void burst(Name style, const BurstOptions& options);

/// Where an emitter was at the end of a tick.
struct EmitterPlace {
  std::int64_t tick = 0;
  Vec3 position;
  Quat rotation;
  std::uint32_t teleports = 0;
  float density = 0;
  bool in_3d = false;

  bool operator==(const EmitterPlace&) const = default;
};

/// A stream of particles from an entity: a scene's member "particles". They go when it does, so
/// clear `emitting` a lifetime before.
struct Particles {
  Name style;
  bool emitting = true;
  float density = 1;  ///< From 0 to 1: the share of the style's rate.
  Color color;
  float scale = 1;
  /// Oldest first, for as long as a particle lives. In snapshots, but not in saves.
  Vector<EmitterPlace> trail;
  TW_FIELDS(cosmetic(style), cosmetic(emitting), cosmetic(density), cosmetic(color),
            cosmetic(scale))
};

namespace builtin {
extern const Key<Particles> particles;
}

/// Gives the entity an emitter, or starts its emitter afresh in this style.
Particles& emit_particles(Entity entity, Name style);

/// Where the entity's emitter is now.
[[nodiscard]] EmitterPlace emitter_place(Entity entity);

}  // namespace tw
