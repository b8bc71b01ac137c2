#include <algorithm>

#include <tickwork/actions/input_mapper.hpp>

namespace tw {
namespace {

// Apart, so that a trigger that trembles at one of them does not press again and again.
constexpr float press_above = 0.5F;
constexpr float release_below = 0.4F;
/// More would go on pressing long after a stall had ended.
constexpr int max_pending_presses = 4;
/// No hand is finer than this, and a stick's noise would otherwise swell every replay.
constexpr float axis_steps = 128;

std::int16_t to_int16(float value) {
  return static_cast<std::int16_t>(std::clamp(to_int(value), -INT16_MAX, int{INT16_MAX}));
}

bool is_wheel(Control control) {
  return control.device == DeviceKind::mouse &&
         control.code >= static_cast<std::uint16_t>(MouseCode::wheel_up);
}

}  // namespace

InputMapper::InputMapper(const Bindings& bindings, int present_count, int player_limit)
    : bindings_(bindings), devices_(present_count, player_limit) {
  for (auto& states : states_) states.resize(bindings.actions().size());
}

void InputMapper::begin_frame() {
  frame_events_.clear();
  for (auto& states : states_) {
    for (ActionState& state : states) state.pressed_in_frame = state.released_in_frame = false;
  }
}

void InputMapper::set_view(Vec2 origin, float scale, Vec2 view_size) {
  view_origin_ = origin;
  view_scale_ = scale;
  view_size_ = view_size;
}

void InputMapper::handle(const DeviceEvent& event) {
  switch (event.kind) {
    case DeviceEvent::Kind::control:
      if (event.repeat) break;
      set_control(event);
      if (is_wheel(event.control)) set_control({.control = event.control});
      break;
    case DeviceEvent::Kind::pointer_moved:
      window_pointer_ = event.pointer;
      has_pointer_ = true;
      pending_motion_ += event.motion;
      break;
    case DeviceEvent::Kind::pointer_left:
      has_pointer_ = false;
      break;
    case DeviceEvent::Kind::pad_removed:
      devices_.remove_pad(event.pad);
      refresh_actions();
      break;
    default:
      break;
  }
}

void InputMapper::set_control(const DeviceEvent& event) {
  const auto is_down = [&] {
    return std::ranges::any_of(present_players(), [&](int player) {
      return tw::abs(devices_.value({.control = event.control}, player)) > press_above;
    });
  };
  const bool was_down = is_down();
  devices_.set(event, bindings_);
  if (is_down() != was_down) {
    frame_events_.push_back({.control = event.control, .value = was_down ? 0.0F : 1.0F});
  }
  refresh_actions();
}

void InputMapper::refresh_actions() {
  for (int player = 0; player < devices_.player_limit(); ++player) {
    for (std::size_t position = 0; position < bindings_.actions().size(); ++position) {
      const BoundAction& action = bindings_.actions()[position];
      float least = 0;
      float most = 0;
      for (const Binding& binding : action.bindings) {
        const float value = devices_.value(binding, player);
        least = std::min(least, value);
        most = std::max(most, value);
      }
      ActionState& state = states_[player][position];
      state.value = action.kind == ActionKind::axis ? least + most : std::max(-least, most);
      const bool held = tw::abs(state.value) > (state.held ? release_below : press_above);
      if (held && !state.held) {
        state.pressed_in_frame = true;
        state.pending_presses = std::min(state.pending_presses + 1, max_pending_presses);
        state.pending_value = state.value;
      }
      state.released_in_frame = state.released_in_frame || (state.held && !held);
      state.held = held;
    }
  }
}

PlayerInput InputMapper::take_actions(int player) {
  PlayerInput input{.present = true};
  for (std::size_t position = 0; position < bindings_.actions().size(); ++position) {
    const BoundAction& action = bindings_.actions()[position];
    ActionState& state = states_[player][position];
    if (action.index == Bindings::rewind_index) continue;
    if (action.kind == ActionKind::axis) {
      const float value = state.value != 0 ? state.value : state.pending_value;
      input.axes.at(action.index) = quantise_axis(tw::round(value * axis_steps) / axis_steps);
    } else {
      const std::uint32_t bit = 1U << static_cast<unsigned>(action.index);
      if (state.held) input.held |= bit;
      if (state.pending_presses > 0) input.pressed |= bit;
    }
    state.pending_presses = std::max(state.pending_presses - 1, 0);
    state.pending_value = 0;
  }
  return input;
}

TickInput InputMapper::take_tick() {
  TickInput input;
  for (const int player : present_players()) input.players[player] = take_actions(player);
  PlayerInput& first = input.players[0];
  first.pointer_x = to_int16(pointer().x);
  first.pointer_y = to_int16(pointer().y);
  first.motion_x = to_int16(pending_motion_.x);
  first.motion_y = to_int16(pending_motion_.y);
  pending_motion_ -= to_vec2({first.motion_x, first.motion_y});
  return input;
}

void InputMapper::discard_pending() {
  pending_motion_ = {};
  for (auto& states : states_) {
    for (ActionState& state : states) {
      state.pending_presses = 0;
      state.pending_value = 0;
    }
  }
}

bool InputMapper::rewind_held() const {
  const auto actions = bindings_.actions();
  if (actions.empty() || actions.back().index != Bindings::rewind_index) return false;
  return std::ranges::any_of(states_, [](const auto& states) { return states.back().held; });
}

std::vector<int> InputMapper::present_players() const {
  std::vector<int> players;
  for (int player = 0; player < devices_.player_limit(); ++player) {
    if (devices_.present(player)) players.push_back(player);
  }
  return players;
}

Vec2 InputMapper::pointer() const {
  constexpr float just_inside = 0.01F;
  return clamp((window_pointer_ - view_origin_) / view_scale_, {},
               view_size_ - Vec2{just_inside, just_inside});
}

}  // namespace tw
