#pragma once

#include <cstdint>
#include <optional>

#include <tickwork/math/quat.hpp>
#include <tickwork/particle_view/particle_view.hpp>

namespace tw {

/// A particle's own stream of chance.
class ParticleDice {
public:
  explicit ParticleDice(std::uint64_t seed) : state_(seed) {}

  /// From 0 up to 1.
  float unit();
  float within(ParticleRange range) { return lerp(range.low, range.high, unit()); }

private:
  std::uint64_t state_;
};

struct Launch {
  const ParticleAsset& style;
  bool in_3d = false;
  Vec3 position;
  Quat rotation;
  Vec3 direction;  ///< Zero for the style's.
  Color color;
  float scale = 1;
};

/// The particle at that age, or nothing once its life is over.
[[nodiscard]] std::optional<Particle> fly(const Launch& launch, ParticleDice dice,
                                          float age_seconds);

}  // namespace tw
