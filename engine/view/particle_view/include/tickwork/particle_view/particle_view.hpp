#pragma once

#include <cstdint>
#include <span>

#include <tickwork/entity/function_ref.hpp>
#include <tickwork/math/color.hpp>
#include <tickwork/particle_asset/particle_asset.hpp>

// Nothing here keeps anything: each particle follows from the world and the moment.

namespace tw {

class Canvas;
class Scene3D;

struct ParticleMoment {
  double ticks = 0;  ///< The world's tick, with the fraction that the frame shows.
  std::int64_t confirmed_tick = INT64_MAX;
  std::span<const int> local_players;
};

struct Particle {
  const ParticleAsset* style = nullptr;
  bool in_3d = false;
  Vec3 position;
  Vec3 velocity;
  float size = 0;
  float rotation = 0;
  Color color;
  int frame = 0;
};

/// Those of every emitter and burst, each one's oldest first. The world must be current for
/// reading.
void for_each_particle(const ParticleMoment& moment, FunctionRef<void(const Particle&)> visit);

void draw_particles(const ParticleMoment& moment, Canvas& world, Scene3D& scene);

}  // namespace tw
