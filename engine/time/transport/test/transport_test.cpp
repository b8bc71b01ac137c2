#include <algorithm>
#include <chrono>
#include <set>
#include <thread>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/transport/enet_transport.hpp>
#include <tickwork/transport/handshake.hpp>
#include <tickwork/transport/simulated_network.hpp>

namespace {

using testing::HasSubstr;
using tw::LinkDelivery;
using Kind = tw::LinkEvent::Kind;

/// A transport, and all that it has said.
struct Side {
  std::unique_ptr<tw::Transport> transport;
  std::vector<tw::LinkEvent> events;

  void poll() {
    while (auto event = transport->poll()) events.push_back(std::move(*event));
  }
  [[nodiscard]] bool saw(Kind kind) const {
    return std::ranges::count(events, kind, &tw::LinkEvent::kind) > 0;
  }
  [[nodiscard]] std::vector<std::string> messages(LinkDelivery delivery) const {
    std::vector<std::string> found;
    for (const tw::LinkEvent& event : events) {
      if (event.kind == Kind::message && event.delivery == delivery) found.push_back(event.bytes);
    }
    return found;
  }
  [[nodiscard]] tw::Diagnostic reason() const {
    return events.empty() ? tw::Diagnostic{} : events.back().reason;
  }
};

tw::HandshakeOptions usual() {
  return {.identity = {.service = "match", .game = "Toy", .build = 1, .content = 2}};
}

class Links : public testing::Test {
protected:
  void run(int milliseconds) {
    for (int passed = 0; passed < milliseconds; passed += 10) {
      network.advance(10 * tw::millisecond_us);
      for (Side* side : {&host, &guest}) {
        if (side->transport) side->poll();
      }
    }
  }
  Side checked(const tw::NetAddress& address, const tw::HandshakeOptions& options) {
    return {tw::with_handshake(network.open(address), options, network.clock())};
  }
  void meet(const tw::HandshakeOptions& hosts, const tw::HandshakeOptions& guests) {
    host = {};
    guest = {};
    host = checked(host_address, hosts);
    guest = checked({"guest", 1}, guests);
    link = *guest.transport->connect(host_address);
    run(3000);
  }

