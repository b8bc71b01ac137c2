#pragma once

#include <string>

#include <tickwork/hash/name.hpp>
#include <tickwork/math/vec.hpp>

namespace tw {

class InputMapper;

/// This machine's devices as of this frame, for a view. None of it reaches the world or a replay.
///
/// A name is one of the project's actions, or a control itself: "mouse:left", "key:left_shift". An
/// unknown one faults. `player` counts from 0.
class LocalInput {
public:
  /// With `one_player`, as in a network match, the devices are one player's whatever their number.
  explicit LocalInput(InputMapper& mapper, bool one_player = false)
      : mapper_(&mapper), one_player_(one_player) {}

  [[nodiscard]] bool held(Name name, int player = 0) const;
  /// True on exactly one frame for each press, however short.
  [[nodiscard]] bool pressed(Name name, int player = 0) const;
  [[nodiscard]] bool released(Name name, int player = 0) const;
  /// From -1 to 1.
  [[nodiscard]] float axis(Name name, int player = 0) const;

  /// In logical pixels of the view, and kept within it.
  [[nodiscard]] Vec2 pointer() const;
  /// False until the mouse has moved, and while it is outside the window.
  [[nodiscard]] bool has_pointer() const;
  /// Notches turned during this frame. Away from the user is positive.
  [[nodiscard]] float wheel() const;

  /// What to press for an action, on the device that the player used last: "Space". It follows
  /// rebinding, and is empty if nothing is bound. "rewind" counts as an action.
  [[nodiscard]] std::string prompt(Name action, int player = 0) const;

private:
  [[nodiscard]] int local(int player) const { return one_player_ ? 0 : player; }

  InputMapper* mapper_;
  bool one_player_;
};

}  // namespace tw
