#include "markings.hpp"

#include "health.hpp"
#include "looks.hpp"
#include "pieces.hpp"
#include "selector.hpp"

namespace skirmish {
namespace {

float health_fraction(tw::Entity piece) {
  return static_cast<float>(piece.read(keys::health).get()) /
         static_cast<float>(piece.read(keys::max_health));
}

void draw_health_bar(const tw::ViewFrame& frame, tw::Entity piece, tw::Canvas& world) {
  const float radius = piece.read(tw::builtin::footprint).radius;
  const tw::Vec2 at = frame.position(piece);
  const float fraction = health_fraction(piece);
  const tw::Color color =
      fraction > 0.6F ? ink::good : tw::lerp(ink::bad, ink::gold, fraction / 0.6F);
  const tw::Rect area =
      piece.has(keys::plot)
          ? tw::Rect{at.x - radius + 2, at.y + radius + 2, (2 * radius) - 4, 2}
          : tw::Rect{at.x - radius + 1, at.y - 6 - (2 * radius), (2 * radius) - 2, 1};
  draw_bar(world, area, fraction, color, layer::overhead);
}

void draw_ring(const tw::ViewFrame& frame, tw::Entity entity, tw::Color color, tw::Canvas& world) {
  if (const Plot* plot = entity.try_read(keys::plot)) {
    return world.rect(plot->area().grown(2),
                      {.color = color, .layer = layer::markings, .thickness = 1});
  }
  const bool wide = entity.read(tw::builtin::footprint).radius > 6;
  world.sprite("art/effects", frame.position(entity),
               {.frame = world.named_frame("art/effects", wide ? tw::Name("wide_ring") : "ring"),
                .layer = layer::markings,
                .tint = color});
}

/// One more flame for each quarter of its health that is gone.
void draw_flames(const tw::ViewFrame& frame, tw::Entity building, tw::Canvas& world) {
  constexpr std::array<tw::Vec2, 3> places{{{-0.4F, -0.2F}, {0.45F, 0.2F}, {0.05F, -0.6F}}};
  const float radius = building.read(tw::builtin::footprint).radius;
  const int count = tw::min(tw::to_int((1 - health_fraction(building)) * 4), 3);
  for (int flame = 0; flame < count; ++flame) {
    const std::int64_t age = static_cast<std::int64_t>(frame.time.ticks) + (flame * 5);
    world.sprite(
        "art/effects", building.position() + (places[flame] * radius),
        {.frame = world.clip_frame("art/effects", "flame", age), .layer = layer::standing + 1});
  }
}

void draw_rally_flag(const tw::ViewFrame& frame, tw::Entity building, tw::Canvas& world) {
  const tw::Vec2 point = building.read(keys::rally_point);
  world.line(building.position(), point,
             {.color = ink::text.with_alpha(0.4F), .layer = layer::markings});
  world.sprite(
      "art/flag", point,
      {.frame = world.clip_frame("art/flag", "wave", static_cast<std::int64_t>(frame.time.ticks)),
       .layer = layer::overhead,
       .tint = colour_of(building.read(keys::side))});
}

void draw_hovered(const tw::ViewFrame& frame, const Hud& hud, const Panels& panels,
                  tw::Canvas& world) {
  if (!frame.input.has_pointer() || panels.under_pointer()) return;
  const tw::Entity hovered = entity_at(frame.pointer_in_world());
  if (!hovered) return;
  draw_ring(frame, hovered, is_enemy_of(hovered, hud.side) ? ink::bad : ink::text, world);
  if (const int* gold = hovered.try_read(keys::gold_left)) {
    world.text(panels.ui().translate("gold_left", *gold), hovered.position() + tw::Vec2{0, 28},
               {.color = ink::gold,
                .align = tw::Align::center,
                .layer = layer::overhead,
                .outline = ink::dark});
  } else {
    draw_health_bar(frame, hovered, world);
  }
}

}  // namespace

void draw_markings(const tw::ViewFrame& frame, const Hud& hud, const Panels& panels,
                   tw::Canvas& world) {
  const bool close_up = frame.camera.zoom >= 1;
  const std::uint32_t pieces = layers::units | layers::buildings;
  for (const tw::Entity piece : tw::find_in_rect(world.visible_area().grown(32), pieces)) {
    if (!is_wounded(piece) || !(close_up || piece.has(keys::plot))) continue;
    if (piece.has(keys::plot) && is_finished(piece)) draw_flames(frame, piece, world);
    draw_health_bar(frame, piece, world);
  }
  if (hud.phase != Phase::playing) return;

  draw_hovered(frame, hud, panels, world);
  for (const Picked& picked : hud.selection) {
    draw_ring(frame, picked.entity, ink::good, world);
    if (hud.selection.size() == 1) draw_health_bar(frame, picked.entity, world);
    if (picked.entity.has(keys::rally_point)) draw_rally_flag(frame, picked.entity, world);
  }
}

}  // namespace skirmish
