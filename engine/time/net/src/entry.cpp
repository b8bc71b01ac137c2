#include "entry.hpp"

#include <algorithm>
#include <span>

#include <tickwork/timeline/player_change.hpp>

namespace tw::net {
namespace {

/// Begins an entry that has commands. No change begins so.
constexpr std::uint64_t commands_mark = player_change_limit;

}  // namespace

void put_entry(std::string& out, const PlayerInput& before, const SeatInput& input) {
  if (!input.commands.empty()) {
    put_varint(out, commands_mark);
    put_varint(out, input.commands.size());
    for (const std::vector<std::byte>& command : input.commands) {
      put_text(out, {reinterpret_cast<const char*>(command.data()), command.size()});
    }
  }
  put_player_change(out, before, input.controls);
}

SeatInput take_entry(ByteCursor& in, const PlayerInput& before) {
  SeatInput input{.controls = before};
  if (ByteCursor ahead = in; ahead.varint() == commands_mark) {
    in = ahead;
    CommandAllowance allowance;
    for (std::size_t left = in.count(); left > 0 && in.ok(); --left) {
      const std::string_view text = in.text();
      const auto bytes = std::as_bytes(std::span(text));
      if (!allowance.spend(input.commands.emplace_back(bytes.begin(), bytes.end()))) in.refuse();
    }
  }
  take_player_change(in, input.controls);
  return input;
}

void CommandAllowance::begin_tick() {
  left_bytes_ = std::min(left_bytes_ + bytes_per_tick, most_bytes);
}

bool CommandAllowance::spend(const std::vector<std::byte>& command) {
  if (cost_of(command) > left_bytes_) return false;
  left_bytes_ -= cost_of(command);
  return true;
}

}  // namespace tw::net