  const tw::NetAddress host_address{"host", 1};
  tw::SimulatedNetwork network{7, {.rtt_ms = 100, .jitter_ms = 20, .loss_percent = 10}};
  Side host;
  Side guest;
  tw::LinkId link = 0;
};

TEST_F(Links, another_protocol_game_build_or_content_is_refused_by_name) {
  std::vector<tw::HandshakeOptions> others(5, usual());
  others[0].identity.protocol = 2;
  others[1].identity.service = "model";
  others[2].identity.game = "Chess";
  others[3].identity.build = 9;
  others[4].identity.content = 9;
  const std::vector<std::string> named{"protocol", "protocol", "game", "build", "content"};
  for (std::size_t index = 0; index < others.size(); ++index) {
    meet(usual(), others[index]);
    EXPECT_EQ(guest.reason().code, "net." + named[index]);
    EXPECT_THAT(guest.reason().message, HasSubstr(named[index]));
    EXPECT_TRUE(host.events.empty());
  }
}

TEST_F(Links, the_password_admits_and_never_crosses_the_wire) {
  std::string wire;
  network.set_tap([&](const auto&, const auto&, std::string_view bytes) { wire += bytes; });
  tw::HandshakeOptions locked = usual();
  locked.password = "sésame, ouvre-toi";
  meet(locked, locked);
  EXPECT_TRUE(guest.saw(Kind::connected) && host.saw(Kind::connected));
  EXPECT_THAT(wire, HasSubstr("Toy"));
  EXPECT_THAT(wire, testing::Not(HasSubstr("ouvre")));
}

TEST_F(Links, a_wrong_missing_or_needless_password_is_refused) {
  for (const auto& [hosts, guests] : {std::pair("a", "b"), {"a", ""}, {"", "b"}}) {
    meet({.identity = usual().identity, .password = hosts},
         {.identity = usual().identity, .password = guests});
    EXPECT_FALSE(guest.saw(Kind::connected));
    EXPECT_EQ(guest.reason().code, "net.password");
    EXPECT_TRUE(host.events.empty() || *hosts == '\0');
  }
}

TEST_F(Links, a_recorded_handshake_does_not_admit_a_second_time) {
  std::vector<std::string> said;
  network.set_tap([&](const tw::NetAddress& from, const auto&, std::string_view bytes) {
    if (from.host == "guest" && !bytes.empty()) said.emplace_back(bytes);
  });
  const tw::HandshakeOptions locked{.identity = usual().identity, .password = "secret"};
  meet(locked, locked);
  ASSERT_EQ(said.size(), 2U);
  host.events.clear();
  guest = {network.open({"copier", 1})};
  link = *guest.transport->connect(host_address);
  for (const std::string& message : said) {
    run(1500);
    guest.transport->send(link, LinkDelivery::reliable, message);
  }
  run(1500);
  EXPECT_FALSE(host.saw(Kind::connected));
  EXPECT_TRUE(guest.saw(Kind::disconnected));
}

TEST_F(Links, an_idle_link_lives_and_a_parted_one_times_out) {
  meet(usual(), usual());
  run(30'000);
  EXPECT_FALSE(guest.saw(Kind::disconnected));
  network.set_parted("host", "guest", true);
  run(11'000);
  EXPECT_EQ(guest.reason().code, "net.timeout");
  EXPECT_EQ(host.reason().code, "net.timeout");
}

TEST_F(Links, a_refusal_arrives_without_its_control_characters) {
  meet(usual(), usual());
  static_cast<tw::CheckedTransport&>(*host.transport)
      .refuse(host.events.at(0).link, {.code = "net.full", .message = "no\x1b[2J room"});
  run(2000);
  EXPECT_EQ(guest.reason().code, "net.full");
  EXPECT_EQ(guest.reason().message, "no?[2J room");
}

TEST_F(Links, a_bad_link_loses_repeats_and_reorders_only_what_is_unreliable) {
  network.set_conditions({});
  const auto conditions = tw::parse_link_conditions("rtt=150,jitter=30,loss=10,dup=5,reorder=5");
  host = {network.open(host_address)};
  guest = {tw::make_bad_link(network.open({"guest", 1}), *conditions, network.clock(), 1)};
  link = *guest.transport->connect(host_address);
  run(100);
  std::vector<std::string> sent;
  for (int number = 1000; number < 2000; ++number) {
    sent.push_back(std::to_string(number));
    guest.transport->send(link, LinkDelivery::reliable, sent.back());
    guest.transport->send(link, LinkDelivery::unreliable, sent.back());
    run(10);
    if (number == 1003) {
      EXPECT_FALSE(host.saw(Kind::message));
    }
  }
  guest.transport->disconnect(link);
  run(3000);
  EXPECT_EQ(host.messages(LinkDelivery::reliable), sent);
  EXPECT_EQ(host.events.back().kind, Kind::disconnected);
  const std::vector<std::string> arrived = host.messages(LinkDelivery::unreliable);
  const std::set<std::string> distinct(arrived.begin(), arrived.end());
  EXPECT_NEAR(static_cast<double>(distinct.size()), 900, 35);
  EXPECT_NEAR(static_cast<double>(arrived.size() - distinct.size()), 45, 25);
  EXPECT_FALSE(std::ranges::is_sorted(arrived));
}

TEST(NetText, addresses_and_conditions_are_read_or_refused) {
  EXPECT_EQ(*tw::parse_net_address("7777"), (tw::NetAddress{"", 7777}));
  EXPECT_EQ(*tw::parse_net_address("127.0.0.1:9"), (tw::NetAddress{"127.0.0.1", 9}));
  for (const char* wrong : {"", "host", "host:", "host:65536", "host:-1", "::1:7", "udp://a:1"}) {
    EXPECT_FALSE(tw::parse_net_address(wrong)) << wrong;
  }
  EXPECT_EQ(*tw::parse_link_conditions("rtt=150ms, loss=2.5%"),
            (tw::LinkConditions{.rtt_ms = 150, .loss_percent = 2.5}));
  for (const char* wrong :
       {"", "rtt", "rtt=", "rtt=-1", "loss=101", "lag=1", "rtt=nan", "rtt=1,"}) {
    EXPECT_FALSE(tw::parse_link_conditions(wrong)) << wrong;
  }
}

class Loopback : public testing::Test {
protected:
  static std::unique_ptr<tw::Transport> open(bool listen) {
    return *tw::open_enet_transport({.bind = {"127.0.0.1", 0}, .listen = listen});
  }
  template <class Condition>
  bool wait_for(const Condition& condition, int rounds = 60'000) {
    for (; rounds > 0 && !condition(); --rounds) {
      host.poll();
      guest.poll();
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return condition();
  }

  Side host;
  Side guest;
};

TEST_F(Loopback, enet_carries_a_handshake_and_the_longest_message) {
  const tw::HandshakeOptions locked{
      .identity = usual().identity, .password = "secret", .timeout_us = 60 * tw::second_us};
  host = {tw::with_handshake(open(true), locked, tw::steady_clock_us)};
  guest = {tw::with_handshake(open(false), locked, tw::steady_clock_us)};
  const tw::LinkId link = *guest.transport->connect(host.transport->local_address());
  ASSERT_TRUE(wait_for([&] { return guest.saw(Kind::connected); }));
  const std::string longest(tw::max_link_message_bytes, 'x');
  guest.transport->send(link, LinkDelivery::unreliable, "quick");
  guest.transport->send(link, LinkDelivery::reliable, longest);
  guest.transport->disconnect(link);
  ASSERT_TRUE(wait_for([&] { return host.saw(Kind::disconnected); }));
  EXPECT_EQ(host.messages(LinkDelivery::reliable), std::vector{longest});
  EXPECT_THAT(host.messages(LinkDelivery::unreliable), testing::ElementsAre("quick"));
}

TEST_F(Loopback, a_transport_that_was_not_asked_to_listen_answers_nobody) {
  host = {open(false)};
  guest = {open(false)};
  ASSERT_TRUE(guest.transport->connect(host.transport->local_address()));
  EXPECT_FALSE(wait_for([&] { return !guest.events.empty() || !host.events.empty(); }, 100));
}

TEST_F(Loopback, a_port_that_is_taken_is_an_error) {
  const auto first = open(true);
  const auto second = tw::open_enet_transport({.bind = first->local_address(), .listen = true});
  ASSERT_FALSE(second);
  EXPECT_EQ(second.error().code, "net.cannot_listen");
}

}  // namespace
