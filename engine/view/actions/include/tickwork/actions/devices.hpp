#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <vector>

#include <tickwork/actions/bindings.hpp>
#include <tickwork/input/tick_input.hpp>

namespace tw {

/// The state of every control, and which player has which device.
///
/// Keys and the mouse are the first player's, unless a binding says otherwise. A pad is nobody's
/// until it is pushed; it then goes to the first player who is using no device yet, and if there is
/// none, shares with one who has no pad. Using a device makes its player present, for good.
class Devices {
public:
  Devices(int present_count, int player_limit);

  void set(const DeviceEvent& event, const Bindings& bindings);
  void remove_pad(std::uint32_t id);

  /// From -1 to 1, with a stick's dead zone taken out.
  [[nodiscard]] float value(const Binding& binding, int player) const;
  [[nodiscard]] bool present(int player) const { return seats_[player].present; }
  [[nodiscard]] bool last_used_pad(int player) const { return seats_[player].last_used_pad; }
  [[nodiscard]] int player_limit() const { return player_limit_; }

private:
  struct Pad {
    std::uint32_t id = 0;
    int player = -1;
    std::array<float, pad_code_count> values{};

    [[nodiscard]] float value(Control control) const;
  };
  struct Seat {
    bool present = false;
    bool uses_keys = false;
    bool last_used_pad = false;
  };

  void set_pad(const DeviceEvent& event);
  void seat_key_users(Control control, const Bindings& bindings);
  [[nodiscard]] int seat_for_pad() const;

  int player_limit_;
  std::array<std::bitset<key_code_count>, 2> down_;  ///< Keys, then the mouse.
  std::vector<Pad> pads_;
  std::array<Seat, max_players> seats_{};
};

}  // namespace tw
