#include "keys.hpp"
#include "props.hpp"
#include "room.hpp"
#include "stage.hpp"
#include "theme.hpp"

namespace arena {
namespace {

/// The hands in the floor show the wave and the passing ticks, so they spin back in a rewind.
void draw_clock_hands(const Stage& stage) {
  const float striking = 1 - tw::smoothstep(0, 60, stage.age(stage.match.hour_start_tick));
  const float hours = static_cast<float>(stage.match.hour) - striking;
  const tw::Color tint = stage.frame.time.rewinding ? colors::time : tw::Color::rgb(0xb0b0c8);
  const float flash = stage.frame.time.rewinding ? 0.5F : 0;
  const auto draw_hand = [&](tw::Name hand, float turns) {
    draw_frame(stage.world, "art/decor", hand, dial_center,
               {.tint = tint, .flash = flash, .rotation = (turns - 0.25F) * tw::tau});
  };
  draw_hand("short_hand", hours / 12);
  draw_hand("long_hand", tw::wrap(stage.now / 900, 1));
}

void draw_torchlight(const Stage& stage, tw::Vec2 torch) {
  const float flicker = tw::sin((stage.now * 0.21F) + torch.x) * tw::sin(stage.now * 0.083F);
  const auto shine = [&](tw::Vec2 offset, float radius, float strength) {
    stage.world.glow(torch + offset, radius + (3 * flicker),
                     {.color = colors::fire.with_alpha(strength), .additive = true});
  };
  shine({0, -6}, 26, 0.26F);
  shine({0, 14}, 84, 0.12F);
}

void draw_pickup_glow(const Stage& stage, tw::Entity pickup) {
  const tw::Vec2 at = stage.frame.position(pickup);
  const bool small = pickup.read(tw::builtin::sprite).clip == "cog";
  draw_shadow(stage.world, at, small ? 4 : 7);
  stage.world.glow(at + shot_lift, small ? 12 : 26,
                   {.color = colors::gold.with_alpha(0.22F + (0.08F * tw::sin(stage.now * 0.15F))),
                    .layer = layers::floor,
                    .additive = true});
}

}  // namespace

void draw_room(const Stage& stage) {
  draw_clock_hands(stage);
  const tw::Color mood = stage.match.hour == 12 ? colors::danger : tw::Color::rgb(0x247fdb);
  stage.world.glow(dial_center, 280, {.color = mood.with_alpha(0.09F), .additive = true});
  tw::query(tags::torch).read([&](tw::Entity torch) { draw_torchlight(stage, torch.position()); });
  tw::query(tags::prop).read([&](tw::Entity prop) {
    draw_shadow(stage.world, stage.frame.position(prop) + tw::Vec2{0, 4}, 13);
  });
  tw::query(tags::pickup).read([&](tw::Entity pickup) { draw_pickup_glow(stage, pickup); });
}

}  // namespace arena
