#pragma once

#include <functional>
#include <memory>
#include <string>

#include <tickwork/actions/control.hpp>
#include <tickwork/canvas/canvas.hpp>

namespace tw {

class Session;

struct DebugSubject {
  const Session& session;
  double real_seconds = 0;
  const std::function<std::string()>& describe_renderer;  ///< May be empty.
  bool& shows_colliders;
};

/// A Dear ImGui window over the game, with frame times, memory and the processes. Only a
/// development player has it. It reads the world, and costs nothing while it is closed.
class DebugOverlay {
public:
  DebugOverlay();
  ~DebugOverlay();
  DebugOverlay(const DebugOverlay&) = delete;
  DebugOverlay& operator=(const DebugOverlay&) = delete;

  void toggle() { open_ = !open_; }
  [[nodiscard]] bool is_open() const { return open_; }
  /// True for a press of the mouse over its window, which the game should not hear of.
  [[nodiscard]] bool handle(const DeviceEvent& event);
  /// `overlay` must cover the whole output.
  void draw(Canvas& overlay, const DebugSubject& subject);

private:
  struct State;

  std::unique_ptr<State> state_;
  bool open_ = false;
};

}  // namespace tw
