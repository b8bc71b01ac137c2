#include "theme.hpp"

#include "looks.hpp"

namespace skirmish {

void draw_icon(tw::Canvas& screen, tw::Name icon, tw::Vec2 center, tw::Color tint) {
  screen.sprite("art/interface", center,
                {.frame = screen.named_frame("art/interface", icon), .tint = tint});
}

void draw_bar(tw::Canvas& canvas, tw::Rect area, float fraction, tw::Color color, int layer) {
  canvas.rect(area.grown(1), {.color = ink::dark.with_alpha(0.85F), .layer = layer});
  area.width = tw::ceil(area.width * tw::clamp(fraction, 0.0F, 1.0F));
  canvas.rect(area, {.color = color, .layer = layer});
}

void draw_piece(tw::Canvas& canvas, Kind kind, int side, tw::Name frame, tw::Vec2 position,
                tw::SpriteStyle style) {
  const std::string_view prefab = recipe_of(kind).prefab.text();
  const tw::Name body = tw::Name::intern(tw::concat({"art", prefab.substr(prefab.find('/'))}));
  style.frame = canvas.named_frame(body, frame);
  canvas.sprite(body, position, style);
  style.tint = style.tint * colour_of(side);
  canvas.sprite(tw::Name::intern(tw::concat({body, "_livery"})), position, style);
}

}  // namespace skirmish
