#include "manipulator.hpp"

#include <algorithm>
#include <set>

#include <tickwork/editor_stage/picking.hpp>

namespace tw::editor::viewport {
namespace {

/// A press that strays less than this is a click.
constexpr float drag_threshold = 4;

Vec2 arrow_direction(ui::KeyCode key) {
  const auto is = [&](ui::KeyCode code) { return key == code ? 1.0F : 0.0F; };
  return {is(ui::KeyCode::right) - is(ui::KeyCode::left),
          is(ui::KeyCode::down) - is(ui::KeyCode::up)};
}

/// The ground's axis that lies most along `direction`.
Vec3 nearest_ground_axis(Vec3 direction) {
  return tw::abs(direction.x) > tw::abs(direction.z) ? Vec3{sign(direction.x), 0, 0}
                                                     : Vec3{0, 0, sign(direction.z)};
}

}  // namespace

bool Manipulator::handle(const ui::Event& event, Vec2 pixel) {
  using Kind = ui::Event::Kind;
  if (event.is_press()) {
    hover(pixel);
    pressed_at_ = pixel;
    has_shift_ = event.modifiers.shift;
    extends_ = has_shift_ || event.modifiers.ctrl;
    return true;
  }
  if (!pressed_at_) {
    if (event.kind == Kind::move) hover(pixel);
    if (event.kind == Kind::leave) hover(std::nullopt);
    if (!event.is_key(ui::KeyCode::escape)) return event.kind == Kind::key && nudge(event);
    bench_.editor.select({});
    return true;
  }
  if (event.kind == Kind::move) drag_to(pixel, event.modifiers.ctrl);
  if (event.kind == Kind::release && event.button == MouseCode::left) release(pixel);
  if (event.kind == Kind::blur || event.is_press(MouseCode::right) ||
      (event.kind == Kind::key && event.key == ui::KeyCode::escape))
    cancel();
  // No shortcut may change the tool or the document under a drag.
  return true;
}

void Manipulator::hover(std::optional<Vec2> pixel) {
  const std::optional<Gizmo> gizmo = pixel ? bench_.gizmo() : std::nullopt;
  const std::optional<GizmoHandle> handle =
      gizmo ? gizmo->handle_at(bench_.view, *pixel) : std::nullopt;
  if (std::exchange(hovered_, handle) != handle) bench_.changed();
}

std::vector<std::string> Manipulator::entities_at(Vec2 pixel) {
  std::vector<std::string> ids;
  if (bench_.settings.icons) ids = pick_icons(bench_.stage(), bench_.view, pixel);
  for (std::string& id : pick(bench_.shown_stage(), bench_.view, pixel)) {
    if (std::ranges::count(ids, id) == 0) ids.push_back(std::move(id));
  }
  return ids;
}

void Manipulator::start_drag() {
  std::optional<Gizmo> gizmo = bench_.gizmo();
  std::optional<GizmoHandle> handle = hovered_;
  if (gizmo && !handle && !has_shift_) {
    // What is selected can be pulled by its body: across the view in 2D, and over the ground in 3D.
    const std::vector<std::string> under = entities_at(*pressed_at_);
    if (!under.empty() &&
        std::ranges::count(bench_.editor.selection().entities, under.front()) != 0) {
      gizmo = Gizmo{.origin = gizmo->origin};
      handle = bench_.view.space == Space::two_d ? GizmoHandle::center : GizmoHandle::across_y;
    }
  }
  bench_.is_dragging = true;
  if (!gizmo || !handle) {
    box_.emplace();
    return;
  }
  held_ = bench_.movable();
  drag_.emplace(*gizmo, *handle, bench_.view, *pressed_at_);
}

void Manipulator::drag_to(Vec2 pixel, bool inverts_snapping) {
  if (!bench_.is_dragging) {
    if (tw::distance(pixel, *pressed_at_) < drag_threshold * bench_.view.ui_scale) return;
    start_drag();
  }
  if (drag_) {
    bench_.preview(held_,
                   drag_->move_to(bench_.view, pixel, bench_.steps_in_force(inverts_snapping)));
  } else {
    box_ = Rect::from_corners(*pressed_at_, pixel);
    bench_.changed();
  }
}

void Manipulator::release(Vec2 pixel) {
  pressed_at_.reset();
  bench_.is_dragging = false;
  if (drag_) {
    bench_.commit(held_, drag_->change());
  } else if (box_) {
    std::vector<std::string> ids =
        extends_ ? bench_.editor.selection().entities : std::vector<std::string>();
    const std::set<std::string> kept(ids.begin(), ids.end());
    for (std::string& id : pick_inside(bench_.stage(), bench_.view, *box_)) {
      if (!kept.contains(id)) ids.push_back(std::move(id));
    }
    bench_.editor.select(std::move(ids));
  } else if (!hovered_ || hovered_ == GizmoHandle::center || extends_) {
    click(pixel);
  }
  drag_.reset();
  box_.reset();
  bench_.changed();
}

void Manipulator::click(Vec2 pixel) {
  const std::vector<std::string> under = entities_at(pixel);
  std::vector<std::string> ids = bench_.editor.selection().entities;
  if (extends_) {
    if (!under.empty() && std::erase(ids, under.front()) == 0) ids.push_back(under.front());
  } else if (under.empty()) {
    ids.clear();
  } else {
    // Clicking again on the same spot reaches what lies behind.
    const bool is_again = ids.size() == 1 && tw::distance(pixel, clicked_at_) < drag_threshold;
    auto next = is_again ? std::ranges::find(under, ids.front()) : under.end();
    if (next != under.end()) ++next;
    ids = {next != under.end() ? *next : under.front()};
  }
  clicked_at_ = pixel;
  bench_.editor.select(std::move(ids));
}

void Manipulator::cancel() {
  pressed_at_.reset();
  box_.reset();
  bench_.is_dragging = false;
  if (std::exchange(drag_, std::nullopt)) bench_.cancel(held_);
  bench_.changed();
}

bool Manipulator::nudge(const ui::Event& event) {
  const Vec2 way = arrow_direction(event.key);
  if (way == Vec2{} || event.modifiers.ctrl || event.modifiers.alt) return false;
  const std::vector<Held> held = bench_.movable();
  if (held.empty()) return false;
  const bool is_flat = bench_.view.space == Space::two_d;
  const float fine = is_flat ? 1 : 0.1F;
  const float step =
      bench_.settings.snaps != event.modifiers.shift ? bench_.steps().distance : fine;
  const Vec3 direction =
      is_flat
          ? Vec3{way.x, way.y, 0}
          : nearest_ground_axis(Quat::around({0, 1, 0}, bench_.view.yaw) * Vec3{way.x, 0, way.y});
  bench_.commit(held, {.offset = direction * step});
  return true;
}

}  // namespace tw::editor::viewport
