#pragma once

#include <cstdint>
#include <functional>

#include <tickwork/ui/widget.hpp>

namespace tw::editor {

/// A mask of 32 layers, as two lines of cells. A click switches one, and so do the arrows and
/// Space.
class LayerGrid final : public ui::Widget {
public:
  LayerGrid();

  /// Those in `mixed` are on for only some of the selection.
  void show(std::uint32_t layers, std::uint32_t mixed);

  bool handle(const ui::Event& event) override;
  void paint(ui::Painter& painter) override;

  std::function<void(std::uint32_t layer_bit, bool is_on)> on_switch;

private:
  [[nodiscard]] Rect cell(int layer) const;
  void point_at(int layer);
  void switch_current();

  std::uint32_t layers_ = 0;
  std::uint32_t mixed_ = 0;
  int current_ = 0;
};

}  // namespace tw::editor
