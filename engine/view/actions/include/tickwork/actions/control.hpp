#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <tickwork/core/result.hpp>
#include <tickwork/math/vec.hpp>

namespace tw {

enum class DeviceKind : std::uint8_t { key, mouse, pad };

enum class MouseCode : std::uint8_t {
  left = 1,
  middle,
  right,
  back,
  forward,
  wheel_up,
  wheel_down
};

/// A pad's buttons come first, in the order of its names, and then its axes from here.
inline constexpr std::uint16_t first_pad_axis = 32;
inline constexpr std::uint16_t pad_stick_axis_count = 4;
inline constexpr std::uint16_t pad_code_count = first_pad_axis + pad_stick_axis_count + 2;
inline constexpr std::uint16_t key_code_count = 256;

/// One key, button or axis. A key's code is its USB usage, so it names a place on the keyboard:
/// "key:w" is the same key whatever the layout prints on it.
struct Control {
  DeviceKind device = DeviceKind::key;
  std::uint16_t code = 0;

  [[nodiscard]] bool is_stick() const {
    return device == DeviceKind::pad && code >= first_pad_axis &&
           code < first_pad_axis + pad_stick_axis_count;
  }
  bool operator==(const Control&) const = default;
};

/// Reads "key:w", "mouse:left" or "pad:south", in either case.
[[nodiscard]] Result<Control> parse_control(std::string_view text);
/// Empty for a control that has no name, and so cannot be bound.
[[nodiscard]] std::string to_string(Control control);
/// For showing to a player: "Left Shift", "Mouse Left".
[[nodiscard]] std::string label_of(Control control);

struct Modifiers {
  bool ctrl = false;
  bool shift = false;
  bool alt = false;
  bool super = false;

  bool operator==(const Modifiers&) const = default;
};

/// Something that a device or the window did.
struct DeviceEvent {
  enum class Kind : std::uint8_t {
    control,
    pointer_moved,
    pointer_left,
    pad_removed,
    quit,
    /// `motion` is in notches, fractions included: y away from the user, x to the right. Whole
    /// notches come as `control` events too.
    scrolled,
    text,            ///< `text` was typed. Only after `Window::start_text_input`.
    composition,     ///< An input method's unfinished `text`, or empty text when it ends.
    file_dropped,    ///< `text` is its path, and `pointer` where it fell.
    window_changed,  ///< It was uncovered, or its size or scale changed: draw it again.
    focus_gained,
    focus_lost,
  };

  Kind kind = Kind::control;
  Control control;
  float value = 0;        ///< 0 or 1; from 0 to 1 for a trigger, and from -1 for a stick.
  bool repeat = false;    ///< The key was down already, and the system is repeating it.
  std::uint32_t pad = 0;  ///< Tells pads apart.
  Vec2 pointer;           ///< In pixels of the window. Mouse buttons and scrolling have it too.
  Vec2 motion;
  Modifiers modifiers;  ///< Of a key or the mouse.
  /// What a key means in a shortcut on the user's layout: 'z' for the Z of Ctrl+Z, wherever that
  /// lies. Lower-case ASCII, or 0.
  char letter = 0;
  int clicks = 0;  ///< 2 for the second press of a double click.
  std::string text;
  int caret_bytes = 0;  ///< Where the caret is in a composition's text.

  /// A control went down, or is pushed well past the middle.
  [[nodiscard]] bool is_push() const { return kind == Kind::control && tw::abs(value) >= 0.6F; }
};

}  // namespace tw
