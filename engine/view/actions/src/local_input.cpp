#include <algorithm>

#include <tickwork/actions/input_mapper.hpp>
#include <tickwork/actions/local_input.hpp>
#include <tickwork/core/fault.hpp>

namespace tw {
namespace {

std::size_t action_position(const Bindings& bindings, Name name, int player) {
  TW_ASSERT(player >= 0 && player < max_players, "there is no player ", player);
  if (const auto position = bindings.position_of(name.text())) return *position;
  fail("input.unknown_action", {"the game has no action '", name, "'"},
       {bindings.suggest(name.text())});
}

/// Empty for the name of an action.
std::optional<Control> control_named(Name name) {
  if (name.text().find(':') == std::string_view::npos) return std::nullopt;
  const Result<Control> control = parse_control(name.text());
  if (!control) throw Fault(control.error());
  return *control;
}

float count_changes(std::span<const DeviceEvent> events, Control control, float value) {
  return static_cast<float>(std::ranges::count_if(events, [&](const DeviceEvent& event) {
    return event.control == control && event.value == value;
  }));
}

}  // namespace

bool LocalInput::held(Name name, int player) const {
  player = local(player);
  if (control_named(name)) return tw::abs(axis(name, player)) > 0.5F;
  const std::size_t position = action_position(mapper_->bindings_, name, player);
  return mapper_->states_[player][position].held;
}

bool LocalInput::pressed(Name name, int player) const {
  player = local(player);
  if (const auto control = control_named(name)) {
    return count_changes(mapper_->frame_events_, *control, 1) > 0;
  }
  const std::size_t position = action_position(mapper_->bindings_, name, player);
  return mapper_->states_[player][position].pressed_in_frame;
}

bool LocalInput::released(Name name, int player) const {
  player = local(player);
  if (const auto control = control_named(name)) {
    return count_changes(mapper_->frame_events_, *control, 0) > 0;
  }
  const std::size_t position = action_position(mapper_->bindings_, name, player);
  return mapper_->states_[player][position].released_in_frame;
}

float LocalInput::axis(Name name, int player) const {
  player = local(player);
  if (const auto control = control_named(name)) {
    return mapper_->devices_.value({.control = *control, .player = player}, player);
  }
  const std::size_t position = action_position(mapper_->bindings_, name, player);
  return mapper_->states_[player][position].value;
}

Vec2 LocalInput::pointer() const { return mapper_->pointer(); }

bool LocalInput::has_pointer() const { return mapper_->has_pointer_; }

float LocalInput::wheel() const {
  const auto notches = [&](MouseCode code) {
    return count_changes(mapper_->frame_events_,
                         {DeviceKind::mouse, static_cast<std::uint16_t>(code)}, 1);
  };
  return notches(MouseCode::wheel_up) - notches(MouseCode::wheel_down);
}

std::string LocalInput::prompt(Name action, int player) const {
  player = local(player);
  const std::size_t position = action_position(mapper_->bindings_, action, player);
  std::string other_device;
  for (const Binding& binding : mapper_->bindings_.actions()[position].bindings) {
    const bool on_pad = binding.control.device == DeviceKind::pad;
    if (binding.player.value_or(on_pad ? player : 0) != player) continue;
    if (on_pad == mapper_->devices_.last_used_pad(player)) return label_of(binding.control);
    if (other_device.empty()) other_device = label_of(binding.control);
  }
  return other_device;
}

}  // namespace tw
