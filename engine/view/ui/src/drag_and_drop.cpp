#include <tickwork/ui/controls.hpp>

#include "ui_state.hpp"

namespace tw::ui {
namespace {

constexpr float drag_threshold = 5;

bool accepts(const Widget& widget, const DragData& data) {
  return widget.accepts_drop && widget.accepts_drop(data);
}

void leave_drop_target(UiState& state) {
  Widget* former = std::exchange(state.drop_target, {}).get();
  if (former == nullptr) return;
  former->set_mark(Mark::drop_target, false);
  UiState::deliver(*former, state.make_event(Event::Kind::drag_leave));
}

}  // namespace

void UiState::consider_dragging() {
  if (drag_source.get() == nullptr || distance(pointer, press_position) < drag_threshold) return;
  const auto ask = std::exchange(drag_source, {}).get()->on_drag;
  if (auto data = ask ? ask() : std::nullopt) ui.start_drag(std::move(*data));
}

void UiState::update_drop_target(const DragData& data) {
  if (auto* layer = static_cast<PopupLayer*>(drag_layer.get())) {
    layer->options.beside = {pointer.x + 12, pointer.y, 0, 14};
    layer->relayout();
  }
  Event event = make_event(Event::Kind::drag_over);
  event.drag = &data;
  Widget* target = ui.widget_at(pointer);
  for (; target != nullptr; target = target->parent()) {
    if (!target->enabled()) continue;
    if (accepts(*target, data)) {
      target->set_mark(Mark::drop_target, true);
      deliver(*target, event);
      break;
    }
    if (deliver(*target, event)) break;
  }
  if (target != drop_target.get()) leave_drop_target(*this);
  drop_target = WidgetRef(target);
}

bool UiState::finish_drag(const DragData* data) {
  drag.reset();
  if (Widget* layer = std::exchange(drag_layer, {}).get()) layer->remove();
  Widget* target = data != nullptr ? drop_target.get() : nullptr;
  if (target != nullptr && target->on_drop && accepts(*target, *data)) {
    notify(target->on_drop, *data, pointer);
  } else if (target != nullptr) {
    Event event = make_event(Event::Kind::drop);
    event.drag = data;
    deliver(*target, event);
  }
  leave_drop_target(*this);
  return target != nullptr;
}

void Ui::start_drag(DragData data) {
  UiState& state = *state_;
  state.finish_drag(nullptr);
  state.hide_tooltip();
  if (!data.label.empty() || !data.icon.empty()) {
    auto ghost = std::make_unique<Widget>("drag_label");
    if (!data.icon.empty()) ghost->add<Icon>(data.icon);
    if (!data.label.empty()) ghost->add<Label>(data.label);
    auto& layer = everything().add<PopupLayer>(
        std::move(ghost), PopupOptions{.beside = {state.pointer.x, state.pointer.y}});
    layer.node().inert = true;
    state.drag_layer = WidgetRef(&layer);
  }
  state.drag = std::make_shared<const DragData>(std::move(data));
  state.end_capture();
}

const DragData* Ui::dragged() const { return state_->drag.get(); }

bool Ui::drop(const DragData& data, Vec2 position) {
  state_->settle();
  state_->pointer = position;
  state_->update_drop_target(data);
  return state_->finish_drag(&data);
}

}  // namespace tw::ui
