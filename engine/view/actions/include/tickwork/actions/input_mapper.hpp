#pragma once

#include <array>
#include <vector>

#include <tickwork/actions/bindings.hpp>
#include <tickwork/actions/devices.hpp>
#include <tickwork/input/tick_input.hpp>

namespace tw {

class LocalInput;

/// Turns devices' events into actions, and saves them up for the next tick. However frames and
/// ticks interleave, each press reaches exactly one tick, and no motion is lost.
class InputMapper {
public:
  /// `bindings` must outlive it, and may change at any time.
  InputMapper(const Bindings& bindings, int present_count, int player_limit);

  /// Forgets the presses that a view saw in the last frame.
  void begin_frame();
  /// Says where the logical view is in the window.
  void set_view(Vec2 origin, float scale, Vec2 view_size);
  void handle(const DeviceEvent& event);

  /// The input of one tick, with no commands.
  [[nodiscard]] TickInput take_tick();
  /// Drops the presses and motion that no tick has had, as when time stands still or runs back.
  void discard_pending();

  /// Whether any player holds a control of "rewind".
  [[nodiscard]] bool rewind_held() const;
  [[nodiscard]] std::vector<int> present_players() const;
  [[nodiscard]] const Bindings& bindings() const { return bindings_; }

private:
  friend class LocalInput;

  struct ActionState {
    float value = 0;
    bool held = false;
    bool pressed_in_frame = false;
    bool released_in_frame = false;
    int pending_presses = 0;
    float pending_value = 0;  ///< Of an axis's last press, for one that is over before a tick.
  };

  void set_control(const DeviceEvent& event);
  void refresh_actions();
  [[nodiscard]] PlayerInput take_actions(int player);
  [[nodiscard]] Vec2 pointer() const;

  const Bindings& bindings_;
  Devices devices_;
  std::array<std::vector<ActionState>, max_players> states_;
  std::vector<DeviceEvent> frame_events_;

  Vec2 view_origin_;
  float view_scale_ = 1;
  Vec2 view_size_{INT16_MAX, INT16_MAX};
  Vec2 window_pointer_;
  bool has_pointer_ = false;
  Vec2 pending_motion_;
};

}  // namespace tw
