#include "layer_grid.hpp"

#include <tickwork/core/text.hpp>
#include <tickwork/ui/painter.hpp>

namespace tw::editor {
namespace {

constexpr int layer_count = 32;
constexpr int layers_in_line = 16;

}  // namespace

LayerGrid::LayerGrid() : Widget("layer_grid") {
  set_focusable(true).set_cursor(Cursor::hand).set_height(24);
}

void LayerGrid::show(std::uint32_t layers, std::uint32_t mixed) {
  if (layers != layers_ || mixed != mixed_) redraw();
  layers_ = layers;
  mixed_ = mixed;
}

Rect LayerGrid::cell(int layer) const {
  const Rect whole = area();
  const Vec2 size{whole.width / layers_in_line, whole.height / 2};
  return {whole.x + (size.x * static_cast<float>(layer % layers_in_line)),
          whole.y + (layer < layers_in_line ? 0 : size.y), size.x, size.y};
}

void LayerGrid::point_at(int layer) {
  current_ = (layer + layer_count) % layer_count;
  set_tooltip(concat({"Bit ", current_, ", which is ", 1U << current_}));
  redraw();
}

void LayerGrid::switch_current() {
  const std::uint32_t bit = 1U << current_;
  on_switch(bit, (layers_ & ~mixed_ & bit) == 0);
}

bool LayerGrid::handle(const ui::Event& event) {
  if (event.is_press() || event.kind == ui::Event::Kind::move) {
    for (int layer = 0; layer < layer_count; ++layer) {
      if (layer != current_ && cell(layer).contains(event.position)) point_at(layer);
    }
  }
  if (event.is_press() || event.is_key(ui::KeyCode::space)) {
    switch_current();
  } else if (event.is_key(ui::KeyCode::left) || event.is_key(ui::KeyCode::right)) {
    point_at(current_ + (event.key == ui::KeyCode::left ? -1 : 1));
  } else {
    return false;
  }
  return true;
}

void LayerGrid::paint(ui::Painter& painter) {
  for (int layer = 0; layer < layer_count; ++layer) {
    const std::uint32_t bit = 1U << layer;
    const char* const color = (mixed_ & bit) != 0    ? "faint"
                              : (layers_ & bit) != 0 ? "accent"
                                                     : "track";
    painter.fill(cell(layer).grown(-1), painter.color(color), 2);
  }
  if (has_mark(ui::Mark::focus_visible) || has_mark(ui::Mark::hover))
    painter.outline(cell(current_), painter.color("text"), 1, 2);
}

}  // namespace tw::editor
