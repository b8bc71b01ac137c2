#include "navigator.hpp"

#include <tickwork/ui/ui.hpp>

namespace tw::editor::viewport {
namespace {

constexpr float zoom_per_notch = 1.2F;

Vec3 flight_direction(ui::KeyCode key) {
  constexpr std::pair<ui::KeyCode, Vec3> directions[] = {
      {ui::KeyCode::w, {0, 0, -1}}, {ui::KeyCode::s, {0, 0, 1}},  {ui::KeyCode::a, {-1, 0, 0}},
      {ui::KeyCode::d, {1, 0, 0}},  {ui::KeyCode::q, {0, -1, 0}}, {ui::KeyCode::e, {0, 1, 0}}};
  for (const auto& [known, direction] : directions) {
    if (known == key) return direction;
  }
  return {};
}

}  // namespace

bool Navigator::handle(const ui::Event& event, Vec2 pixel) {
  using Kind = ui::Event::Kind;
  Viewpoint& view = bench_.view;
  if (event.kind == Kind::wheel) {
    view.zoom_at(pixel, tw::pow(zoom_per_notch, event.motion.y));
    bench_.changed();
    return true;
  }
  if (!gesture_) {
    last_pixel_ = pixel;
    return event.kind == Kind::press && !bench_.is_dragging && begin(event);
  }
  if (event.kind == Kind::key || event.kind == Kind::key_up) return steer(event);
  if (event.kind == Kind::blur || (event.kind == Kind::release && event.button == button_)) {
    gesture_.reset();
    flying_keys_.clear();
    area_.set_cursor(Cursor::arrow);
  } else if (event.kind == Kind::move) {
    const Vec2 travel = pixel - std::exchange(last_pixel_, pixel);
    if (gesture_ == Gesture::pan) view.pan(travel);
    if (gesture_ == Gesture::orbit) view.orbit(travel);
    if (gesture_ == Gesture::look) view.look(travel);
    bench_.changed();
  }
  return true;
}

bool Navigator::begin(const ui::Event& event) {
  if (event.button == MouseCode::left && !event.modifiers.alt) return false;
  button_ = event.button;
  if (bench_.view.space == Space::two_d || event.modifiers.shift) {
    gesture_ = Gesture::pan;
  } else {
    gesture_ = button_ == MouseCode::right ? Gesture::look : Gesture::orbit;
  }
  area_.set_cursor(Cursor::move);
  return true;
}

bool Navigator::steer(const ui::Event& event) {
  if (gesture_ != Gesture::look || flight_direction(event.key) == Vec3{}) return false;
  if (event.kind == ui::Event::Kind::key) flying_keys_.insert(event.key);
  if (event.kind == ui::Event::Kind::key_up) flying_keys_.erase(event.key);
  fly_soon();
  return true;
}

void Navigator::fly_soon() {
  if (flying_keys_.empty() || std::exchange(is_flight_due_, true)) return;
  ui::Ui& ui = *area_.ui();
  ui.after(1.0 / 120, area_, [this, &ui, since = ui.now_seconds()] {
    is_flight_due_ = false;
    Vec3 direction;
    for (const ui::KeyCode key : flying_keys_) direction += flight_direction(key);
    const float seconds = min(static_cast<float>(ui.now_seconds() - since), 0.1F);
    bench_.view.fly(normalize(direction) * (seconds * (ui.modifiers().shift ? 2.4F : 0.8F)));
    bench_.changed();
    fly_soon();
  });
}

}  // namespace tw::editor::viewport
