#include "entry.hpp"
#include "fixture.hpp"
#include "input_stream.hpp"
#include "support/puppet.hpp"

namespace tiny {
namespace {

namespace net = tw::net;

constexpr std::string_view no_change("\0", 1);

struct Offence {
  const char* name;
  const char* reason;
  void (*commit)(Puppet& puppet);
};

void PrintTo(const Offence& offence, std::ostream* out) { *out << offence.name; }

const Offence offences[] = {
    {"rubbish", "no sense", [](Puppet& puppet) { puppet.say_raw("\xa8 what is this"); }},
    {"reliable_rubbish", "no sense", [](Puppet& puppet) { puppet.say_reliably("\x08\xff\xff"); }},
    {"an_oversized_packet", "too long",
     [](Puppet& puppet) { puppet.say_raw(std::string(tw::max_link_message_bytes + 1, '\0')); }},
    {"endless_pieces", "no sense", [](Puppet& puppet) { puppet.say(net::Piece{.bytes = "x"}); }},
    {"the_input_of_another", "another player's input",
     [](Puppet& puppet) { puppet.give({.seat = 1, .first_tick = 1, .entries = {no_change}}); }},
    {"input_far_in_the_future", "far in the future",
     [](Puppet& puppet) {
       puppet.give({.seat = 2, .first_tick = 100'000, .entries = {no_change}});
     }},
    {"an_ack_of_the_future", "nobody has given",
     [](Puppet& puppet) {
       puppet.give({.seat = 2, .first_tick = 2, .entries = {no_change}}, 999);
     }},
    {"hashes_of_the_future", "cannot have run",
     [](Puppet& puppet) { puppet.say(net::Hashes{.first_tick = 999, .short_hashes = {1}}); }},
    {"state_unasked", "nobody asked", [](Puppet& puppet) { puppet.say(net::Evidence{}); }},
    {"a_message_of_a_host", "no sense", [](Puppet& puppet) { puppet.say(net::End{5}); }},
    {"a_flood_of_commands", "too many commands",
     [](Puppet& puppet) {
       std::string entry;
       net::put_entry(entry, {}, {.commands = {std::vector<std::byte>(30'000)}});
       puppet.give({.seat = 2, .first_tick = 2, .entries = {entry, entry}});
     }},
    {"no_more_input", "kept the match waiting", [](Puppet& puppet) { puppet.run(130); }}};

class Offenders : public Matches, public testing::WithParamInterface<Offence> {};

TEST_P(Offenders, are_dropped_and_the_match_goes_on) {
  options.players = 3;
  options.ticks = 20;
  match.add(options);
  match.add(options);
  run(5);
  Puppet puppet(match);
  puppet.give({.seat = 2, .first_tick = 1, .entries = {no_change}});
  puppet.run(5);
  ASSERT_EQ(puppet.reason.code, "");
  ASSERT_EQ(match[0].status().confirmed_tick, 1);
  GetParam().commit(puppet);
  puppet.run(3);
  EXPECT_THAT(puppet.reason.message, HasSubstr(GetParam().reason));
  expect_agreement();
}

INSTANTIATE_TEST_SUITE_P(Sending, Offenders, testing::ValuesIn(offences),
                         testing::PrintToStringParamName());

TEST(Streams, entries_that_come_early_take_bounded_memory) {
  std::string entry;
  net::put_entry(entry, {}, {.commands = {std::vector<std::byte>(30'000)}});
  net::InputStream stream(0, {});
  net::StreamReceiver receiver;
  for (std::int64_t tick = 200; tick > 0; --tick) {
    receiver.offer({.first_tick = tick, .entries = {entry}}, stream);
  }
  while (auto input = receiver.take_next(stream)) stream.push(std::move(*input));
  EXPECT_EQ(stream.last_tick(), 1);
  while (stream.last_tick() < 198) stream.push({});
  EXPECT_TRUE(receiver.take_next(stream));
}

}  // namespace
}  // namespace tiny
