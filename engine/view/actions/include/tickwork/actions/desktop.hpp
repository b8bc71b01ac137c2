#pragma once

#include <cstdint>
#include <string>

// What a user interface asks of the desktop, in a form that needs no window.

namespace tw {

enum class Cursor : std::uint8_t {
  arrow,
  text,
  hand,
  move,
  resize_horizontal,
  resize_vertical,
  crosshair,
  not_allowed,
  busy,
};

/// This one keeps its text to itself. `SystemClipboard` is the desktop's.
class Clipboard {
public:
  virtual ~Clipboard() = default;

  [[nodiscard]] virtual std::string text() const { return text_; }
  virtual void set_text(const std::string& text) { text_ = text; }

private:
  std::string text_;
};

}  // namespace tw
