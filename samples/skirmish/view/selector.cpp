#include "selector.hpp"

#include <algorithm>

#include <tickwork/model/command_input.hpp>

#include "computer.hpp"
#include "pieces.hpp"

namespace skirmish {
namespace {

/// A unit's position is at its feet, and people click on its body.
constexpr tw::Vec2 body_height{0, 6};

Units selected(const Hud& hud) {
  Units pieces;
  for (const Picked& picked : hud.selection) pieces.push_back(picked.entity);
  return pieces;
}

Units units_in(tw::Rect area, int side) {
  return tw::find_in_rect({area.x, area.y + body_height.y, area.width, area.height},
                          layers::units_of(side));
}

/// The first after the one that is selected, so that pressing the key again moves on.
tw::Entity next_of(const Units& pieces, const Hud& hud) {
  if (pieces.empty()) return {};
  const tw::Entity current = hud.selection.size() == 1 ? hud.selection[0].entity : tw::Entity{};
  const auto found = std::ranges::find(pieces, current);
  return pieces.end() - found > 1 ? *(found + 1) : pieces.front();
}

void submit_selection(tw::ViewFrame& frame, Units pieces) {
  frame.submit(tw::encode_command(Select{.pieces = std::move(pieces)}));
}

}  // namespace

tw::Entity entity_at(tw::Vec2 point) {
  tw::Entity found =
      tw::find_closest({.center = point + body_height, .radius = 3, .layers = layers::units});
  if (found) return found;
  tw::query(keys::plot).read([&](tw::Entity entity, const Plot& plot) {
    const bool on_roof = plot.area().contains(point + tw::Vec2{0, tile_pixels * 0.75F});
    if (plot.area().contains(point) || (on_roof && !found)) found = entity;
  });
  return found;
}

void Selector::update(tw::ViewFrame& frame, const Hud& hud, Viewpoint& viewpoint) {
  read_hot_keys(frame, hud, viewpoint);
  if (!drag_start_ || frame.input.held("mouse:left")) return;

  Units pieces = dragged_over(frame, hud);
  drag_start_.reset();
  if (frame.input.held("key:left_shift")) {
    for (const Picked& picked : hud.selection) pieces.push_back(picked.entity);
    std::erase_if(pieces, [](tw::Entity piece) { return piece.has(keys::plot); });
  }
  submit_selection(frame, std::move(pieces));
}

Units Selector::dragged_over(const tw::ViewFrame& frame, const Hud& hud) {
  const tw::Vec2 end = frame.pointer_in_world();
  if (tw::distance(*drag_start_, end) * frame.camera.zoom > 4) {
    return units_in(tw::Rect::from_corners(*drag_start_, end), hud.side);
  }

  const tw::Entity clicked = entity_at(end);
  const bool twice =
      clicked == last_clicked_ && frame.time.real_seconds < last_click_seconds_ + 0.4;
  last_clicked_ = clicked;
  last_click_seconds_ = frame.time.real_seconds;
  if (!belongs_to(clicked, hud.side)) return {};
  if (!twice || clicked.has(keys::plot)) return {clicked};

  Units alike = units_in(frame.camera.visible_area(), hud.side);
  std::erase_if(alike,
                [&](tw::Entity unit) { return unit.read(keys::kind) != clicked.read(keys::kind); });
  return alike;
}

void Selector::read_hot_keys(tw::ViewFrame& frame, const Hud& hud, Viewpoint& viewpoint) {
  const tw::LocalInput& input = frame.input;
  const auto visit = [&](tw::Entity piece) {
    if (!piece) return;
    submit_selection(frame, {piece});
    viewpoint.look_at(piece.position());
  };
  if (input.pressed("select_keep")) visit(next_of(pieces_of(hud.side, Kind::keep), hud));
  if (input.pressed("select_idle_worker")) {
    Units idle = pieces_of(hud.side, Kind::worker);
    std::erase_if(idle,
                  [](tw::Entity unit) { return unit.read(keys::order).stance != Stance::guard; });
    visit(next_of(idle, hud));
  }
  if (input.pressed("select_army")) {
    Units army = tw::query(tags::fighter).entities();
    std::erase_if(army, [&](tw::Entity unit) { return !belongs_to(unit, hud.side); });
    submit_selection(frame, std::move(army));
  }

  constexpr std::array<tw::Name, 5> digits{"key:1", "key:2", "key:3", "key:4", "key:5"};
  for (std::size_t group = 0; group < digits.size(); ++group) {
    if (!input.pressed(digits[group])) continue;
    if (input.held("key:left_ctrl")) groups_[group] = selected(hud);
    submit_selection(frame, groups_[group]);
  }
}

void Selector::draw(const tw::ViewFrame& frame, tw::Canvas& screen) const {
  if (!drag_start_) return;
  const tw::Rect box =
      tw::Rect::from_corners(frame.camera.to_screen(*drag_start_), frame.input.pointer());
  screen.rect(box, {.color = ink::good.with_alpha(0.15F)});
  screen.rect(box, {.color = ink::good, .thickness = 1});
}

}  // namespace skirmish
