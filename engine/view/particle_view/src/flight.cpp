#include "flight.hpp"

#include <cmath>

#include <tickwork/hash/hash.hpp>

namespace tw {
namespace {

template <class T>
T over_life(const std::vector<T>& steps, float fraction) {
  const float place = fraction * static_cast<float>(steps.size() - 1);
  const auto index = static_cast<std::size_t>(place);
  return index + 1 < steps.size()
             ? lerp(steps[index], steps[index + 1], place - static_cast<float>(index))
             : steps.back();
}

/// Every direction within `cone` of `axis` is as likely as any other.
Vec3 within_cone(Vec3 axis, float cone, bool in_3d, ParticleDice& dice) {
  if (!in_3d) {
    const float angle = std::atan2(axis.y, axis.x) + dice.within({-cone, cone});
    return {std::cos(angle), std::sin(angle), 0};
  }
  const float along = dice.within({std::cos(cone), 1});
  const float turn = dice.within({0, tau});
  const Vec3 side = normalize(cross(axis, abs(axis.x) < 0.9F ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
  const Vec3 out = (side * std::cos(turn)) + (cross(axis, side) * std::sin(turn));
  return (axis * along) + (out * std::sqrt(max(1 - (along * along), 0.0F)));
}

Vec3 start_offset(const ParticleAsset& style, bool in_3d, ParticleDice& dice) {
  constexpr ParticleRange half{-0.5F, 0.5F};
  // In braces, which fixes the order of the throws.
  const Vec3 in_box = style.box * Vec3{dice.within(half), dice.within(half), dice.within(half)};
  if (style.radius == 0) return in_box;
  const float reach = in_3d ? std::cbrt(dice.unit()) : std::sqrt(dice.unit());
  return in_box + (within_cone({0, 1, 0}, pi, in_3d, dice) * (reach * style.radius));
}

Vec3 axis_of(const Launch& launch) {
  const Vec3 given =
      launch.direction != Vec3{} ? launch.direction : launch.style.direction.value_or(Vec3{});
  return given != Vec3{} ? normalize(given) : Vec3{0, launch.in_3d ? 1.0F : -1.0F, 0};
}

}  // namespace

float ParticleDice::unit() {
  state_ = hash_combine(state_, 1);
  return static_cast<float>(state_ >> 40U) * 0x1p-24F;
}

std::optional<Particle> fly(const Launch& launch, ParticleDice dice, float age_seconds) {
  const ParticleAsset& style = launch.style;
  const float life = age_seconds / dice.within(style.lifetime);
  if (!(life >= 0 && life < 1)) return std::nullopt;
  const Vec3 start = launch.rotation * start_offset(style, launch.in_3d, dice);
  const Vec3 heading =
      launch.rotation * within_cone(axis_of(launch), style.cone, launch.in_3d, dice);
  const Vec3 velocity = heading * dice.within(style.speed);

  // The solution of v' = gravity - drag * v, which loses its digits as drag nears 0.
  const bool drags = style.drag * age_seconds > 0.002F;
  const float coasted = drags ? -std::expm1(-style.drag * age_seconds) / style.drag : age_seconds;
  const float fallen = drags ? (age_seconds - coasted) / style.drag : age_seconds * age_seconds / 2;
  Particle particle{
      .style = &style,
      .in_3d = launch.in_3d,
      .position = launch.position +
                  ((start + (velocity * coasted) + (style.gravity * fallen)) * launch.scale),
      .velocity =
          ((velocity * (1 - (style.drag * coasted))) + (style.gravity * coasted)) * launch.scale,
      .size = over_life(style.size, life) * dice.within(style.scale) * launch.scale,
      .rotation = dice.within(style.rotation),
      .color = over_life(style.color, life) * launch.color};
  particle.rotation += dice.within(style.spin) * age_seconds;
  const auto step = static_cast<std::size_t>(life * static_cast<float>(style.frames.size()));
  particle.frame = style.frames[min(step, style.frames.size() - 1)];
  return particle;
}

}  // namespace tw
