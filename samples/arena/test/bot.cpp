#include "bot.hpp"

#include "hero.hpp"
#include "keys.hpp"
#include "room.hpp"
#include "shot.hpp"

namespace arena {
namespace {

/// From 1 at `touch` pixels or nearer, to 0 at `margin` pixels further.
float nearness(tw::Vec2 a, tw::Vec2 b, float touch, float margin) {
  return 1 - tw::smoothstep(touch, touch + margin, tw::distance(a, b));
}

tw::Vec2 nearest_warned_point(const Warning& warning, tw::Vec2 attacker, tw::Vec2 place) {
  if (warning.shape == Warning::Shape::circle) return warning.target;
  const tw::Vec2 lane = warning.target - attacker;
  const float along = tw::dot(place - attacker, lane) / (tw::length_squared(lane) + 1);
  return attacker + (lane * tw::clamp(along, 0.0F, 1.0F));
}

float danger(tw::Vec2 place, float ticks_ahead) {
  float sum = 0;
  tw::query(tags::enemy_shot, keys::velocity).read([&](tw::Entity shot, tw::Vec2 velocity) {
    sum += nearness(place, shot.position() + (velocity * ticks_ahead), 9, 10);
  });
  tw::query(tags::enemy, tw::builtin::footprint).read([&](tw::Entity enemy, tw::Footprint body) {
    sum += nearness(place, enemy.position(), body.radius + 8, 40);
    if (const Warning* warning = enemy.try_read(keys::warning)) {
      const tw::Vec2 point = nearest_warned_point(*warning, enemy.position(), place);
      sum += nearness(place, point, warning->radius * 0.5F, (warning->radius * 0.5F) + 20);
    }
  });
  return sum;
}

float appeal(tw::Vec2 place) {
  float best = 0.3F * nearness(place, dial_center, 80, 300);
  tw::query(tags::pickup).read([&](tw::Entity pickup) {
    best = tw::max(best, 0.6F * nearness(place, pickup.position(), 0, 200));
  });
  tw::query(keys::gear).without(tags::standing).read([&](tw::Entity fallen, const Gear&) {
    best = tw::max(best, nearness(place, fallen.position(), 0, 400));
  });
  return best;
}

}  // namespace

std::uint32_t button(const tw::Content& content, tw::Name action) {
  return 1U << static_cast<unsigned>(content.action(action)->index);
}

void lean(const tw::Content& content, tw::PlayerInput& input, tw::Name axis, float value) {
  input.axes.at(static_cast<std::size_t>(content.action(axis)->index)) = tw::quantise_axis(value);
}

tw::PlayerInput Bot::fight(tw::Entity hero) const {
  const float speed = hero.read(keys::speed);
  tw::Vec2 best_course;
  float least_cost = tw::infinity;
  for (int option = 0; option <= 8; ++option) {
    const tw::Vec2 course =
        option == 0 ? tw::Vec2{} : tw::from_angle(static_cast<float>(option) * tw::tau / 8);
    float cost = 0;
    for (const float ticks : {5.0F, 11.0F, 18.0F}) {
      const tw::Vec2 place = floor_area.clamp(hero.position() + (course * speed * ticks));
      cost += danger(place, ticks) - appeal(place);
    }
    if (cost >= least_cost) continue;
    least_cost = cost;
    best_course = course;
  }

  tw::PlayerInput input{.present = true, .held = button(content_, "fire")};
  if (least_cost > 0.8F) input.pressed = button(content_, "dash");
  lean(content_, input, "move_x", best_course.x);
  lean(content_, input, "move_y", best_course.y);
  return input;
}

const tw::InputStep& Bot::next(const tw::World& world) {
  const tw::ReadScope scope(world);
  const auto* match = world.find_part<Match>();
  const bool fighting = match != nullptr && match->screen == Screen::battle;
  for (int seat = 0; seat < players_; ++seat) {
    tw::PlayerInput& input = step_.input.players.at(static_cast<std::size_t>(seat));
    input.pressed = 0;
    if (world.tick() % reaction_ticks_ != 0) continue;
    if (fighting && match->seat(seat).hero) {
      input = fight(match->seat(seat).hero);
    } else {
      input = {.present = true, .pressed = button(content_, "fire")};
    }
  }
  return step_;
}

}  // namespace arena
