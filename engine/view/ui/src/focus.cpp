#include <algorithm>

#include <tickwork/core/fault.hpp>

#include "ui_state.hpp"

namespace tw::ui {
namespace {

void collect_focusable(Widget& widget, std::vector<Widget*>& found) {
  if (!widget.visible() || widget.has_mark(Mark::disabled)) return;
  if (widget.focusable()) found.push_back(&widget);
  for (const auto& child : widget.children()) collect_focusable(*child, found);
}

std::vector<Widget*> focusable_in(Widget& scope) {
  std::vector<Widget*> found;
  collect_focusable(scope, found);
  return found;
}

/// How far `to` is in a direction, with being off to the side counting for more. Nothing if it
/// does not lie that way.
std::optional<float> steering_cost(Rect from, Rect to, Vec2 direction) {
  const Vec2 offset = to.center() - from.center();
  const Vec2 gaps = abs(offset) - ((from.size() + to.size()) / 2);
  const Vec2 along = abs(direction);
  const Vec2 aside{along.y, along.x};
  if (dot(offset, direction) <= 0 || dot(gaps, along) < -2) return std::nullopt;
  return dot(gaps, along) + (4 * max(dot(gaps, aside) + 1, 0.0F)) + (dot(abs(offset), aside) / 100);
}

void mark_focus(Widget* widget, bool present, bool visibly) {
  if (widget == nullptr) return;
  widget->set_mark(Mark::focus, present).set_mark(Mark::focus_visible, visibly);
  for (; widget != nullptr; widget = widget->parent())
    widget->set_mark(Mark::focus_within, present);
}

}  // namespace

Widget& UiState::focus_scope() {
  for (std::size_t index = layers.size(); index-- > 0;) {
    const PopupLayer& layer = *layers[index];
    const bool holds = layer.options.takes_focus || layer.options.modal || layer.contains(focused);
    if (holds && layer.content() != nullptr) return *layer.content();
  }
  return *root;
}

void UiState::change_focus(Widget* widget, KeyCode by_key) {
  const WidgetRef wanted(widget);
  if (Widget* former = focused; former != nullptr && former != widget) {
    focused = nullptr;
    mark_focus(former, false, false);
    deliver(*former, make_event(Event::Kind::blur));
    // A commit may have moved the focus itself, or removed the widget that was to have it.
    if (focused != nullptr) return;
  }
  widget = wanted.get();
  mark_focus(widget, true, navigating);
  if (std::exchange(focused, widget) != widget) {
    to_reveal = wanted;
    caret = widget->area();
    Event event = make_event(Event::Kind::focus);
    event.key = by_key;
    deliver(*widget, event);
  }
  if (focused != nullptr) tell_host();
}

bool UiState::step_focus(bool backwards) {
  const std::vector<Widget*> order = focusable_in(focus_scope());
  if (order.empty()) return false;
  const auto at = static_cast<std::size_t>(std::ranges::find(order, focused) - order.begin());
  const std::size_t after = at + 1 < order.size() ? at + 1 : 0;
  const std::size_t before = (at == 0 ? order.size() : at) - 1;
  change_focus(order[backwards ? before : after], KeyCode::tab);
  return true;
}

bool UiState::steer_focus(KeyCode arrow) {
  Widget& scope = focus_scope();
  const std::vector<Widget*> candidates = focusable_in(scope);
  if (candidates.empty()) return false;
  if (!scope.contains(focused)) {
    change_focus(candidates.front(), arrow);
    return true;
  }
  constexpr std::array<Vec2, 4> directions{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
  const Vec2 direction = directions[static_cast<int>(arrow) - static_cast<int>(KeyCode::right)];
  // What is scrolled out of sight beside the focus comes before what merely lies nearer.
  Widget* best = nullptr;
  for (Widget* within = focused->parent(); within != nullptr && best == nullptr;
       within = within->parent()) {
    if (!within->node().clips && within->parent() != nullptr) continue;
    float least = infinity;
    for (Widget* candidate : candidates) {
      const auto cost = steering_cost(focused->area(), candidate->area(), direction);
      if (!cost || *cost >= least || !within->contains(candidate)) continue;
      least = *cost;
      best = candidate;
    }
  }
  change_focus(best != nullptr ? best : focused, arrow);
  return true;
}

Widget* Ui::focused() const { return state_->focused; }

void Ui::set_focus(Widget* widget) {
  TW_ASSERT(widget == nullptr || widget->ui() == this, "the widget to focus is not in this UI");
  state_->change_focus(widget);
}

void Ui::move_focus(bool backwards) { state_->step_focus(backwards); }

}  // namespace tw::ui
