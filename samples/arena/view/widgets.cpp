#include "widgets.hpp"

#include "theme.hpp"

namespace arena {

void draw_frame(tw::Canvas& canvas, tw::Name sheet, tw::Name frame, tw::Vec2 position,
                tw::SpriteStyle style) {
  style.frame = canvas.named_frame(sheet, frame);
  canvas.sprite(sheet, position, style);
}

void draw_clip(tw::Canvas& canvas, tw::Name sheet, tw::Name clip, float age_ticks,
               tw::Vec2 position, tw::SpriteStyle style) {
  style.frame = canvas.clip_frame(sheet, clip, tw::to_int(age_ticks));
  canvas.sprite(sheet, position, style);
}

void draw_shadow(tw::Canvas& world, tw::Vec2 position, float radius) {
  const bool large = radius > 16;
  const tw::Vec2 scale = large ? tw::Vec2{1, 0.4F} * radius / 48 : tw::Vec2{1, 1} * radius / 12;
  draw_frame(world, "art/effects", large ? tw::Name("disc") : "shadow", position,
             {.layer = layers::floor, .tint = colors::ink.with_alpha(0.5F), .scale = scale});
}

void draw_gauge(tw::Canvas& canvas, tw::Rect area, float fraction, tw::Color color, int layer) {
  canvas.rect(area.grown(1), {.color = colors::ink, .layer = layer});
  canvas.rect(area, {.color = colors::slate, .layer = layer});
  area.width = tw::ceil(area.width * tw::clamp(fraction, 0.0F, 1.0F));
  canvas.rect(area, {.color = color, .layer = layer});
  area.height = 1;
  canvas.rect(area, {.color = tw::lerp(color, tw::Color{}, 0.5F), .layer = layer});
}

void draw_panel(tw::Canvas& canvas, tw::Rect area) {
  canvas.rect(area.grown(3), {.color = colors::ink});
  canvas.rect(area.grown(2), {.color = colors::brass});
  canvas.rect(area.grown(1), {.color = colors::gold});
  canvas.gradient(area, colors::ink, {.color = colors::panel});
  for (const float x : {area.x, area.max().x}) {
    for (const float y : {area.y, area.max().y}) draw_frame(canvas, "art/items", "corner", {x, y});
  }
}

}  // namespace arena
