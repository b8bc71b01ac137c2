#pragma once

#include <tickwork/hash/name.hpp>
#include <tickwork/input/tick_input.hpp>
#include <tickwork/math/vec.hpp>

namespace tw {

/// One player's input in the current tick, by the names in project.json. An unknown name faults.
class Controls {
public:
  Controls(const PlayerInput& input, std::uint32_t released) : input_(input), released_(released) {}

  [[nodiscard]] bool present() const { return input_.present; }
  [[nodiscard]] bool held(Name button) const;
  /// True on exactly one tick for each press, however short.
  [[nodiscard]] bool pressed(Name button) const;
  [[nodiscard]] bool released(Name button) const;
  [[nodiscard]] bool any_pressed() const { return input_.pressed != 0; }
  /// From -1 to 1.
  [[nodiscard]] float axis(Name name) const;
  /// Two axes as a vector no longer than 1.
  [[nodiscard]] Vec2 stick(Name x_axis, Name y_axis) const;
  /// In pixels of the logical view.
  [[nodiscard]] Vec2 pointer() const;
  /// All mouse motion since the last tick.
  [[nodiscard]] Vec2 motion() const;

private:
  PlayerInput input_;
  std::uint32_t released_;
};

/// `player` is from 0 to `max_players - 1`.
[[nodiscard]] Controls controls(int player);

}  // namespace tw
