#include "effects.hpp"
#include "room.hpp"
#include "stage.hpp"
#include "theme.hpp"

namespace arena {
namespace {

constexpr tw::Name effect_sheet = "art/effects";

/// Fast at first, and at rest from 1 on.
float ease_out(float progress) {
  const float left = 1 - tw::min(progress, 1.0F);
  return 1 - (left * left * left);
}

/// Draws one effect at one age. Its dice are seeded by the effect, so each frame throws the same
/// particles, and none needs to be stored.
class EffectPainter {
public:
  EffectPainter(const Stage& stage, const Effect& effect)
      : canvas_(stage.world),
        effect_(effect),
        age_(stage.age(effect.start_tick)),
        seat_color_(colors::seats.at(static_cast<std::size_t>(effect.seat))),
        dice_(static_cast<std::uint64_t>((effect.start_tick * 977) +
                                         tw::to_int(effect.position.x * 31))) {}

  void paint() {
    switch (effect_.kind) {
      case EffectKind::muzzle:
        return muzzle();
      case EffectKind::spark:
        return spark();
      case EffectKind::afterimage:
        return afterimage();
      case EffectKind::wound:
        wave(34, 16, colors::danger);
        return spray(18, 46, 30, seat_color_);
      case EffectKind::sparkle:
        wave(20, 18, colors::paper);
        spray(10, 26, 26, colors::gold);
        return caption();
      case EffectKind::points:
        return caption();
      case EffectKind::portal:
        return portal();
      case EffectKind::burst:
        return explosion("burst", 1);
      case EffectKind::blast:
        wave(62, 16, colors::gold);
        return explosion("blast", 2);
      case EffectKind::quake:
        wave(54, 22, colors::paper);
        return dust();
      case EffectKind::nova:
        wave(420, 46, colors::gold);
        wave(300, 46, colors::paper);
        return light(260, 24, colors::gold);
    }
  }

private:
  [[nodiscard]] float left_of(float ticks) const { return tw::max(1 - (age_ / ticks), 0.0F); }
  [[nodiscard]] tw::Vec2 lifted() const { return effect_.position + shot_lift; }

  void light(float radius, float ticks, tw::Color color) {
    if (age_ >= ticks) return;
    canvas_.glow(
        lifted(), radius,
        {.color = color.with_alpha(0.5F * left_of(ticks)), .layer = layers::air, .additive = true});
  }

  void wave(float radius, float ticks, tw::Color color) {
    if (age_ >= ticks) return;
    canvas_.circle(lifted(), radius * ease_out(age_ / ticks),
                   {.color = color.with_alpha(left_of(ticks)),
                    .layer = layers::air,
                    .thickness = 1 + (radius * left_of(ticks) / 24)});
  }

  void spray(int count, float reach, float ticks, tw::Color color) {
    for (int index = 0; index < count; ++index) {
      const tw::Vec2 heading = dice_.direction() + effect_.direction;
      const float distance = dice_.between(0.3F, 1.0F) * reach;
      const float life = dice_.between(0.5F, 1.0F) * ticks;
      if (age_ >= life) continue;
      draw_frame(canvas_, effect_sheet, "speck",
                 lifted() + (heading * distance * ease_out(age_ / life)),
                 {.layer = layers::air, .tint = color, .flash = left_of(life / 2)});
    }
  }

  void muzzle() {
    light(20, 4, seat_color_);
    draw_frame(canvas_, effect_sheet, "muzzle", lifted(),
               {.layer = layers::shots,
                .tint = seat_color_,
                .flash = left_of(4),
                .rotation = tw::angle_of(effect_.direction)});
  }

  void spark() {
    spray(4, 14, 14, seat_color_);
    if (age_ >= 8) return;
    draw_clip(canvas_, effect_sheet, "spark", age_, lifted(),
              {.layer = layers::air, .tint = seat_color_, .flash = left_of(6)});
  }

  void afterimage() {
    draw_clip(canvas_, hero_sheet(effect_.seat), "dash", 0, effect_.position,
              {.layer = layers::floor,
               .tint = seat_color_.with_alpha(0.6F * left_of(14)),
               .flip_x = effect_.direction.x < 0,
               .additive = true});
  }

