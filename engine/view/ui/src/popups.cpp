#include <algorithm>

#include "ui_state.hpp"

namespace tw::ui {
namespace {

using PopupSide = PopupOptions::Side;

/// After `start + length` if that fits, or else before `start` if that does.
float after_or_before(float start, float length, float size, float room) {
  return start + length + size > room && start - size >= 0 ? start - size : start + length;
}

/// Whether it hangs from something, as a menu does, and so goes when that goes.
bool hangs(const PopupLayer& layer) {
  const PopupOptions& options = layer.options;
  return !options.modal && (options.side == PopupSide::below || options.side == PopupSide::right);
}

}  // namespace

PopupLayer::PopupLayer(std::unique_ptr<Widget> held, PopupOptions wanted)
    : Widget("layer"), options(std::move(wanted)) {
  set_class("modal", options.modal);
  if (options.modal) on_event = [](const Event& event) { return event.kind == Event::Kind::press; };
  adopt(std::move(held));
}

void PopupLayer::arrange_content(Rect room) {
  if (content() == nullptr) return;
  const Vec2 size = min(content()->measure(room.width), room.size());
  const Vec2 spare = room.size() - size;
  const Rect beside = options.beside;
  Vec2 corner = room.min() + spare;
  if (options.side == PopupSide::below) {
    corner = {beside.x, after_or_before(beside.y, beside.height, size.y, room.max().y)};
  } else if (options.side == PopupSide::right) {
    corner = {after_or_before(beside.x, beside.width, size.x, room.max().x), beside.y};
  } else if (options.side == PopupSide::center) {
    corner = room.min() + (spare * Vec2{0.5F, 0.42F});
  } else if (options.side == PopupSide::top) {
    corner = room.min() + Vec2{spare.x / 2, room.height / 10};
  } else {
    corner -= Vec2{content()->style().margin.right, content()->style().margin.bottom};
  }
  corner = clamp(corner, room.min(), room.min() + spare);
  content()->place({corner.x, corner.y, size.x, size.y});
}

void UiState::close_layer(PopupLayer& layer) {
  const auto is_open = [&] { return std::ranges::find(layers, &layer) != layers.end(); };
  while (is_open() && layers.back() != &layer) {
    const auto above = std::ranges::find(layers, &layer) + 1;
    const auto hanging = std::find_if(above, layers.end(), [](auto* each) { return hangs(*each); });
    if (hanging == layers.end() || !layer.options.takes_focus) break;
    close_layer(**hanging);
  }
  if (!is_open()) return;
  std::erase(layers, &layer);
  const bool had_focus =
      layer.contains(focused) || (focused == nullptr && layer.options.takes_focus);
  layer.remove();
  if (had_focus) {
    change_focus(layer.focus_before.get());
    to_reveal = {};
  }
  notify(layer.options.on_close);
}

bool UiState::dismiss_popups_outside(const Widget* target) {
  const std::vector<PopupLayer*> open = layers;
  bool on_opener = false;
  for (std::size_t index = open.size(); index-- > 0;) {
    PopupLayer& layer = *open[index];
    if (layer.options.modal) break;
    if (layer.contains(target)) return false;
    if (!layer.options.dismissable) continue;
    on_opener = layer.options.takes_focus && layer.options.beside.contains(pointer);
    // What was typed in it is committed before it goes.
    if (layer.contains(focused)) change_focus(nullptr);
    close_layer(layer);
  }
  return on_opener;
}

void UiState::tidy_popups() {
  for (std::size_t index = layers.size(); index-- > 0;) {
    if (index >= layers.size()) continue;
    PopupLayer& layer = *layers[index];
    if (layer.content() == nullptr) {
      close_layer(layer);
    } else if (std::exchange(layer.needs_focus, false) && !layer.contains(focused) &&
               &focus_scope() == layer.content()) {
      step_focus(false);
    }
  }
}

Widget& Ui::open_popup(std::unique_ptr<Widget> content, PopupOptions options) {
  UiState& state = *state_;
  state.hide_tooltip();
  Widget& shown = *content;
  auto layer = std::make_unique<PopupLayer>(std::move(content), std::move(options));
  layer->focus_before = WidgetRef(state.focused);
  layer->needs_focus = layer->options.takes_focus;
  if (layer->needs_focus) state.change_focus(nullptr);
  state.layers.push_back(layer.get());
  everything().adopt(std::move(layer));
  return shown;
}

void Ui::close_popup(const Widget& inside) {
  const auto found =
      std::ranges::find_if(state_->layers, [&](auto* layer) { return layer->contains(&inside); });
  if (found != state_->layers.end()) state_->close_layer(**found);
}

std::vector<Widget*> Ui::popups() const {
  std::vector<Widget*> contents;
  for (const PopupLayer* layer : state_->layers) {
    if (layer->content() != nullptr) contents.push_back(layer->content());
  }
  return contents;
}

}  // namespace tw::ui
