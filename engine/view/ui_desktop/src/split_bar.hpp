#pragma once

#include <functional>

#include <tickwork/ui/widget.hpp>

namespace tw::ui {

/// The bar between two panes.
class SplitBar : public Widget {
public:
  struct Panes {
    Rect first;
    Rect second;
  };

  explicit SplitBar(Direction direction);

  /// Stands in `room`, and gives what is left on each side.
  Panes divide(Rect room, float share);
  bool handle(const Event& event) override;

  std::function<void(float share)> on_slide;
  std::function<void()> on_let_go;  ///< Only if it has moved.

private:
  [[nodiscard]] float along(Vec2 vector) const { return across_ ? vector.x : vector.y; }
  [[nodiscard]] float shared_length() const;
  [[nodiscard]] float first_length(float wanted) const;

  bool across_;
  Rect room_;
  float grip_ = 0;
  bool moved_ = false;
};

}  // namespace tw::ui
