#pragma once

#include <tickwork/effects/effect.hpp>
#include <tickwork/math/quat.hpp>

namespace tw {

/// Where the ears are. The player puts them at the cameras.
struct Listener {
  Vec2 position;
  float rotation = 0;
  float view_width = 640;  ///< In the world's pixels.
  Vec3 position_3d;
  Quat rotation_3d;
};

struct StereoGain {
  float left = 1;
  float right = 1;
};

/// Full within a third of the range in 2D, or a tenth in 3D, and nothing beyond the range.
[[nodiscard]] StereoGain heard_by(const Listener& listener, EffectPlace place, Vec3 position,
                                  float range);

}  // namespace tw
