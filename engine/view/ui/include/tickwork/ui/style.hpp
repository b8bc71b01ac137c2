#pragma once

#include <cstdint>

#include <tickwork/actions/desktop.hpp>
#include <tickwork/hash/name.hpp>
#include <tickwork/math/color.hpp>
#include <tickwork/math/rect.hpp>

// Lengths are in units. A unit is `Ui::scale` pixels.

namespace tw::ui {

/// How children are placed: across, down, over each other, or across in lines that wrap.
enum class Direction : std::uint8_t { row, column, stack, flow };
enum class Alignment : std::uint8_t { start, center, end, stretch, automatic };
/// Where a child of a stack stands.
// clang-format off
enum class Anchor : std::uint8_t {
  top_left, top, top_right, left, center, right, bottom_left, bottom, bottom_right, fill,
};
// clang-format on

struct Edges {
  float left = 0;
  float top = 0;
  float right = 0;
  float bottom = 0;

  [[nodiscard]] Vec2 size() const { return {left + right, top + bottom}; }
  [[nodiscard]] Rect inside(Rect area) const {
    return {area.x + left, area.y + top, max(area.width - left - right, 0.0F),
            max(area.height - top - bottom, 0.0F)};
  }
  bool operator==(const Edges&) const = default;
};

struct TextLook {
  Color color;
  float size = 13;
  Alignment align = Alignment::start;
  Name font;  ///< "sans", "sans_bold", "mono" or the project's. Otherwise, the pixel font.
  Color outline{0, 0, 0, 0};
  Color shadow{0, 0, 0, 0};

  bool operator==(const TextLook&) const = default;
};

/// What the theme and a widget's own settings come to. `text`, `accent` and `cursor` inherit.
struct Style {
  static constexpr float unbounded = 1e9F;

  Direction direction = Direction::column;
  Alignment align = Alignment::stretch;  ///< Of children, across the direction.
  Alignment align_self = Alignment::automatic;
  Alignment justify = Alignment::start;  ///< Of children, along it. `stretch` spreads them out.
  Anchor anchor = Anchor::fill;
  Cursor cursor = Cursor::arrow;
  float gap = 0;
  float grow = 0;    ///< Its share of the room that those which do not grow leave.
  float shrink = 0;  ///< Above 0, it gives way when there is too little room.
  float width = -1;  ///< Below 0, what its contents need. Like the height.
  float height = -1;
  float min_width = 0;
  float min_height = 0;
  float max_width = unbounded;
  float max_height = unbounded;
  Edges padding;
  Edges margin;

  Color background{0, 0, 0, 0};
  Color border_color{0, 0, 0, 0};
  Color accent;  ///< A slider's fill, a tick, a caret.
  float border = 0;
  float radius = 0;
  float shadow = 0;  ///< How far it spreads.
  float opacity = 1;
  Name sheet;  ///< The project's, drawn over the background with corners of `slice` pixels.
  int frame = 0;
  int slice = 0;
  TextLook text;

  bool operator==(const Style&) const = default;
};

}  // namespace tw::ui
