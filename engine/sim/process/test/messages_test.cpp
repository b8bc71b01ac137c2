#include "harness.hpp"

namespace tw::test {
namespace {

using testing::HasSubstr;
using messages = WorldTest;

struct CameraMessage;

struct Shake {
  using Family = CameraMessage;

  float strength = 0;

  TW_FIELDS(strength)
};

struct Zoom {
  using Family = CameraMessage;
};
struct Echo {};
struct Unknown {};
struct Declined {};

struct Listener : Process<Listener> {
  Mailbox mailbox{2};

  TW_FIELDS(mailbox)

  struct Listening : State {
    static bool on_event(Listener& self, Ping ping) {
      trace({self.name(), ping.value});
      return true;
    }
    static bool on_event(Listener& /*self*/, const Shake& /*shake*/) { return say("shake"); }
    static bool on_event(Listener& /*self*/, const InFamily<CameraMessage>& message) {
      trace({"camera:", message.type()->name});
      return true;
    }
    static bool on_event(Listener& self, const Echo& echo) {
      return self.handle().send(echo) == Delivery::handled;
    }
    static bool on_event(Listener& /*self*/, const Declined& /*declined*/) { return false; }
  };

  static bool say(const char* word) {
    trace({word});
    return true;
  }
  static bool on_event(const Declined& /*declined*/) { return say("process"); }
  static bool on_event(const Message& message) { return message.is<Unknown>() && say("any"); }
  void init() { go_later<Listening>(); }
};

TEST_F(messages, go_to_the_type_then_the_family_then_the_process_then_any) {
  const auto listener = spawn<Listener>();
  run(1);
  for (const Message& message : {Message(Ping{1}), Message(Shake{}), Message(Zoom{}),
                                 Message(Declined{}), Message(Unknown{})}) {
    EXPECT_EQ(listener.send(message), Delivery::handled);
  }
  EXPECT_EQ(run(0), "1 shake camera:Zoom process any");
}

TEST_F(messages, nesting_is_bounded_and_reported) {
  const auto listener = spawn<Listener>();
  run(1);
  EXPECT_EQ(listener.send(Echo{}), Delivery::unhandled);
  EXPECT_THAT(reports(), HasSubstr("32 sends are under way"));
}

TEST_F(messages, a_broadcast_to_children_goes_through_containers_only) {
  const auto top = spawn<Listener>({.name = "top"});
  const auto child = spawn<Listener>({.parent = top, .name = "child"});
  spawn<Listener>({.parent = child, .name = "grandchild"});
  spawn<Listener>({.parent = add_bucket("box", top), .name = "boxed"});
  run(1);
  EXPECT_TRUE(top.broadcast(Ping{1}, Reach::children));
  EXPECT_TRUE(top.broadcast(Ping{2}, Reach::descendants));
  EXPECT_FALSE(bucket::display.broadcast(Ping{3}));
  EXPECT_EQ(run(0), "child1 boxed1 child2 grandchild2 boxed2");
}

TEST_F(messages, a_seed_shuffles_the_queue_the_same_way_each_time) {
  const auto listener = spawn<Listener>();
  run(1);
  for (int value = 0; value < 6; ++value) listener.post(Ping{value});
  const Snapshot posted = world_.snapshot();
  const auto delivered = [&](std::uint64_t seed) {
    world_.restore(posted);
    shuffle_messages(seed);
    return run(1);
  };
  EXPECT_EQ(delivered(0), "0 1 2 3 4 5");
  const std::string shuffled = delivered(7);
  EXPECT_NE(shuffled, "0 1 2 3 4 5");
  EXPECT_TRUE(std::ranges::is_permutation(shuffled, delivered(0)));
  EXPECT_EQ(delivered(7), shuffled);
}

TEST_F(messages, a_full_queue_or_mailbox_is_reported) {
  const auto listener = spawn<Listener>();
  set_message_queue_limit(1);
  EXPECT_TRUE(listener.post(Ping{}));
  EXPECT_FALSE(listener.post(Ping{}));
  EXPECT_THAT(reports(), HasSubstr("process.queue_full"));
  EXPECT_TRUE(listener.mail(Ping{}));
  EXPECT_TRUE(listener.mail(Ping{}));
  EXPECT_FALSE(listener.mail(Ping{}, 9));
  EXPECT_THAT(reports(), HasSubstr("process.mailbox_full"));
}

TEST_F(messages, one_slot_gives_way_only_to_a_higher_priority) {
  Mailbox slot = Mailbox::one_slot();
  EXPECT_TRUE(slot.put(Ping{1}, 5));
  EXPECT_FALSE(slot.put(Ping{2}, 5));
  EXPECT_TRUE(slot.put(Ping{3}, 6));
  EXPECT_EQ(slot.size(), 1);
  EXPECT_EQ(slot.peek()->as<Ping>()->value, 3);
}

Task forward_ping(ProcessBase& self) {
  self.first_child().mail(Ping{});
  co_await forever();
}

TEST_F(messages, carry_their_sender_and_tick) {
  run(2);
  const auto sender = spawn<Script<forward_ping>>();
  const auto listener = spawn<Listener>({.parent = sender});
  run(3);
  const Envelope envelope = listener->mailbox.peek()->envelope;
  EXPECT_EQ(envelope.sender, sender);
  EXPECT_EQ(envelope.tick, 3);
}

struct Relay : Process<Relay> {
  std::int64_t heard_tick = 0;
  ProcessHandle heard_from;

  TW_FIELDS(heard_tick, heard_from)

  struct Relaying : State {
    static bool on_event(Relay& self, const Ping& /*ping*/) {
      self.first_child().send(current_message());
      self.heard_tick = current_message().envelope.tick;
      self.heard_from = current_message().envelope.sender;
      return true;
    }
  };

  void init() { go_later<Relaying>(); }
};

TEST_F(messages, passing_one_on_changes_only_the_receivers_envelope_whether_traced_or_not) {
  const auto upper = spawn<Relay>();
  const auto lower = spawn<Relay>({.parent = upper});
  for (Observer* observer : std::array<Observer*, 2>{&recorder_, nullptr}) {
    world_.set_observer(observer);
    run(1);
    const Message original = Ping{};
    upper.send(original);
    EXPECT_EQ(original.envelope.tick, 0);
    EXPECT_EQ(upper->heard_from, ProcessHandle{});
    EXPECT_EQ(lower->heard_from, upper);
    EXPECT_EQ(lower->heard_tick, world_.tick());
  }
}

TEST_F(messages, a_connection_ends_with_its_process) {
  Service<int> lights;
  const auto first_light = spawn<Listener>();
  const auto second_light = spawn<Listener>();
  lights.connect(first_light, 1);
  lights.connect(second_light, 2);
  lights.connect(first_light, 3);
  lights.for_each([](ProcessHandle /*light*/, int value) { trace({value}); });
  lights.for_each([&](ProcessHandle /*light*/, int value) {
    trace({value});
    second_light.kill();
  });
  EXPECT_EQ(run(0), "3 2 3");
  EXPECT_FALSE(lights.connected(spawn<Listener>()));
  EXPECT_EQ(lights.size(), 1);
  lights.disconnect(first_light);
  EXPECT_EQ(lights.size(), 0);
}

}  // namespace
}  // namespace tw::test
