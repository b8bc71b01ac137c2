#include <algorithm>

#include <tickwork/actions/devices.hpp>

namespace tw {
namespace {

constexpr float stick_dead_zone = 0.2F;
constexpr float trigger_dead_zone = 0.05F;

}  // namespace

float Devices::Pad::value(Control control) const {
  const float raw = values[control.code];
  if (!control.is_stick()) return raw > trigger_dead_zone ? raw : 0;
  // Round, so that a stick's direction is kept, and rising from 0 at the zone's edge.
  const float reach = length({raw, values[control.code ^ 1U]});
  if (reach <= stick_dead_zone) return 0;
  return raw / reach * std::min((reach - stick_dead_zone) / (1 - stick_dead_zone), 1.0F);
}

Devices::Devices(int present_count, int player_limit)
    : player_limit_(std::clamp(std::max(present_count, player_limit), 1, max_players)) {
  for (int player = 0; player < player_limit_; ++player) {
    seats_[player].present = player < present_count;
  }
}

void Devices::set(const DeviceEvent& event, const Bindings& bindings) {
  const Control control = event.control;
  if (control.device == DeviceKind::pad) {
    if (control.code < pad_code_count) set_pad(event);
  } else if (control.code < key_code_count) {
    down_[static_cast<std::size_t>(control.device)][control.code] = event.value != 0;
    if (event.value != 0) seat_key_users(control, bindings);
  }
}

void Devices::set_pad(const DeviceEvent& event) {
  auto pad = std::ranges::find(pads_, event.pad, &Pad::id);
  if (pad == pads_.end()) pad = pads_.insert(pad, {.id = event.pad});
  pad->values[event.control.code] = event.value;
  if (!event.is_push()) return;
  if (pad->player < 0) pad->player = seat_for_pad();
  seats_[pad->player].present = true;
  seats_[pad->player].last_used_pad = true;
}

void Devices::seat_key_users(Control control, const Bindings& bindings) {
  for (const BoundAction& action : bindings.actions()) {
    for (const Binding& binding : action.bindings) {
      const int player = binding.player.value_or(0);
      if (binding.control != control || player >= player_limit_) continue;
      seats_[player] = {.present = true, .uses_keys = true};
    }
  }
}

int Devices::seat_for_pad() const {
  for (const bool share_with_keys : {false, true}) {
    for (int player = 0; player < player_limit_; ++player) {
      const bool has_pad = std::ranges::count(pads_, player, &Pad::player) > 0;
      if (!has_pad && (share_with_keys || !seats_[player].uses_keys)) return player;
    }
  }
  return 0;
}

void Devices::remove_pad(std::uint32_t id) {
  std::erase_if(pads_, [id](const Pad& pad) { return pad.id == id; });
}

float Devices::value(const Binding& binding, int player) const {
  const Control control = binding.control;
  float value = 0;
  if (control.device != DeviceKind::pad) {
    const bool down = down_[static_cast<std::size_t>(control.device)][control.code];
    value = down && binding.player.value_or(0) == player ? 1 : 0;
  } else if (binding.player.value_or(player) == player) {
    for (const Pad& pad : pads_) {
      if (pad.player == player) value += pad.value(control);
    }
  }
  if (binding.half != 0) value = std::max(value * static_cast<float>(binding.half), 0.0F);
  return std::clamp(binding.inverted ? -value : value, -1.0F, 1.0F);
}

}  // namespace tw
