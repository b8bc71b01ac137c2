#include <tickwork/audio/listener.hpp>

namespace tw {
namespace {

constexpr float default_range_metres = 50;
constexpr float default_range_views = 1.5F;

/// Keeps the power the same. It stops short of one ear alone, which is tiring in headphones.
StereoGain panned(float gain, float pan) {
  const float lean = clamp(pan, -1.0F, 1.0F) * 0.9F;
  return {gain * tw::sqrt(1 - lean), gain * tw::sqrt(1 + lean)};
}

}  // namespace

StereoGain heard_by(const Listener& listener, EffectPlace place, Vec3 position, float range) {
  if (place == EffectPlace::nowhere) return {};
  if (place == EffectPlace::in_2d) {
    const float reach = range > 0 ? range : listener.view_width * default_range_views;
    const Vec2 offset =
        rotate(Vec2{position.x, position.y} - listener.position, -listener.rotation);
    return panned(1 - smoothstep(reach / 3, reach, length(offset)), offset.x / listener.view_width);
  }
  const float reach = range > 0 ? range : default_range_metres;
  const Vec3 offset = inverse(listener.rotation_3d) * (position - listener.position_3d);
  const float away = max(length(offset), reach / 10);
  return panned(reach / 10 / away * (1 - smoothstep(reach / 2, reach, away)), offset.x / away);
}

}  // namespace tw
