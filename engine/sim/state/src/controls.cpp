#include <tickwork/content/content.hpp>
#include <tickwork/state/controls.hpp>
#include <tickwork/state/current_world.hpp>

#include "input_part.hpp"

namespace tw {
namespace {

unsigned action_index(Name name, ActionKind kind) {
  const Content& content = viewed_world().content();
  const Action* action = content.action(name);
  if (action == nullptr) {
    fail("input.unknown_action", {"project.json has no action '", name, "'"},
         {content.suggest(AssetKind::action, name.text())}, {});
  }
  if (action->kind != kind) {
    const bool is_axis = action->kind == ActionKind::axis;
    fail("input.action_kind", {"the action '", name, "' is ", is_axis ? "an axis" : "a button"},
         {is_axis ? "Read it with axis() or stick()." : "Read it with held() or pressed()."}, {});
  }
  return static_cast<unsigned>(action->index);
}

bool has_button(std::uint32_t buttons, Name name) {
  return ((buttons >> action_index(name, ActionKind::button)) & 1U) != 0;
}

}  // namespace

void InputPart::advance(const TickInput& input) {
  for (std::size_t index = 0; index < input.players.size(); ++index) {
    const bool present = input.players[index].present;
    if (index >= players.size()) {
      if (!present) continue;
      players.resize(index + 1);
    }
    PlayerControls& player = players[index];
    const std::uint32_t held_before = player.held;
    static_cast<PlayerInput&>(player) = present ? input.players[index] : PlayerInput{};
    player.pressed |= player.held & ~held_before;
    player.released = (held_before | player.pressed) & ~player.held;
  }
}

bool Controls::held(Name button) const { return has_button(input_.held, button); }

bool Controls::pressed(Name button) const { return has_button(input_.pressed, button); }

bool Controls::released(Name button) const { return has_button(released_, button); }

float Controls::axis(Name name) const {
  return axis_value(input_.axes.at(action_index(name, ActionKind::axis)));
}

Vec2 Controls::stick(Name x_axis, Name y_axis) const {
  return clamp_length({axis(x_axis), axis(y_axis)}, 1);
}

Vec2 Controls::pointer() const { return to_vec2({input_.pointer_x, input_.pointer_y}); }

Vec2 Controls::motion() const { return to_vec2({input_.motion_x, input_.motion_y}); }

Controls controls(int player) {
  TW_ASSERT(player >= 0 && player < max_players, "there is no player ", player);
  const auto* input = viewed_world().find_part<InputPart>();
  const auto index = static_cast<std::size_t>(player);
  if (input == nullptr || index >= input->players.size()) return {{}, 0};
  return {input->players[index], input->players[index].released};
}

}  // namespace tw
