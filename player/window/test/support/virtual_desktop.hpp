#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "child_process.hpp"

namespace tw {

/// An X server of the test's own, with no window manager, and one window on it.
class VirtualDesktop {
public:
  explicit VirtualDesktop(std::string folder);
  ~VirtualDesktop();
  VirtualDesktop(const VirtualDesktop&) = delete;
  VirtualDesktop& operator=(const VirtualDesktop&) = delete;

  /// "DISPLAY=:5". Empty if Xvfb or xdotool is not installed.
  [[nodiscard]] const std::string& display_setting() const { return display_setting_; }

  /// Gives the focus to the window of this title, if it is on show.
  [[nodiscard]] bool focus(const std::string& title);
  /// "WINDOW" among the words stands for that window.
  void xdotool(std::vector<std::string> words);
  /// One row of the window's pixels, as 0xrrggbb. Empty if there is no such row on show.
  [[nodiscard]] std::vector<std::uint32_t> row(int y);
  /// As a window manager does when its close button is clicked.
  void ask_to_close();

private:
  std::string folder_;
  ChildProcess server_;
  std::string display_setting_;
  void* display_ = nullptr;
  std::uint64_t window_ = 0;
};

}  // namespace tw