  void caption() {
    const tw::Vec2 at = lifted() - tw::Vec2{0, 26 + (12 * ease_out(age_ / 30))};
    tw::TextStyle style = lettering(colors::gold.with_alpha(tw::min(4 * left_of(50), 1.0F)));
    style.layer = layers::air + 1;
    if (effect_.points != 0) canvas_.text({effect_.points}, at, style);
    if (!effect_.label.empty()) canvas_.text(effect_.label.text(), at, style);
  }

  void portal() {
    const float size = tw::min(ease_out(age_ / 14), 6 * left_of(50));
    draw_clip(canvas_, effect_sheet, "portal", age_, effect_.position,
              {.layer = layers::floor, .scale = {size, size}});
    canvas_.glow(
        effect_.position, 34 * size,
        {.color = colors::magic.with_alpha(0.2F), .layer = layers::floor, .additive = true});
  }

  void dust() {
    for (int index = 0; index < 14 && age_ < 30; ++index) {
      const tw::Vec2 heading = dice_.direction() * tw::Vec2{1, 0.6F};
      const float distance = dice_.between(18.0F, 44.0F) * ease_out(age_ / 30);
      const float size = 2 * left_of(30);
      draw_frame(canvas_, effect_sheet, "puff", effect_.position + (heading * distance),
                 {.layer = layers::actors, .tint = colors::dim, .scale = {size, size}});
    }
  }

  void explosion(tw::Name clip, float size) {
    const float lasting =
        tw::min(4 * left_of(static_cast<float>(lifetime_ticks(effect_.kind))), 1.0F);
    draw_frame(canvas_, effect_sheet, "scorch", effect_.position,
               {.tint = tw::Color{}.with_alpha(0.35F * lasting), .scale = {size, size}});
    scrap(lasting);
    spray(tw::to_int(10 * size), 40 * size, 34, colors::fire);
    light(56 * size, 18, colors::fire);
    if (age_ < 25) draw_clip(canvas_, effect_sheet, clip, age_, lifted(), {.layer = layers::air});
  }

  void scrap(float opacity) {
    constexpr float flight_ticks = 36;
    const float flying = left_of(flight_ticks);
    const float bounce = tw::abs(tw::sin(age_ * tw::tau / flight_ticks)) * flying * 26;
    const tw::Color tint = tw::lerp(colors::dim.with_alpha(0.6F * opacity), colors::paper, flying);
    for (int index = 0; index < 2; ++index) {
      const tw::Vec2 heading = dice_.direction() + (effect_.direction * 0.7F);
      const float distance = dice_.between(10.0F, 30.0F) * ease_out(age_ / flight_ticks);
      const tw::Vec2 at = floor_area.grown(-5).clamp(effect_.position + (heading * distance));
      draw_frame(canvas_, effect_sheet, "scrap", at - tw::Vec2{0, bounce},
                 {.layer = flying > 0 ? layers::shots : layers::floor, .tint = tint});
    }
  }

  tw::Canvas& canvas_;
  const Effect& effect_;
  float age_;
  tw::Color seat_color_;
  tw::Random dice_;
};

float shake_pixels(EffectKind kind) {
  switch (kind) {
    case EffectKind::burst:
      return 1.5F;
    case EffectKind::blast:
    case EffectKind::quake:
      return 4;
    case EffectKind::wound:
    case EffectKind::nova:
      return 5;
    default:
      return 0;
  }
}

}  // namespace

void draw_effects(const Stage& stage) {
  const auto* effects = stage.frame.world.find_part<Effects>();
  if (effects == nullptr) return;
  for (const Effect& effect : effects->recent) EffectPainter(stage, effect).paint();
}

tw::Vec2 camera_shake(const tw::World& world, float now) {
  const auto* effects = world.find_part<Effects>();
  if (effects == nullptr) return {};
  float pixels = 0;
  for (const Effect& effect : effects->recent) {
    const float left = 1 - ((now - static_cast<float>(effect.start_tick)) / 16);
    pixels = tw::max(pixels, shake_pixels(effect.kind) * left);
  }
  return tw::Vec2{tw::sin(now * 2.3F), tw::cos(now * 1.7F)} * pixels;
}

}  // namespace arena
