#pragma once

#include <tickwork/editor_play/debugger.hpp>
#include <tickwork/ui/painter.hpp>
#include <tickwork/ui/widget.hpp>

namespace tw::editor {

/// The ruler of ticks, with a head to drag either way.
class Track final : public ui::Widget {
public:
  explicit Track(Debugger& debugger);

  bool handle(const ui::Event& event) override;
  void paint(ui::Painter& painter) override;

private:
  /// A tick at which something is to be seen.
  struct Flag {
    std::int64_t tick = 0;
    std::string_view icon;
    std::string_view color;
  };

  [[nodiscard]] std::vector<Flag> flags() const;
  [[nodiscard]] Rect groove() const;
  [[nodiscard]] float x_of(std::int64_t tick) const;
  [[nodiscard]] std::int64_t tick_at(float x) const;
  [[nodiscard]] bool handle_key(const ui::Event& event);
  void paint_ruler(ui::Painter& painter, std::span<const Flag> flags) const;
  void paint_flag(ui::Painter& painter, const Flag& flag) const;

  Debugger& debugger_;
  bool is_dragged_ = false;
};

}  // namespace tw::editor
