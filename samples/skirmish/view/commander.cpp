#include "commander.hpp"

#include <tickwork/model/command_input.hpp>

#include "buildings.hpp"
#include "minimap.hpp"
#include "pieces.hpp"
#include "production.hpp"
#include "referee.hpp"
#include "theme.hpp"

namespace skirmish {
namespace {

template <class Command>
void submit(tw::ViewFrame& frame, const Command& command) {
  frame.submit(tw::encode_command(command));
}

/// Those of the selection that have a key or tag.
Units selected_with(const Hud& hud, const tw::AnyKey& key) {
  Units units;
  for (const Picked& picked : hud.selection) {
    if (picked.entity.has(key)) units.push_back(picked.entity);
  }
  return units;
}

void draw_ghost(const tw::ViewFrame& frame, int side, Kind kind, tw::Canvas& world) {
  const Plot plot = Plot::around(frame.pointer_in_world(), recipe_of(kind).tiles);
  const tw::Color verdict = check_plot(plot, side) ? ink::good : ink::bad;
  world.rect(plot.area(), {.color = verdict.with_alpha(0.4F), .layer = layer::overhead});
  draw_piece(world, kind, side, "idle_0", plot.area().center(),
             {.layer = layer::overhead, .tint = tw::Color{}.with_alpha(0.65F)});
  world.rect(plot.area(), {.color = verdict, .layer = layer::overhead, .thickness = 1});
}

}  // namespace

void Commander::update(tw::ViewFrame& frame, const Hud& hud, const Panels& panels,
                       Viewpoint& viewpoint) {
  const tw::LocalInput& input = frame.input;
  const bool left = input.pressed("mouse:left");
  const bool right = input.pressed("mouse:right");
  const bool on_minimap = panels.minimap().contains(input.pointer());
  const bool on_map = on_minimap || !panels.under_pointer();
  const tw::Vec2 point =
      on_minimap ? from_minimap(panels.minimap(), input.pointer()) : frame.pointer_in_world();

  if (selected_with(hud, keys::order).empty()) aiming_.reset();
  for (const CardButton& button : card_for(hud)) {
    if (panels.clicked_slot() == button.slot || input.pressed(button.action()))
      press(frame, hud, button);
  }

  if (aiming_ && (right || input.pressed("menu"))) {
    aiming_.reset();
  } else if (input.pressed("menu")) {
    submit(frame, Pause{});
  } else if (left && on_map && aiming_) {
    finish_aiming(frame, hud, point);
  } else if (left && on_map) {
    dragging_minimap_ = on_minimap;
    if (!on_minimap) selector_.start_drag(frame);
  } else if (right && on_map) {
    give_obvious_order(frame, hud, point);
  }

  if (dragging_minimap_) viewpoint.look_at(from_minimap(panels.minimap(), input.pointer()));
  dragging_minimap_ = dragging_minimap_ && input.held("mouse:left");
  if (input.pressed("go_to_alarm") && hud.alarm.tick != 0) viewpoint.look_at(hud.alarm.where);
  selector_.update(frame, hud, viewpoint);
}

void Commander::stand_down() {
  aiming_.reset();
  dragging_minimap_ = false;
  selector_.cancel_drag();
}

void Commander::press(tw::ViewFrame& frame, const Hud& hud, const CardButton& button) {
  using Verb = CardButton::Verb;
  const tw::Entity first = hud.selection.front().entity;
  aiming_.reset();
  if (button.verb == Verb::stop) {
    submit(frame, Stop{.units = selected_with(hud, keys::order)});
  } else if (button.verb == Verb::cancel) {
    submit(frame, Cancel{.building = first});
  } else if (button.verb == Verb::make && !recipe_of(button.kind).is_building()) {
    submit(frame, Train{.building = first, .kind = button.kind});
  } else {
    aiming_ = button;
  }
}

void Commander::finish_aiming(tw::ViewFrame& frame, const Hud& hud, tw::Vec2 point) {
  if (aiming_->verb == CardButton::Verb::make) {
    const Plot plot = Plot::around(point, recipe_of(aiming_->kind).tiles);
    submit(frame, Build{.workers = selected_with(hud, tags::worker),
                        .kind = aiming_->kind,
                        .corner = plot.corner});
    // After a bad plot the player will want to try another.
    if (!check_plot(plot, hud.side)) return;
  } else {
    const Units units = selected_with(hud, keys::order);
    const tw::Entity target = entity_at(point);
    if (is_enemy_of(target, hud.side)) {
      submit(frame, Attack{.units = units, .target = target});
    } else {
      submit(frame, Move{.units = units, .to = point, .fighting = true});
    }
    mark(frame, point, ink::bad);
  }
  aiming_.reset();
}

void Commander::give_obvious_order(tw::ViewFrame& frame, const Hud& hud, tw::Vec2 point) {
  const tw::Entity target = entity_at(point);
  for (const tw::Entity building : selected_with(hud, keys::rally_point)) {
    const tw::Vec2 to = target.has(keys::gold_left) ? target.position() : point;
    submit(frame, Rally{.building = building, .to = to});
    mark(frame, to, ink::good);
  }

  Units units = selected_with(hud, keys::order);
  if (units.empty()) return;
  if (is_enemy_of(target, hud.side)) {
    submit(frame, Attack{.units = units, .target = target});
    return mark(frame, point, ink::bad);
  }

  const Units workers = selected_with(hud, tags::worker);
  const bool mine = target.has(keys::gold_left);
  const bool is_work = !workers.empty() && (mine || (target.has(keys::plot) && needs_work(target)));
  if (is_work) {
    if (mine) submit(frame, Harvest{.workers = workers, .mine = target});
    if (!mine) submit(frame, Repair{.workers = workers, .building = target});
    units = selected_with(hud, tags::fighter);
  }
  if (!units.empty()) submit(frame, Move{.units = units, .to = point});
  mark(frame, point, is_work ? ink::gold : ink::good);
}

void Commander::mark(const tw::ViewFrame& frame, tw::Vec2 where, tw::Color color) {
  marker_ = {where, color, frame.time.real_seconds};
}

void Commander::draw(const tw::ViewFrame& frame, const Hud& hud, tw::Canvas& world,
                     tw::Canvas& screen) const {
  selector_.draw(frame, screen);
  if (const auto age = static_cast<float>(frame.time.real_seconds - marker_.seconds); age < 0.4F) {
    const float size = 1.3F - (2.5F * age);
    world.sprite("art/effects", marker_.where,
                 {.frame = world.named_frame("art/effects", "wide_ring"),
                  .layer = layer::overhead,
                  .tint = marker_.color,
                  .scale = {size, size}});
  }
  if (!aiming_) return;
  if (aiming_->verb == CardButton::Verb::make) {
    draw_ghost(frame, hud.side, aiming_->kind, world);
  } else {
    draw_icon(screen, "attack", frame.input.pointer());
  }
}

}  // namespace skirmish
