#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <tickwork/core/result.hpp>
#include <tickwork/input/tick_input.hpp>
#include <tickwork/model/model.hpp>

// A player's command on its way into a world. It is the binary form of `{"Name": {fields}}`.

namespace tw {

/// A world refuses a longer command unread.
inline constexpr std::size_t max_command_bytes = std::size_t{256} << 10U;

namespace modelling {

[[nodiscard]] std::vector<std::byte> encode_erased(const Type& type, const void* command);

}  // namespace modelling

/// The bytes for `ViewFrame::submit`, or for a `CommandInput`. They are on the heap.
template <class C>
[[nodiscard]] std::vector<std::byte> encode_command(const C& command) {
  static_assert(C::tw_from_players, "Only a tw::PlayerCommand can be a tick's input");
  return modelling::encode_erased(type_of<C>(), &command);
}

template <class C>
void add_command(TickInput& input, int player, const C& command) {
  input.commands.push_back(
      {.player = static_cast<std::uint8_t>(player), .bytes = encode_command(command)});
}

/// From what a person typed: `{"Buy": {"item": "sword"}}`. The name and the fields are checked.
[[nodiscard]] Result<std::vector<std::byte>> command_from_json(const Json& command);

}  // namespace tw
