#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <tickwork/actions/control.hpp>
#include <tickwork/json/json.hpp>

namespace tw::ui {

/// Numbered as `Control::code` is. A letter is the one that the user's layout puts on the key.
// clang-format off
enum class KeyCode : std::uint16_t {
  none = 0,
  a = 4, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
  digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9, digit_0,
  enter, escape, backspace, tab, space, minus, equals, left_bracket, right_bracket,
  comma = 54, period, slash,
  f1 = 58, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
  insert = 73, home, page_up, del, end, page_down, right, left, down, up,
  menu = 101,
};
// clang-format on

using tw::Modifiers;

struct Shortcut {
  KeyCode key = KeyCode::none;
  Modifiers modifiers;

  bool operator==(const Shortcut&) const = default;
};

/// Reads "Ctrl+Shift+Z", "F5" or "Delete", in either case. Keys are named as in bindings.
[[nodiscard]] Result<Shortcut> parse_shortcut(std::string_view text);

/// What is being dragged. A file from the desktop has the kind "files" and a list of its path.
struct DragData {
  std::string kind;  ///< Says what `value` holds: "asset", "entities".
  Json value;
  std::string label;  ///< Shown beside the pointer, like the icon.
  std::string icon;
};

/// Goes to one widget, and then to each ancestor until one takes it. `enter`, `leave`, `focus`,
/// `blur` and `drag_leave` stay with their widget.
struct Event {
  enum class Kind : std::uint8_t {
    press,  ///< Whoever takes it gets each `move` until the `release`.
    release,
    move,
    wheel,
    enter,
    leave,
    key,  ///< A pad sends arrows, Enter (south), Escape (east) and Tab (shoulders).
    key_up,
    text,
    compose,  ///< An input method's unfinished text. Empty when it ends.
    focus,
    blur,
    drag_over,  ///< Take it to say that a `drop` here would be accepted.
    drag_leave,
    drop,
  };

  Kind kind = Kind::move;
  Vec2 position;  ///< Of the pointer, in the units of `Widget::area`.
  Vec2 motion;    ///< Since the last `move`. For `wheel`, y is the notches, positive upwards.
  MouseCode button = MouseCode::left;
  int clicks = 1;  ///< 2 for a double click.
  KeyCode key = KeyCode::none;
  Modifiers modifiers;
  bool repeat = false;
  bool from_pad = false;
  std::string_view text;
  const DragData* drag = nullptr;
  const DeviceEvent* device = nullptr;  ///< What caused a key or text event.

  [[nodiscard]] bool is_press(MouseCode which = MouseCode::left) const {
    return kind == Kind::press && button == which;
  }
  /// That key went down with exactly those modifiers.
  [[nodiscard]] bool is_key(KeyCode which, Modifiers held = {}) const {
    return kind == Kind::key && key == which && modifiers == held;
  }
  [[nodiscard]] bool is(const Shortcut& shortcut) const {
    return is_key(shortcut.key, shortcut.modifiers);
  }
};

}  // namespace tw::ui
