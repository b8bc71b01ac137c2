#include "packet.hpp"

#include <tickwork/core/bytes.hpp>

#include "entry.hpp"

namespace tw::net {
namespace {

// The high half of the first byte. A packet's low half counts its acks.
constexpr std::uint64_t packet_mark = 0xa0;
constexpr std::uint64_t hint_mark = 0xb0;

/// As its distance from `near`, with the sign in the lowest bit.
void put_tick(std::string& out, std::int64_t tick, std::int64_t near) {
  const std::int64_t distance = tick - near;
  put_varint(out, static_cast<std::uint64_t>(distance < 0 ? (-2 * distance) - 1 : 2 * distance));
}

std::int64_t take_tick(ByteCursor& in, std::int64_t near) {
  const auto folded = static_cast<std::int64_t>(in.varint(2 * last_possible_tick));
  const std::int64_t tick = near + (folded % 2 == 0 ? folded / 2 : -(folded / 2) - 1);
  if (tick >= 0 && tick <= last_possible_tick) return tick;
  in.refuse();
  return 0;
}

void put_run(std::string& out, const Run& run, std::int64_t near) {
  put_varint(out, (run.entries.size() * max_players) + static_cast<std::size_t>(run.seat));
  put_tick(out, run.first_tick, near);
  for (const std::string_view entry : run.entries) out += entry;
}

Run take_run(ByteCursor& in, std::int64_t near) {
  const std::uint64_t head = in.varint(((max_run_entries + 1) * max_players) - 1);
  Run run{.seat = static_cast<int>(head % max_players), .first_tick = take_tick(in, near)};
  for (std::uint64_t left = head / max_players; left > 0 && in.ok(); --left) {
    const std::string_view before = in.rest();
    [[maybe_unused]] const SeatInput checked = take_entry(in, {});
    run.entries.push_back(before.substr(0, before.size() - in.rest().size()));
  }
  if (run.entries.empty()) in.refuse();
  return run;
}

}  // namespace

std::string write_packet(const Packet& packet) {
  std::string out;
  put_fixed(out, packet_mark + packet.acks.size(), 1);
  put_fixed(out, packet.timing.sequence, 2);
  for (const std::uint8_t byte : {packet.timing.echo, packet.timing.held_ms, packet.reloads,
                                  packet.advised_delay_ticks, packet.gaps}) {
    put_fixed(out, byte, 1);
  }
  put_varint(out, static_cast<std::uint64_t>(packet.tick));
  for (const std::int64_t ack : packet.acks) put_tick(out, ack, packet.tick);
  for (const Run& run : packet.runs) put_run(out, run, packet.tick);
  return out;
}

std::optional<Packet> read_packet(std::string_view bytes) {
  ByteCursor in(bytes);
  const std::uint64_t ack_count = in.fixed(1) - packet_mark;
  if (ack_count > max_players) return std::nullopt;
  Packet packet;
  packet.timing.sequence = static_cast<std::uint16_t>(in.fixed(2));
  for (std::uint8_t* byte : {&packet.timing.echo, &packet.timing.held_ms, &packet.reloads,
                             &packet.advised_delay_ticks, &packet.gaps}) {
    *byte = static_cast<std::uint8_t>(in.fixed(1));
  }
  packet.tick = static_cast<std::int64_t>(in.varint(last_possible_tick));
  while (packet.acks.size() < ack_count) packet.acks.push_back(take_tick(in, packet.tick));
  while (!in.rest().empty() && packet.runs.size() < max_players) {
    packet.runs.push_back(take_run(in, packet.tick));
  }
  if (!in.ok() || !in.rest().empty()) return std::nullopt;
  return packet;
}

std::string write_hint(const Run& run) {
  std::string out;
  put_fixed(out, hint_mark, 1);
  put_run(out, run, 0);
  return out;
}

std::optional<Run> read_hint(std::string_view bytes) {
  ByteCursor in(bytes);
  if (in.fixed(1) != hint_mark) return std::nullopt;
  Run run = take_run(in, 0);
  if (!in.ok() || !in.rest().empty()) return std::nullopt;
  return run;
}

}  // namespace tw::net
