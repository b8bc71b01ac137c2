#include "minimap.hpp"

#include "keys.hpp"
#include "looks.hpp"
#include "terrain.hpp"
#include "theme.hpp"

namespace skirmish {
namespace {

tw::Vec2 minimap_scale(tw::Rect minimap) { return minimap.size() / terrain().grid().area().size(); }

tw::Vec2 to_minimap(tw::Rect minimap, tw::Vec2 point) {
  return minimap.clamp(minimap.min() +
                       tw::to_vec2(tw::floor_to_int(point * minimap_scale(minimap))));
}

tw::Color colour_of_ground(char letter) {
  switch (letter) {
    case 'T':
      return tw::Color::rgb(0x22492f);
    case '~':
      return tw::Color::rgb(0x2f6a9b);
    case ':':
      return tw::Color::rgb(0x8f7a4a);
    case '^':
      return tw::Color::rgb(0x75758a);
    default:
      return tw::Color::rgb(0x47793f);
  }
}

/// A rectangle for each run of one colour.
void draw_minimap_ground(const Scenery& scenery, tw::Canvas& screen, tw::Rect area) {
  for (int y = 0; y < tw::to_int(area.height); ++y) {
    const auto letter_at = [&](int x) {
      return scenery.letter_at(
          tile_at((tw::to_vec2({x, y}) + tw::Vec2{0.5F, 0.5F}) / minimap_scale(area)));
    };
    for (int from = 0, to = 0; from < tw::to_int(area.width); from = to) {
      while (to < tw::to_int(area.width) && letter_at(to) == letter_at(from)) ++to;
      screen.rect(tw::Rect::from_corners(area.min() + tw::to_vec2({from, y}),
                                         area.min() + tw::to_vec2({to, y + 1})),
                  {.color = colour_of_ground(letter_at(from))});
    }
  }
}

tw::Rect on_minimap(tw::Rect minimap, tw::Rect area) {
  return tw::Rect::from_corners(to_minimap(minimap, area.min()), to_minimap(minimap, area.max()));
}

}  // namespace

tw::Vec2 from_minimap(tw::Rect minimap, tw::Vec2 screen_point) {
  return (minimap.grown(-0.5F).clamp(screen_point) - minimap.min()) / minimap_scale(minimap);
}

void draw_minimap(const tw::ViewFrame& frame, const Hud& hud, const Scenery& scenery,
                  tw::Canvas& screen, tw::Rect minimap) {
  draw_minimap_ground(scenery, screen, minimap);
  tw::query(keys::plot).read([&](tw::Entity entity, const Plot& plot) {
    const int* side = entity.try_read(keys::side);
    screen.rect(on_minimap(minimap, plot.area()),
                {.color = side != nullptr ? colour_of(*side) : ink::gold});
  });
  tw::query(keys::side, tw::builtin::transform)
      .without(keys::plot)
      .read([&](int side, const tw::Transform& place) {
        const tw::Vec2 dot = to_minimap(minimap, place.position);
        screen.rect({dot.x, dot.y, 1, 1}, {.color = tw::lerp(colour_of(side), {}, 0.25F)});
      });
  screen.rect(on_minimap(minimap, frame.camera.visible_area()),
              {.color = ink::text.with_alpha(0.8F), .thickness = 1});

  const auto age_ticks = static_cast<float>(frame.time.ticks - static_cast<double>(hud.alarm.tick));
  if (hud.alarm.tick != 0 && age_ticks < 3 * ticks_per_second) {
    screen.circle(to_minimap(minimap, hud.alarm.where), 8 - (tw::wrap(age_ticks, 20) * 0.3F),
                  {.color = ink::bad, .thickness = 1});
  }
}

}  // namespace skirmish
