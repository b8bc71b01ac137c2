#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/actions/desktop.hpp>
#include <tickwork/core/result.hpp>
#include <tickwork/math/rect.hpp>

namespace tw {

struct WindowOptions {
  std::string title;
  /// The window is the largest whole multiple of this that sits easily on the desktop.
  IVec2 view_size{640, 360};
  std::optional<IVec2> size;  ///< Overrides that.
  bool fullscreen = false;
  /// For a tool: `size` grows with the display's scale and shrinks to fit the desktop, the click
  /// that gives it focus counts, and the screen saver may start.
  bool is_tool = false;
  /// Where it sits: 0 at the desktop's left edge, 1 at its right. It is then at most half as wide.
  std::optional<float> across;
};

/// A resizable window that Vulkan can draw in. Use it on the main thread.
class Window {
public:
  /// Fails with "window.no_display" or "vulkan.missing".
  [[nodiscard]] static Result<Window> open(const WindowOptions& options);

  [[nodiscard]] IVec2 size_pixels() const;
  [[nodiscard]] bool minimised() const;
  /// Of its display. 60 if that is unknown.
  [[nodiscard]] float refresh_rate_hz() const;

  /// Pixels for each unit of a user interface: 2 on most HiDPI displays. TICKWORK_UI_SCALE
  /// overrides it.
  [[nodiscard]] float display_scale() const;

  void set_title(const std::string& title);
  void toggle_fullscreen();
  void show_cursor(bool shown);
  void set_cursor(Cursor cursor);

  /// Keys then give `text` and `composition` events too. An input method puts its list beside
  /// `caret_pixels`. These two and `set_cursor` cost nothing if nothing changes.
  void start_text_input(Rect caret_pixels);
  void stop_text_input();

  /// For `RendererOptions`. The text lasts as long as the window.
  [[nodiscard]] static std::vector<const char*> vulkan_extensions();
  [[nodiscard]] Result<std::uint64_t> make_surface(void* vulkan_instance);

private:
  struct Close {
    void operator()(void* window) const;
  };

  explicit Window(void* window) : window_(window) {}

  std::unique_ptr<void, Close> window_;
  bool cursor_shown_ = true;
  Cursor cursor_ = Cursor::arrow;
  std::optional<Rect> caret_;
};

/// The one that programs share. It works while a window is open.
class SystemClipboard final : public Clipboard {
public:
  [[nodiscard]] std::string text() const override;
  void set_text(const std::string& text) override;
};

/// Where this user's files for a game belong. Makes the folder if it is missing.
[[nodiscard]] Result<std::string> user_folder(std::string_view game_name);

}  // namespace tw
