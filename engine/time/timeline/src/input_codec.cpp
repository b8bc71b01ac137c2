#include "input_codec.hpp"

#include <array>
#include <cstdint>
#include <span>

#include <tickwork/timeline/player_change.hpp>

namespace tw {
namespace {

// A player's fields, numbered so that those which change most fit in a one-byte mask.
constexpr unsigned held_field = 0;
constexpr unsigned first_number_field = 1;
constexpr unsigned number_count = 4 + max_axes;
constexpr unsigned pressed_field = first_number_field + number_count;
constexpr unsigned present_field = pressed_field + 1;
static_assert(player_change_limit == 2U << present_field);

template <class Player>
auto& number_of(Player& player, unsigned index) {
  const std::array pointer{&player.pointer_x, &player.pointer_y, &player.motion_x,
                           &player.motion_y};
  return index < pointer.size() ? *pointer[index] : player.axes[index - pointer.size()];
}

bool has_bit(std::uint64_t mask, std::size_t bit) { return ((mask >> bit) & 1U) != 0; }

std::uint64_t bit_if(bool condition, std::size_t bit) {
  return condition ? std::uint64_t{1} << bit : 0;
}

/// The difference wraps at 16 bits. Its sign goes in the lowest bit, so that small ones are short.
std::uint16_t fold_change(std::int16_t from, std::int16_t to) {
  const int change = static_cast<std::int16_t>(to - from);
  return static_cast<std::uint16_t>(change < 0 ? (-2 * change) - 1 : 2 * change);
}

std::int16_t apply_change(std::int16_t from, std::uint64_t folded) {
  const auto half = static_cast<int>(folded / 2);
  return static_cast<std::int16_t>(from + (folded % 2 == 0 ? half : -half - 1));
}

}  // namespace

void put_player_change(std::string& out, const PlayerInput& from, const PlayerInput& to) {
  std::uint64_t mask = bit_if(from.held != to.held, held_field) |
                       bit_if(from.pressed != to.pressed, pressed_field) |
                       bit_if(from.present != to.present, present_field);
  for (unsigned index = 0; index < number_count; ++index) {
    mask |= bit_if(number_of(from, index) != number_of(to, index), first_number_field + index);
  }
  put_varint(out, mask);
  if (has_bit(mask, held_field)) put_varint(out, from.held ^ to.held);
  for (unsigned index = 0; index < number_count; ++index) {
    if (!has_bit(mask, first_number_field + index)) continue;
    put_varint(out, fold_change(number_of(from, index), number_of(to, index)));
  }
  if (has_bit(mask, pressed_field)) put_varint(out, to.pressed);
}

void take_player_change(ByteCursor& in, PlayerInput& player) {
  const std::uint64_t mask = in.varint(player_change_limit - 1);
  if (has_bit(mask, held_field)) player.held ^= static_cast<std::uint32_t>(in.varint(UINT32_MAX));
  for (unsigned index = 0; index < number_count; ++index) {
    if (!has_bit(mask, first_number_field + index)) continue;
    std::int16_t& number = number_of(player, index);
    number = apply_change(number, in.varint(UINT16_MAX));
  }
  if (has_bit(mask, pressed_field)) {
    player.pressed = static_cast<std::uint32_t>(in.varint(UINT32_MAX));
  }
  if (has_bit(mask, present_field)) player.present = !player.present;
}

void put_input(std::string& out, const TickInput& previous, const TickInput& input) {
  std::uint64_t mask = bit_if(!input.commands.empty(), 0);
  for (std::size_t player = 0; player < max_players; ++player) {
    mask |= bit_if(previous.players[player] != input.players[player], player + 1);
  }
  put_varint(out, mask);
  for (std::size_t player = 0; player < max_players; ++player) {
    if (has_bit(mask, player + 1))
      put_player_change(out, previous.players[player], input.players[player]);
  }
  if (input.commands.empty()) return;
  put_varint(out, input.commands.size());
  for (const CommandInput& command : input.commands) {
    put_varint(out, command.player);
    put_text(out, {reinterpret_cast<const char*>(command.bytes.data()), command.bytes.size()});
  }
}

void take_input(ByteCursor& in, TickInput& input) {
  const std::uint64_t mask = in.varint((2U << unsigned{max_players}) - 1);
  for (std::size_t player = 0; player < max_players; ++player) {
    if (has_bit(mask, player + 1)) take_player_change(in, input.players[player]);
  }
  input.commands.clear();
  if (!has_bit(mask, 0)) return;
  for (std::uint64_t left = in.varint(max_commands_per_tick); left > 0 && in.ok(); --left) {
    const auto player = static_cast<std::uint8_t>(in.varint(max_players - 1));
    const std::string_view text = in.text();
    const auto bytes = std::as_bytes(std::span(text));
    input.commands.push_back({.player = player, .bytes = {bytes.begin(), bytes.end()}});
  }
}

}  // namespace tw
