#include "controls_menu.hpp"

#include <algorithm>

#include "overlay.hpp"

namespace tw::window {
namespace {

constexpr float row_height = 12;
constexpr int menu_layer = 5;

std::string label_of(const Binding& binding, ActionKind kind) {
  std::string label = label_of(binding.control);
  if (binding.half != 0) label += binding.half < 0 ? " -" : " +";
  if (kind == ActionKind::axis) label.insert(0, binding.inverted ? "-  " : "+  ");
  if (binding.player) label += concat({"  (player ", *binding.player + 1, ")"});
  return label;
}

/// Scrolls to keep the chosen row in sight.
void draw_list(Canvas& overlay, Rect area, const std::vector<std::string>& rows, std::size_t chosen,
               Color highlight) {
  const auto room = static_cast<std::size_t>(std::max(to_int(area.height / row_height), 1));
  const std::size_t first = chosen < room ? 0 : chosen - room + 1;
  for (std::size_t row = first; row < std::min(rows.size(), first + room); ++row) {
    const float y = area.y + (static_cast<float>(row - first) * row_height);
    if (row == chosen) {
      overlay.rect({area.x, y, area.width, row_height}, {.color = highlight, .layer = menu_layer});
    }
    overlay.text(rows[row], {area.x + 4, y + 1}, {.layer = menu_layer});
  }
}

}  // namespace

void ControlsMenu::open() {
  open_ = !bindings_.actions().empty();
  focus_ = Focus::actions;
  slot_ = 0;
}

std::vector<std::string> ControlsMenu::slot_labels() const {
  std::vector<std::string> labels;
  for (const Binding& binding : action().bindings) {
    labels.push_back(label_of(binding, action().kind));
  }
  if (action().kind == ActionKind::axis) {
    labels.insert(labels.end(), {"Add one for + …", "Add one for - …"});
  } else {
    labels.emplace_back("Add one…");
  }
  labels.emplace_back("Restore the defaults");
  return labels;
}

void ControlsMenu::handle(const DeviceEvent& event) {
  const std::string control = pushed_control(event);
  if (focus_ == Focus::listening) {
    listen(event);
  } else if (control == "key:up" || control == "pad:dpad_up") {
    move_cursor(-1);
  } else if (control == "key:down" || control == "pad:dpad_down") {
    move_cursor(1);
  } else if (!event.repeat) {
    navigate(control);
  }
}

void ControlsMenu::navigate(std::string_view control) {
  const bool accepts = control == "key:enter" || control == "pad:south";
  const bool cancels = control == "key:escape" || control == "pad:east";
  if (control == "key:f1" || (cancels && focus_ == Focus::actions)) {
    open_ = false;
  } else if (cancels || control == "key:left" || control == "pad:dpad_left") {
    focus_ = Focus::actions;
  } else if (focus_ == Focus::actions) {
    if (accepts || control == "key:right" || control == "pad:dpad_right") focus_ = Focus::slots;
  } else if (accepts) {
    choose_slot();
  } else if (control == "key:delete" || control == "key:backspace" || control == "pad:west") {
    remove_slot();
  }
}

void ControlsMenu::move_cursor(int rows) {
  const bool in_actions = focus_ == Focus::actions;
  const std::size_t count = in_actions ? bindings_.actions().size() : slot_labels().size();
  std::size_t& cursor = in_actions ? action_ : slot_;
  cursor = (cursor + (rows < 0 ? count - 1 : 1)) % count;
  if (in_actions) slot_ = 0;
}

void ControlsMenu::choose_slot() {
  if (slot_ + 1 < slot_labels().size()) {
    focus_ = Focus::listening;
    return;
  }
  bindings_.at(action_).bindings = action().defaults;
  slot_ = 0;
  changed_ = true;
}

void ControlsMenu::remove_slot() {
  std::vector<Binding>& bindings = bindings_.at(action_).bindings;
  if (slot_ >= bindings.size()) return;
  bindings.erase(bindings.begin() + static_cast<std::ptrdiff_t>(slot_));
  changed_ = true;
}

void ControlsMenu::listen(const DeviceEvent& event) {
  if (pushed_control(event) == "key:f1") {
    focus_ = Focus::slots;
    return;
  }
  std::vector<Binding>& bindings = bindings_.at(action_).bindings;
  const bool adds = slot_ >= bindings.size();
  const auto binding = binding_from(
      event, action().kind, adds ? Binding{.inverted = slot_ > bindings.size()} : bindings[slot_]);
  if (!binding) return;
  if (adds) {
    slot_ = bindings.size();
    bindings.emplace_back();
  }
  bindings[slot_] = *binding;
  focus_ = Focus::slots;
  changed_ = true;
}

void ControlsMenu::draw(Canvas& overlay) const {
  if (!open_) return;
  const Rect all = overlay.visible_area();
  const Vec2 size = min(all.size(), Vec2{360, 250});
  const Vec2 corner = to_vec2(floor_to_int((all.size() - size) / 2));
  const Rect panel{corner.x, corner.y, size.x, size.y};
  overlay.rect(all, {.color = {0, 0, 0, 0.5F}, .layer = menu_layer});
  overlay.rect(panel, {.color = panel_color.with_alpha(1), .layer = menu_layer});
  overlay.rect(panel, {.color = track_color, .layer = menu_layer, .thickness = 1});
  overlay.text("Controls", corner + Vec2{14, 8},
               {.size = 16, .color = accent_color, .layer = menu_layer});

  std::vector<std::string> names;
  for (const BoundAction& each : bindings_.actions()) {
    names.push_back(concat({each.name, each.bindings == each.defaults ? "" : " •"}));
    std::ranges::replace(names.back(), '_', ' ');
  }
  std::vector<std::string> slots = slot_labels();
  if (focus_ == Focus::listening) slots[slot_] = "Press the new control…";
  const Color focused = Color::rgb(0x1f6a99);
  const bool in_actions = focus_ == Focus::actions;
  const Rect left{panel.x + 10, panel.y + 34, tw::floor(size.x * 0.38F), size.y - 56};
  const Rect right{left.max().x + 8, left.y, size.x - left.width - 28, left.height};
  draw_list(overlay, left, names, action_, in_actions ? focused : track_color);
  draw_list(overlay, right, slots, slot_, focused.with_alpha(in_actions ? 0 : 1));
  overlay.text(focus_ == Focus::listening
                   ? "F1 cancel"
                   : "Arrows choose   Enter change   Delete remove   F1 close",
               {panel.x + 14, panel.max().y - 17}, {.color = faint_color, .layer = menu_layer});
}

}  // namespace tw::window
