#include <algorithm>

#include <tickwork/hash/hash.hpp>
#include <tickwork/random_play/random_play.hpp>
#include <tickwork/timeline/random_input.hpp>

namespace tw {
namespace {

constexpr float toggle_below_weight = 0.1F;
/// An axis crosses from rest to full tilt in four ticks, as a thumb does.
constexpr int axis_step = 8192;

std::uint32_t button_bit(const Action& action) { return 1U << static_cast<unsigned>(action.index); }

bool is_toggle(const Action& action) { return action.random_weight < toggle_below_weight; }

/// Fast at first and slowing down, as a hand on a mouse does.
std::int16_t pointer_step(int position, int goal) {
  const int gap = goal - position;
  return static_cast<std::int16_t>((gap / 6) + std::clamp(gap, -1, 1));
}

}  // namespace

RandomInput::RandomInput(const Content& content, std::uint64_t seed, int players)
    : content_(content),
      random_(hash_combine(name_id("random input"), seed)),
      players_(static_cast<std::size_t>(std::clamp(players, 0, max_players))) {
  for (Hands& hands : players_) {
    hands.input.present = true;
    hands.input.pointer_x = static_cast<std::int16_t>(content.settings.view_size.x / 2);
    hands.input.pointer_y = static_cast<std::int16_t>(content.settings.view_size.y / 2);
    for (const Action& action : content.actions()) {
      if (action.kind != ActionKind::button || action.random_weight <= 0) continue;
      // Everyday buttons all go down early, so a title screen is soon passed.
      hands.button_wait_ticks[static_cast<std::size_t>(action.index)] =
          is_toggle(action) ? rest_ticks(action) : random_.between(2, 30);
    }
  }
}

int RandomInput::rest_ticks(const Action& action) {
  constexpr float rarest_weight = 1e-4F;
  const float longest =
      (is_toggle(action) ? 120 : 40) / std::max(action.random_weight, rarest_weight);
  return random_.between(2, static_cast<int>(longest));
}

void RandomInput::move_button(Hands& hands, const Action& action) {
  int& wait_ticks = hands.button_wait_ticks[static_cast<std::size_t>(action.index)];
  const bool held = (hands.input.held & button_bit(action)) != 0;
  if (--wait_ticks > 0 || (!held && hands.open_toggle != 0)) return;
  hands.input.held ^= button_bit(action);
  if (held) {
    wait_ticks = rest_ticks(action);
  } else {
    wait_ticks = random_.chance(0.5F) ? random_.between(1, 8) : random_.between(20, 120);
  }
}

void RandomInput::move_toggle(Hands& hands, const Action& action) {
  const std::uint32_t bit = button_bit(action);
  int& wait_ticks = hands.button_wait_ticks[static_cast<std::size_t>(action.index)];
  hands.input.held &= ~bit;
  if (--wait_ticks > 0 || (hands.open_toggle != 0 && hands.open_toggle != bit)) return;
  hands.input.held |= bit;
  hands.open_toggle ^= bit;
  wait_ticks = hands.open_toggle != 0 ? random_.between(5, 30) : rest_ticks(action);
}

void RandomInput::move_axis(Hands& hands, const Action& action) {
  const auto index = static_cast<std::size_t>(action.index);
  if (--hands.axis_wait_ticks[index] <= 0) {
    hands.axis_wait_ticks[index] = random_.between(10, 90);
    float goal = 0;
    if (random_.chance(0.75F * action.random_weight)) {
      goal = random_.between(-3.0F, 3.0F);  // Mostly past full tilt, as keys always are.
    }
    hands.axis_goals[index] = quantise_axis(goal);
  }
  std::int16_t& axis = hands.input.axes[index];
  axis = static_cast<std::int16_t>(
      axis + std::clamp(hands.axis_goals[index] - axis, -axis_step, axis_step));
}

void RandomInput::move_pointer(Hands& hands) {
  if (--hands.pointer_wait_ticks <= 0) {
    hands.pointer_wait_ticks = random_.between(15, 90);
    hands.pointer_goal.x = random_.below(content_.settings.view_size.x);
    hands.pointer_goal.y = random_.below(content_.settings.view_size.y);
  }
  PlayerInput& input = hands.input;
  input.motion_x = pointer_step(input.pointer_x, hands.pointer_goal.x);
  input.motion_y = pointer_step(input.pointer_y, hands.pointer_goal.y);
  input.pointer_x = static_cast<std::int16_t>(input.pointer_x + input.motion_x);
  input.pointer_y = static_cast<std::int16_t>(input.pointer_y + input.motion_y);
}

const InputStep& RandomInput::next(const World& world) {
  step_.input.commands.clear();
  for (std::size_t player = 0; player < players_.size(); ++player) {
    Hands& hands = players_[player];
    for (const Action& action : content_.actions()) {
      if (action.random_weight <= 0) continue;
      if (action.kind == ActionKind::axis) {
        move_axis(hands, action);
      } else if (is_toggle(action)) {
        move_toggle(hands, action);
      } else {
        move_button(hands, action);
      }
    }
    move_pointer(hands);
    step_.input.players[player] = hands.input;
  }
  for (int player = 0; player < std::ssize(players_); ++player) {
    offer_random_turn({.world = world, .random = random_, .player = player, .input = step_.input});
  }
  return step_;
}

}  // namespace tw
