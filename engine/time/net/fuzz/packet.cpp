#include <cstdlib>

#include <tickwork/core/bytes.hpp>

#include "../test/support/puppet.hpp"

// The first byte chooses between the readers alone, which is quick, and a live host.

namespace {

void read_all_ways(std::string_view bytes) {
  if (const auto packet = tw::net::read_packet(bytes)) {
    if (!tw::net::read_packet(write_packet(*packet))) std::abort();
  }
  if (const auto hint = tw::net::read_hint(bytes)) {
    if (!tw::net::read_hint(write_hint(*hint))) std::abort();
  }
  if (const auto message = tw::net::read_message(bytes)) {
    for (const std::string& piece : write_message(*message)) {
      if (!tw::net::read_message(piece)) std::abort();
    }
  }
}

/// Each message is a byte that says how it is sent, and then its text.
void say_to_a_host(std::string_view bytes) {
  tw::SimulatedMatch match(tiny::game(), 1, {});
  match.add({});
  tiny::Puppet puppet(match);
  tw::ByteCursor in(bytes);
  for (int left = 8; left > 0 && !in.rest().empty(); --left) {
    const std::uint64_t way = in.fixed(1) % 3;
    const std::string_view text = in.text().substr(0, tw::max_link_message_bytes);
    if (way == 0) puppet.say_raw(text);
    if (way == 1) puppet.say_reliably(text);
    if (way == 2) puppet.say_raw(text, tw::LinkDelivery::reliable);
    puppet.run(2);
  }
  const tw::Result<>& outcome = match[0].match->outcome();
  if (!outcome && outcome.error().code != "net.desync") std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  const std::string_view bytes(reinterpret_cast<const char*>(data) + 1, size - 1);
  data[0] == 'H' ? say_to_a_host(bytes) : read_all_ways(bytes);
  return 0;
}
