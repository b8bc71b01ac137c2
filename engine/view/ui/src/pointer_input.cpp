#include <typeinfo>

#include <tickwork/ui/controls.hpp>
#include <tickwork/ui/layout_view.hpp>

#include "ui_state.hpp"

namespace tw::ui {
namespace {

constexpr double tooltip_delay_seconds = 0.5;

struct PointerHit {
  Widget* widget = nullptr;
  bool solid = false;  ///< It or one of the ancestors that were searched.
};

PointerHit hit_test(Widget& widget, Vec2 point) {
  if (!widget.visible() || widget.node().inert || !widget.area().contains(point)) return {};
  Widget* topmost = nullptr;
  const auto children = widget.children();
  for (std::size_t index = children.size(); index-- > 0;) {
    const PointerHit hit = hit_test(*children[index], point);
    if (hit.solid) return hit;
    if (topmost == nullptr) topmost = hit.widget;
  }
  const bool solid = is_solid(widget);
  if (topmost == nullptr && (solid || typeid(widget) != typeid(PopupLayer))) topmost = &widget;
  return {topmost, solid};
}

template <class... Kinds>
bool is_exactly_one_of(const Widget& widget) {
  return ((typeid(widget) == typeid(Kinds)) || ...);
}

/// The nearest with a tooltip, or else the widget itself if it is a label that is cut off.
Widget* tooltip_owner(Widget* widget) {
  for (Widget* each = widget; each != nullptr; each = each->parent()) {
    if (!each->tooltip().empty()) return each;
  }
  if (dynamic_cast<Label*>(widget) == nullptr) return nullptr;
  const float room = widget->content_area().width + 1;
  return widget->measure_content(room).x > room + 1 ? widget : nullptr;
}

void focus_for_click(UiState& state, Widget* target) {
  Widget* taker = target;
  while (taker != nullptr && !(taker->focusable() && taker->enabled())) taker = taker->parent();
  if (taker != nullptr && taker->node().focuses_on_click) {
    state.change_focus(taker);
    state.to_reveal = {};  // Nothing should slide away from under the pointer.
    return;
  }
  // What was typed is committed before the click acts on it.
  const bool typing = state.focused != nullptr && state.focused->node().wants_text;
  if (typing && (state.layers.empty() || state.layers.back()->options.takes_focus ||
                 !state.layers.back()->contains(target))) {
    state.change_focus(nullptr);
  }
}

}  // namespace

bool is_solid(const Widget& widget) {
  return widget.style().background.a > 0 || !widget.style().sheet.empty() || widget.focusable() ||
         widget.on_event || widget.on_paint || widget.on_drag || widget.accepts_drop ||
         widget.on_context_menu || !widget.tooltip().empty() ||
         !(is_exactly_one_of<Widget, Row, Column, Stack, Spacer, Label, Icon, Image, ProgressBar,
                             PopupLayer>(widget) ||
           dynamic_cast<const LayoutView*>(&widget) != nullptr);
}

Widget* Ui::widget_at(Vec2 position) { return hit_test(*state_->everything, position).widget; }

bool Ui::wants_pointer() const {
  return state_->captor != nullptr || state_->drag != nullptr ||
         (state_->pointer_inside && hit_test(*state_->everything, state_->pointer).solid);
}

void UiState::update_hover() {
  if (captor != nullptr) return;
  const WidgetRef target(pointer_inside && drag == nullptr ? ui.widget_at(pointer) : nullptr);
  Widget* const before = hovered;
  if (before == target.get()) return;
  hovered = target.get();
  if (tooltip_owner(before) != tooltip_owner(hovered)) {
    hide_tooltip();
    if (tooltip_owner(hovered) != nullptr)
      tooltip_due_seconds = now_seconds + tooltip_delay_seconds;
  }

  // All the marks first, because a handler may change the tree.
  std::vector<std::pair<WidgetRef, Event::Kind>> crossings;
  for (Widget* each = before; each != nullptr && !each->contains(hovered); each = each->parent()) {
    each->set_mark(Mark::hover, false);
    crossings.emplace_back(WidgetRef(each), Event::Kind::leave);
  }
  for (Widget* each = hovered; each != nullptr && !each->contains(before); each = each->parent()) {
    if (!each->enabled()) continue;
    each->set_mark(Mark::hover, true);
    crossings.emplace_back(WidgetRef(each), Event::Kind::enter);
  }
  for (const auto& [widget, kind] : crossings) {
    if (widget.get() != nullptr) deliver(*widget.get(), make_event(kind));
  }
}

bool UiState::move_pointer(Vec2 position) {
  const Vec2 motion = position - std::exchange(pointer, position);
  if (std::exchange(pointer_inside, true) && motion == Vec2{}) return ui.wants_pointer();
  consider_dragging();
  update_hover();
  if (const auto data = drag) {
    update_drop_target(*data);
    return true;
  }
  Event event = make_event(Event::Kind::move);
  event.motion = motion;
  event.button = captured_button;
  if (captor != nullptr) {
    deliver(*captor, event);
  } else {
    bubble(hovered, event);
  }
  return ui.wants_pointer();
}

bool UiState::press_button(MouseCode button, int clicks) {
  if (drag != nullptr) return true;
  Event event = make_event(Event::Kind::press);
  event.button = button;
  event.clicks = clicks;
  if (captor != nullptr) {
    deliver(*captor, event);
    return true;
  }
  navigating = false;
  hide_tooltip();
  if (dismiss_popups_outside(ui.widget_at(pointer))) return true;
  focus_for_click(*this, ui.widget_at(pointer));
  settle();

  const PointerHit hit = hit_test(*everything, pointer);
  const WidgetRef target(hit.widget);
  const std::size_t popups_before = layers.size();
  Widget* taker = bubble(hit.widget, event);
  // A popup that opens on a press must be able to follow the pointer at once.
  if (taker != nullptr && taker->ui() != nullptr && layers.size() <= popups_before) {
    captor = taker;
    captured_button = button;
    taker->set_mark(Mark::pressed, true);
  }

  // What drags for itself, such as a slider, keeps the gesture from its ancestors.
  const bool yields = captor == nullptr || dynamic_cast<Button*>(captor) != nullptr;
  Widget* source = button == MouseCode::left ? target.get() : nullptr;
  while (source != nullptr && !(source->on_drag && source->enabled())) {
    source = source == captor && !yields ? nullptr : source->parent();
  }
  drag_source = WidgetRef(source);
  press_position = pointer;
  return taker != nullptr || hit.solid;
}

void UiState::end_capture() {
  drag_source = {};
  Widget* former = std::exchange(captor, nullptr);
  if (former == nullptr) return;
  former->set_mark(Mark::pressed, false);
  Event event = make_event(Event::Kind::release);
  event.button = captured_button;
  deliver(*former, event);
}

bool UiState::release_button(MouseCode button) {
  const bool held = captor != nullptr || drag != nullptr;
  if (const auto data = drag; data != nullptr && button == MouseCode::left) {
    finish_drag(data.get());
  } else if (captor == nullptr || button == captured_button) {
    end_capture();
  } else {
    Event event = make_event(Event::Kind::release);
    event.button = button;
    deliver(*captor, event);
  }
  update_hover();
  return held;
}

void UiState::hide_tooltip() {
  tooltip_due_seconds.reset();
  if (Widget* layer = std::exchange(tooltip_layer, {}).get()) layer->remove();
}

void UiState::show_tooltip() {
  hide_tooltip();
  const Widget* owner = tooltip_owner(hovered);
  if (owner == nullptr || captor != nullptr) return;
  auto box = std::make_unique<Widget>("tooltip");
  box->add<Label>(owner->tooltip().empty() ? owner->text() : owner->tooltip()).set_wraps(true);
  auto& layer = everything->add<PopupLayer>(
      std::move(box), PopupOptions{.beside = {pointer.x, pointer.y - 8, 0, 28}});
  layer.node().inert = true;
  tooltip_layer = WidgetRef(&layer);
}

}  // namespace tw::ui
