#pragma once

#include <tickwork/ui/event.hpp>

#include "editing_bench.hpp"

namespace tw::editor::viewport {

/// The left button and the arrow keys: they select, and move, turn and scale what is selected.
class Manipulator {
public:
  explicit Manipulator(EditingBench& bench) : bench_(bench) {}

  /// `pixel` is the pointer's place in the picture. True if the event was its own.
  bool handle(const ui::Event& event, Vec2 pixel);
  /// Ends a drag, and puts back what it moved.
  void cancel();

  /// The handle that is held, or else under the pointer.
  [[nodiscard]] std::optional<GizmoHandle> lit_handle() const {
    return drag_ ? drag_->handle() : hovered_;
  }
  /// Null unless a handle is being dragged.
  [[nodiscard]] const GizmoChange* change() const { return drag_ ? &drag_->change() : nullptr; }
  [[nodiscard]] const std::optional<Rect>& box() const { return box_; }

private:
  void hover(std::optional<Vec2> pixel);
  void start_drag();
  void drag_to(Vec2 pixel, bool inverts_snapping);
  void release(Vec2 pixel);
  void click(Vec2 pixel);
  [[nodiscard]] bool nudge(const ui::Event& event);
  /// From the front, icons first.
  [[nodiscard]] std::vector<std::string> entities_at(Vec2 pixel);

  EditingBench& bench_;
  std::optional<Vec2> pressed_at_;
  bool extends_ = false;  ///< The selection is added to, and not replaced.
  bool has_shift_ = false;
  Vec2 clicked_at_{-infinity, -infinity};
  std::optional<GizmoHandle> hovered_;
  std::optional<GizmoDrag> drag_;
  std::vector<Held> held_;
  std::optional<Rect> box_;
};

}  // namespace tw::editor::viewport
