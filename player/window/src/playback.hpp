#pragma once

#include <functional>
#include <memory>
#include <span>

#if TICKWORK_DEVELOPMENT
#include <tickwork/debug_overlay/debug_overlay.hpp>
#endif

#include "controls_menu.hpp"
#include "overlay.hpp"
#include "time_driver.hpp"
#include "user_files.hpp"

namespace tw::window {

/// What a playback needs of the window that it is in.
struct Host {
  Clock clock;
  std::function<void()> toggle_fullscreen;
  /// Gives the bytes of a PNG file.
  std::function<Result<std::string>(const Drawing&)> photograph;
  Clipboard* clipboard = nullptr;
  std::string language;  ///< The system's, unless --language says otherwise.
  /// A few lines for the debug overlay.
  std::function<std::string()> describe_renderer;
  /// For a debugger.
  std::function<Result<ImageAsset>(const Drawing&)> capture;
};

/// All that happens in a window, from events to a drawing. It touches no device and no GPU.
class Playback {
public:
  /// The references must outlive it.
  Playback(const Play& play, Bindings& bindings, UserFiles& user_files, Host host, GameViews views);

  /// Takes a frame's events, and runs the ticks that are due after `seconds` more. While nobody can
  /// see the window, a game that someone is playing waits for them.
  [[nodiscard]] Result<> advance(std::span<const DeviceEvent> events, double seconds, bool visible);
  /// The frame, with the player's own bars and menus. Good until the next call.
  [[nodiscard]] const Drawing& draw(IVec2 output_size);
  /// The world's own tick, with nothing over it.
  [[nodiscard]] const Drawing& draw_still(IVec2 output_size);

  [[nodiscard]] Soundscape& sound() { return stage_.sound(); }
  [[nodiscard]] bool finished() const { return quit_ || driver_->finished(); }
  /// A debugger is waiting for the next `draw`, even if the window is out of sight.
  [[nodiscard]] bool wants_picture() const;
  [[nodiscard]] bool show_cursor() const;
  [[nodiscard]] std::optional<Rect> text_caret() const { return stage_.text_caret(); }
  [[nodiscard]] std::string_view notice() const { return notice_.text(); }

private:
  void route(const DeviceEvent& event);
  [[nodiscard]] bool handle_shortcut(const DeviceEvent& event);
  void serve(PlayerRequest request);
  void quick_save();
  void quick_load();
  void save_photograph();
  void tell(const Result<>& outcome, std::string success);

  const Play& play_;
  Bindings& bindings_;
  UserFiles& user_files_;
  Host host_;
  InputMapper input_;
  Stage stage_;
  std::unique_ptr<TimeDriver> driver_;
  ControlsMenu menu_;
  Notice notice_;
#if TICKWORK_DEVELOPMENT
  DebugOverlay debug_overlay_;
#endif
  ViewTime time_;
  float rewind_strength_ = 0;
  bool wants_photograph_ = false;
  bool quit_ = false;
};

}  // namespace tw::window
