#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tickwork/actions/bindings.hpp>
#include <tickwork/canvas/canvas.hpp>

namespace tw::window {

/// Lets a player rebind any action, with the keyboard or a pad. Actions are listed on the left, and
/// the chosen one's bindings on the right.
class ControlsMenu {
public:
  explicit ControlsMenu(Bindings& bindings) : bindings_(bindings) {}

  void open();
  [[nodiscard]] bool is_open() const { return open_; }
  void handle(const DeviceEvent& event);
  void draw(Canvas& overlay) const;

  /// Whether bindings have changed since the last call.
  [[nodiscard]] bool take_changed() { return std::exchange(changed_, false); }

private:
  enum class Focus : std::uint8_t { actions, slots, listening };

  [[nodiscard]] const BoundAction& action() const { return bindings_.actions()[action_]; }
  /// The bindings, then one row for adding (two for an axis), then one for the defaults.
  [[nodiscard]] std::vector<std::string> slot_labels() const;
  void navigate(std::string_view control);
  void move_cursor(int rows);
  void choose_slot();
  void remove_slot();
  void listen(const DeviceEvent& event);

  Bindings& bindings_;
  bool open_ = false;
  bool changed_ = false;
  Focus focus_ = Focus::actions;
  std::size_t action_ = 0;
  std::size_t slot_ = 0;
};

}  // namespace tw::window
