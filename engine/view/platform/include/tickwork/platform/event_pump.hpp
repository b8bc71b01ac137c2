#pragma once

#include <optional>
#include <span>
#include <vector>

#include <tickwork/actions/control.hpp>

namespace tw {

/// Hears the keyboard, the mouse and every pad, including those plugged in later. Keep one at a
/// time, on the main thread. If pads cannot be used on this machine, it warns and goes on.
class EventPump {
public:
  EventPump();
  ~EventPump();
  EventPump(const EventPump&) = delete;
  EventPump& operator=(const EventPump&) = delete;

  /// All that has happened since the last call, in order. Good until the next.
  [[nodiscard]] std::span<const DeviceEvent> poll();
  /// The same, but first sleeps until something happens, `wake` is called or the time is up.
  [[nodiscard]] std::span<const DeviceEvent> wait(std::optional<float> timeout_seconds = {});
  /// Ends the current `wait`, or else the next. Any thread may call it while a pump exists.
  static void wake();

private:
  bool has_pads_ = false;
  float wheel_notches_ = 0;
  std::vector<DeviceEvent> events_;
};

}  // namespace tw
