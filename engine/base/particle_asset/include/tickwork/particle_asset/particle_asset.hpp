#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/result.hpp>
#include <tickwork/hash/name.hpp>
#include <tickwork/math/color.hpp>
#include <tickwork/math/vec.hpp>

namespace tw {

class Json;

/// Of one emitter or one burst.
inline constexpr int max_particles = 10'000;

/// Each particle gets a value of its own from between these.
struct ParticleRange {
  float low = 0;
  float high = 0;
};

enum class ParticleShape : std::uint8_t { soft, disc, square };

/// How particles look and move: a .particles.json file. Distances are in pixels in 2D and in metres
/// in 3D, times in seconds, and angles in radians. No hash covers it.
struct ParticleAsset {
  static constexpr std::string_view kind = "particles";

  Name name;
  float rate = 20;  ///< An emitter's particles a second.
  int count = 20;   ///< A burst's.
  ParticleRange lifetime{1, 1};
  bool prewarm = false;  ///< An emitter starts as if it had long been running.
  bool local = false;    ///< Particles move with their emitter, and are not left behind.

  float radius = 0;  ///< They start within this of a point in `box`.
  Vec3 box;
  std::optional<Vec3> direction;  ///< Up, if there is none.
  float cone = pi;                ///< How far from `direction` they may head.
  ParticleRange speed;
  Vec3 gravity;
  float drag = 0;  ///< Speed falls to 37% in 1 / drag seconds.
  ParticleRange rotation;
  ParticleRange spin;
  bool align = false;  ///< A picture's right side leads.

  /// These two are spread evenly over a life. Neither is empty.
  std::vector<float> size{1};
  std::vector<Color> color{Color{}};
  ParticleRange scale{1, 1};
  Name sheet;
  std::vector<int> frames{0};                 ///< Shown in turn over a life.
  ParticleShape shape = ParticleShape::soft;  ///< In 2D, with no sheet.
  bool additive = false;
  float brightness = 1;  ///< In 3D.
  int layer = 1;         ///< In 2D.
};

/// The result is sound unless a problem was added.
[[nodiscard]] ParticleAsset read_particle_file(const Json& file, Diagnostics& problems);

/// The cooked form is the file as compact JSON.
[[nodiscard]] Result<ParticleAsset> read_cooked_particles(Name name, std::string_view bytes);

}  // namespace tw
