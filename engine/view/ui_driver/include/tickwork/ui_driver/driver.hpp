#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/ui/ui.hpp>

namespace tw::ui {

/// Works a UI with no window, through the events that devices send, on a clock of its own. Each
/// action ends with a `frame`. Points are in units.
class Driver {
public:
  /// Resizes `ui`, which must outlive the driver, and gives it the desktop fonts.
  explicit Driver(Ui& ui, IVec2 size_units = {1280, 800}, float scale = 1);
  ~Driver();
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;

  /// Updates, and draws if the UI asks to. True if it did.
  bool frame();
  /// Lets time pass. True if anything was drawn.
  bool wait(double seconds);

  /// The topmost widget in sight with that ID, or else that text, or else that tooltip. Null if
  /// there is none.
  [[nodiscard]] Widget* find(std::string_view name);
  /// The middle of what `find` gives. Faults, listing what is in sight, if there is none.
  [[nodiscard]] Vec2 point_of(std::string_view name);
  /// What the widgets in sight say, in the tree's order.
  [[nodiscard]] std::vector<std::string> texts();

  void move_to(Vec2 point);
  void button(bool down, MouseCode which = MouseCode::left);
  void click(Vec2 point, MouseCode which = MouseCode::left);
  void click(std::string_view name, MouseCode which = MouseCode::left);
  void double_click(Vec2 point);
  void drag(Vec2 from, Vec2 to, MouseCode which = MouseCode::left);
  /// Positive is upwards.
  void wheel(Vec2 point, int notches);

  /// Presses and lets go: "Ctrl+Z", "Enter", "Down".
  void press(std::string_view shortcut);
  /// Keeps these down until the next call, for clicks and drags.
  void hold(Modifiers modifiers);
  void type(std::string_view text);
  /// Clicks a text or number field, replaces what it holds, and presses Enter.
  void fill(std::string_view name, std::string_view text);
  /// Pushes and lets go of a pad's button: "south", "dpad_down".
  void pad(std::string_view name);

  /// What the last frame drew.
  [[nodiscard]] Drawing& drawing();
  /// Writes a PNG file. It needs Vulkan: run the program through the build folder's `with-vulkan`.
  [[nodiscard]] Result<> screenshot(std::string_view path);

private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tw::ui
