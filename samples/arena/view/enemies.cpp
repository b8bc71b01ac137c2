#include "keys.hpp"
#include "room.hpp"
#include "stage.hpp"
#include "theme.hpp"

namespace arena {
namespace {

void draw_warning(const Stage& stage, tw::Vec2 attacker, const Warning& warning) {
  const float age = stage.age(warning.start_tick);
  const float progress = age / static_cast<float>(warning.ticks);
  if (progress >= 1) return;
  tw::ShapeStyle wash{.color = colors::danger.with_alpha(0.2F), .layer = layers::floor};

  if (warning.shape == Warning::Shape::circle) {
    stage.world.circle(warning.target, warning.radius, wash);
    stage.world.circle(warning.target, warning.radius * progress, wash);
    stage.world.circle(warning.target, warning.radius,
                       {.color = colors::danger, .layer = layers::floor, .thickness = 1});
    return;
  }

  wash.thickness = 2 * warning.radius;
  stage.world.line(attacker, warning.target, wash);
  stage.world.line(attacker, tw::lerp(attacker, warning.target, progress), wash);
  const tw::Vec2 heading = tw::normalize(warning.target - attacker);
  const int chevrons = tw::to_int(tw::distance(attacker, warning.target) / 24);
  for (int index = 0; index < chevrons; ++index) {
    const float along = (static_cast<float>(index) * 24) + tw::wrap(age * 1.5F, 24);
    draw_frame(stage.world, "art/effects", "chevron", attacker + (heading * along),
               {.layer = layers::floor,
                .tint = colors::danger.with_alpha(0.7F),
                .rotation = tw::angle_of(heading)});
  }
}

void draw_enemy(const Stage& stage, tw::Entity enemy, const Health& health) {
  const tw::Vec2 at = stage.frame.position(enemy);
  const float radius = enemy.read(tw::builtin::footprint).radius;
  if (const Warning* warning = enemy.try_read(keys::warning)) draw_warning(stage, at, *warning);
  if (enemy.has(tags::boss)) return draw_shadow(stage.world, at + tw::Vec2{0, 40}, radius);

  draw_shadow(stage.world, at, radius + 2);
  if (health.full > 5 && health.left < health.full) {
    draw_gauge(stage.world, {at.x - 10, at.y - 34, 20, 2}, health.fraction(), colors::danger,
               layers::air);
  }
}

}  // namespace

void draw_enemies(const Stage& stage) {
  tw::query(tags::enemy, keys::health).read([&](tw::Entity enemy, const Health& health) {
    draw_enemy(stage, enemy, health);
  });
  tw::query(tags::enemy_shot).read([&](tw::Entity shot) {
    stage.world.glow(
        stage.frame.position(shot) + shot_lift, 15,
        {.color = colors::danger.with_alpha(0.4F), .layer = layers::air, .additive = true});
  });
}

}  // namespace arena
