#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/result.hpp>
#include <tickwork/math/vec.hpp>

namespace tw {

struct WindowOptions {
  std::string title;
  /// The window is the largest whole multiple of this that sits easily on the desktop.
  IVec2 view_size{640, 360};
  std::optional<IVec2> size;  ///< Overrides that.
  bool fullscreen = false;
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

  void toggle_fullscreen();
  void show_cursor(bool shown);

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
};

/// Where this user's files for a game belong. Makes the folder if it is missing.
[[nodiscard]] Result<std::string> user_folder(std::string_view game_name);

}  // namespace tw
