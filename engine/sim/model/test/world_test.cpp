#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/encoding/binary.hpp>
#include <tickwork/model/command_input.hpp>
#include <tickwork/model/crash_report.hpp>
#include <tickwork/model/watcher.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/state/diff.hpp>

#include "game.hpp"
#include "parcel.hpp"

namespace game {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Tally {
  int total = 0;
  TW_FIELDS(total)
};

struct CountSpending {
  int calls_left = 0;
  TW_FIELDS(calls_left)

  bool notify(const tw::Change<int>& change) {
    tw::shared<Tally>().total += change.before() - change.now();
    return --calls_left > 0;
  }
};

struct Drop : tw::PlayerCommand<Drop, Game> {
  std::uint32_t index = 0;
  TW_FIELDS(index)

  void apply(Game& game) const {
    game.player.money += 1;
    game.player.inventory->items.erase(index);
  }
  void committed(const Game& /*game*/, int player) const { tw::shared<Tally>().total += player; }
};

struct Panic : tw::PlayerCommand<Panic, Game> {
  static void apply(Game& /*game*/) { throw std::runtime_error("a message that needs the heap"); }
};

struct Wages {
  void tw_phase(tw::World& /*world*/, tw::Phase phase) const {
    if (phase == tw::Phase::update) tw::execute(Earn{.amount = amount});
  }
  int amount = 0;
  TW_FIELDS(amount)
};

class InWorld : public testing::Test {
public:
  InWorld() { give(Earn{.amount = 100}); }

  template <class C>
  void give(const C& command) {
    ASSERT_TRUE(world.run([&] { tw::execute(command); }));
  }
  template <class C>
  void send(const C& command, int player = 0) {
    tw::TickInput input;
    tw::add_command(input, player, command);
    const tw::Result<> stepped = world.step(input);
    ASSERT_TRUE(stepped) << to_string(stepped.error());
  }
  std::string reports_after(std::vector<std::byte> bytes, std::uint8_t player = 0) {
    const tw::Result<> stepped = world.step({.commands = {{player, std::move(bytes)}}});
    return stepped ? reports() : "the tick failed: " + to_string(stepped.error());
  }
  std::string reports() {
    std::string text;
    for (const tw::Diagnostic& report : world.take_reports()) text += to_string(report);
    return text;
  }
  [[nodiscard]] const tw::Model<Game>& model() const { return *tw::find_model<Game>(world); }
  std::vector<std::string> deliver() {
    watcher.deliver(world);
    return std::exchange(heard, {});
  }

  tw::World world{{.memory_bytes = std::size_t{16} << 20U}};
  tw::ModelWatcher<Game> watcher;
  std::vector<std::string> heard;
};

TEST_F(InWorld, input_commands_run_in_order_with_their_player_before_gameplay) {
  ASSERT_TRUE(world.run([] { tw::shared<Wages>().amount = 1000; }));
  tw::TickInput input;
  tw::add_command(input, 3, Buy{.name = "hat", .price = 60});
  tw::add_command(input, 5, Buy{.name = "coat", .price = 60});
  ASSERT_TRUE(world.step(input));
  EXPECT_EQ(model()->player.money, 1040);
  EXPECT_TRUE(model()->chests.contains(3));
  EXPECT_FALSE(model()->chests.contains(5));
}

TEST_F(InWorld, the_first_command_makes_the_model) {
  tw::World fresh;
  EXPECT_EQ(tw::find_model<Game>(fresh), nullptr);
  tw::TickInput input;
  tw::add_command(input, 0, Buy{.name = "gift"});
  ASSERT_TRUE(fresh.step(input));
  EXPECT_EQ((*tw::find_model<Game>(fresh))->player.inventory->items.size(), 1U);
}

TEST_F(InWorld, every_kind_of_field_arrives_intact_with_no_heap_in_the_tick) {
  ASSERT_TRUE(world.run([] {
    auto& model = tw::model<Game>();
    model.subscribe(model->player.money, CountSpending{.calls_left = 1000});
  }));
  const std::string sent = to_string(tw::to_json(full_parcel()));
  send(full_parcel());
  send(Buy{.name = "hat", .price = 1});
  send(Buy{.name = "castle", .price = 1000});
  send(Drop{});
  EXPECT_EQ(reports(), "");
  EXPECT_EQ(world.heap_allocation_count(), 0U);
  EXPECT_EQ(to_string(tw::to_json(world.find_part<LastParcel>()->parcel)), sent);
  EXPECT_EQ(tw::as<Sword>(*model()->player.hand)->gems[0].count, 2);
}

TEST_F(InWorld, commands_leave_nothing_behind_in_world_memory) {
  const auto play = [&] {
    for (int round = 0; round < 32; ++round) {
      send(full_parcel());
      send(Buy{.name = "hat"});
      send(Buy{.name = "castle", .price = 100'000}, 1);
      send(Drop{});
    }
    return world.memory().live_bytes();
  };
  const std::size_t settled_bytes = play();
  EXPECT_EQ(play(), settled_bytes);
}

TEST_F(InWorld, large_commands_do_not_pile_up_and_a_watcher_still_hears_their_name) {
  watcher.watch(&Game::objects, [&](const tw::Change<tw::Registry>& change) {
    heard.push_back(
        tw::concat({change.cause().name(), " ", change.cause().as<Parcel>() != nullptr}));
  });
  const Parcel large{.routes = Routes(2'000)};
  send(large);
  deliver();
  const std::size_t used_bytes = world.memory().live_bytes();
  for (int count = 0; count < 20; ++count) send(large);
  EXPECT_LT(world.memory().live_bytes(), used_bytes + 10'000);
  EXPECT_THAT(deliver(), ElementsAre("Parcel false"));
  send(Parcel{});
  EXPECT_THAT(deliver(), ElementsAre("Parcel true"));
}

TEST_F(InWorld, the_model_rewinds_hashes_diffs_and_saves_with_the_world) {
  send(full_parcel());
  const tw::Snapshot snapshot = world.snapshot();
  const std::uint64_t hash = world.hash();
  const tw::Json before = world.to_json();
  give(Earn{.amount = 5});
  EXPECT_NE(world.hash(), hash);
  const auto differences = tw::diff_states(before, world.to_json());
  ASSERT_EQ(differences.size(), 1U);
  EXPECT_EQ(to_string(differences[0]), "model.Game.player.money: 100 -> 105");

  world.memory().scribble(0xcd);
  world.restore(snapshot);
  EXPECT_EQ(world.hash(), hash);
  tw::World loaded;
  ASSERT_TRUE(loaded.load(tw::decode_binary(tw::encode_binary(before)).value()));
  EXPECT_EQ(loaded.hash(), hash);
}

TEST_F(InWorld, gameplay_subscriptions_survive_a_snapshot_and_a_save) {
  send(Buy{.name = "hat"});
  ASSERT_TRUE(world.run([] {
    auto& model = tw::model<Game>();
    model.subscribe(model->player.money, CountSpending{.calls_left = 2});
    model.subscribe(model->chests.at(0).count, CountSpending{.calls_left = 9});
  }));
  const tw::Snapshot snapshot = world.snapshot();
  const tw::Json save = world.to_json();
  const std::uint64_t saved_hash = world.hash();
  const auto spend = [&] {
    EXPECT_EQ(world.hash(), saved_hash);
    for (int count = 0; count < 3; ++count) send(Buy{.name = "hat", .price = 10});
    EXPECT_EQ(world.find_part<Tally>()->total, 10 + 10 - 3);
    return world.hash();
  };
  const std::uint64_t hash = spend();
  world.restore(snapshot);
  EXPECT_EQ(spend(), hash);
  ASSERT_TRUE(world.load(save));
  EXPECT_EQ(spend(), hash);
}

TEST_F(InWorld, a_function_cannot_subscribe_as_it_could_not_be_saved) {
  const tw::Result<> ran =
      world.run([] { tw::model<Game>().subscribe(*tw::model<Game>(), [](const auto&) {}); });
  EXPECT_EQ(ran.error().code, "model.unsavable_subscriber");
}

TEST_F(InWorld, an_observer_sees_each_hook_and_no_write_that_is_reverted) {
  struct Spy : tw::Observer {
    void on_hook_end(const tw::Hook& hook) override {
      const int money = (*tw::find_model<Game>(tw::viewed_world()))->player.money;
      hooks.push_back(tw::concat({hook.owner().type, ".", hook.name, " ", money}));
    }
    std::vector<std::string> hooks;
  } spy;
  send(Buy{.name = "hat"});
  ASSERT_TRUE(world.run(
      [] { tw::model<Game>().subscribe(tw::model<Game>()->player.money, CountSpending{}); }));
  world.set_observer(&spy);
  send(Buy{.price = 500});
  send(Drop{}, 4);
  EXPECT_THAT(spy.hooks, ElementsAre("Buy.apply 100", "Drop.apply 101", "Drop.committed 101",
                                     "CountSpending.notify 101"));
  EXPECT_EQ(world.find_part<Tally>()->total, 4 - 1);
}

TEST_F(InWorld, a_malformed_command_is_dropped_with_the_reason) {
  const std::uint64_t before = model().hash();
  const auto reason = [&](std::string_view text) {
    return reports_after(tw::encode_binary(json(text)));
  };
  EXPECT_THAT(reports_after({}), HasSubstr("from player 0 was dropped: it is cut short"));
  EXPECT_THAT(reports_after(tw::encode_command(Buy{}), 8), HasSubstr("no such player"));
  EXPECT_THAT(reports_after(std::vector<std::byte>(300'000)), HasSubstr("262144 allowed"));
  EXPECT_THAT(reports_after(std::vector(99, std::byte{0xf9})), HasSubstr("32 deep"));
  EXPECT_THAT(reason("7"), HasSubstr("no name"));
  EXPECT_THAT(reason(R"({"Bye":{}})"), HasSubstr("no command 'Bye'"));
  EXPECT_THAT(reason(R"({"Earn":{"amount":9}})"), HasSubstr("not for players"));
  EXPECT_THAT(reason(R"({"Buy":{},"Drop":{}})"), HasSubstr("two names"));
  EXPECT_THAT(reason(R"({"Buy":{"prize":1}})"), HasSubstr("Did you mean 'price'"));
  EXPECT_THAT(reason(R"({"Buy":{"price":3000000000}})"), HasSubstr("'price'"));
  EXPECT_THAT(reason(R"({"Buy":{"name":"a\u0000b"}})"), HasSubstr("none zero"));
  EXPECT_THAT(reason(R"({"Parcel":{"at":[1]}})"), HasSubstr("2 numbers"));
  EXPECT_THAT(reason(R"({"Parcel":{"gift":{"$type":"Guild"}}})"), HasSubstr("can be a Item"));
  EXPECT_THAT(reports_after(tw::encode_command(Parcel{.note = "\xc0\x80"})), HasSubstr("UTF-8"));
  EXPECT_THAT(reports_after(tw::encode_command(Parcel{.routes = Routes(100'000)})),
              HasSubstr("bytes of memory"));
  EXPECT_EQ(model().hash(), before);
  EXPECT_EQ(world.heap_allocation_count(), 0U);
}

TEST_F(InWorld, no_damage_to_a_command_fails_the_tick) {
  std::mt19937 random(11);
  const std::vector<std::byte> intact = tw::encode_command(full_parcel());
  int dropped_count = 0;
  for (int attempt = 0; attempt < 1500; ++attempt) {
    std::vector<std::byte> damaged = intact;
    const std::size_t at = random() % damaged.size();
    damaged[at] = static_cast<std::byte>(random());
    const std::string told = reports_after(damaged);
    ASSERT_TRUE(told.empty() || told.starts_with("warning")) << told;
    dropped_count += told.empty() ? 0 : 1;
  }
  EXPECT_GT(dropped_count, 500);
  EXPECT_LT(dropped_count, 1500);
}

TEST_F(InWorld, a_typed_command_is_checked_and_gives_the_same_bytes) {
  EXPECT_EQ(tw::command_from_json(json(R"({"Buy":{"price":3,"name":"hat"}})")).value(),
            tw::encode_command(Buy{.name = "hat", .price = 3}));
  EXPECT_THAT(to_string(tw::command_from_json(json(R"({"Drip":{}})")).error()),
              testing::AllOf(HasSubstr("test.json:1:2"), HasSubstr("Did you mean 'Drop'")));
  EXPECT_FALSE(tw::command_from_json(json(R"({"Buy":{"price":"x"}})")));
  EXPECT_FALSE(tw::command_from_json(json(R"(["Buy"])")));
}

TEST_F(InWorld, a_watcher_starts_with_everything_and_then_hears_once_a_frame) {
  watcher.watch([](const Game& game) { return &game.player.money; },
                [&](const tw::Change<int>& change) {
                  heard.push_back(tw::concat({change.before(), ">", change.now(), " ",
                                              change.cause().name(), change.cause().player}));
                });
  EXPECT_THAT(deliver(), ElementsAre("100>100 -1"));
  EXPECT_THAT(deliver(), ElementsAre());
  give(Earn{.amount = 5});
  send(Buy{.price = 15}, 2);
  send(Buy{.price = 0}, 3);
  EXPECT_THAT(deliver(), ElementsAre("100>90 Buy2"));
  give(Earn{.amount = 5});
  give(Earn{.amount = -5});
  EXPECT_THAT(deliver(), ElementsAre());
}

TEST_F(InWorld, a_watcher_hears_a_restore_and_a_rollback_repeats_nothing) {
  watcher.watch<tw::TrackedList<Item>>(
      tw::ModelPath("player.inventory.items"),
      [&](const auto& change) { heard.push_back(spell(change.edits())); });
  watcher.on_refusal([&](const tw::Refusal& refusal) {
    heard.push_back(tw::concat({refusal.cause.name(), " ", refusal.reason}));
  });
  send(Buy{.name = "hat"});
  EXPECT_THAT(deliver(), ElementsAre("+0"));
  const tw::Snapshot snapshot = world.snapshot();
  const auto shop = [&](tw::Name name) {
    send(Buy{.name = name});
    send(Buy{.price = 1000});
  };
  shop("coat");
  EXPECT_THAT(deliver(), ElementsAre("+1", "Buy too_poor"));
  world.restore(snapshot);
  shop("coat");
  EXPECT_THAT(deliver(), ElementsAre());
  world.restore(snapshot);
  shop("boots");
  EXPECT_THAT(deliver(), ElementsAre("~1"));
  world.restore(snapshot);
  EXPECT_THAT(deliver(), ElementsAre("-1"));
  shop("scarf");
  send(Drop{});
  const tw::Json save = world.to_json();
  EXPECT_THAT(deliver(), ElementsAre("-0 +0", "Buy too_poor"));
  shop("belt");
  deliver();
  ASSERT_TRUE(world.load(save));
  EXPECT_THAT(deliver(), ElementsAre("-1"));
}

TEST_F(InWorld, a_watch_waits_while_its_part_is_absent_and_can_end_itself) {
  tw::SubscriptionId id;
  id = watcher.watch([](const Game& game) { return game.chests.find(1); },
                     [&](const tw::Change<Item>& change) {
                       heard.push_back(std::to_string(change.now().count));
                       watcher.unwatch(id);
                     });
  EXPECT_THAT(deliver(), ElementsAre());
  send(Buy{}, 1);
  EXPECT_THAT(deliver(), ElementsAre("2"));
  send(Buy{}, 1);
  EXPECT_THAT(deliver(), ElementsAre());
}

class CrashReports : public InWorld {
public:
  CrashReports() {
    text.clear();
    tw::set_crash_sink([](const tw::Json& report) {
      text = to_string(report, tw::JsonStyle::readable);
      return std::string("It is in crash.json.");
    });
  }
  ~CrashReports() override { tw::set_crash_sink(nullptr); }

  static inline std::string text;
};

TEST_F(CrashReports, a_command_that_throws_is_reverted_and_the_world_goes_on) {
  send(Panic{});
  EXPECT_THAT(reports(), HasSubstr("error: tick 1: Panic failed, and was reverted"));
  send(Buy{.price = 1});
  EXPECT_EQ(model()->player.money, 99);
}

TEST_F(CrashReports, a_worlds_report_holds_the_state_before_and_fails_again) {
  send(Drop{.index = 2}, 6);
  EXPECT_THAT(reports(), HasSubstr("It is in crash.json."));
  tw::Json report = json(text);
  EXPECT_EQ(report.at("command"), json(R"({"Drop":{"index":2}})"));
  EXPECT_EQ(report.at("player"), 6);
  EXPECT_EQ(*tw::find_at_path(report, "world.model.Game.player.money").value(), 100);

  tw::World other;
  EXPECT_EQ(tw::rerun_crash_report(report, other).error().code, "model.no_such_index");
  report.set("command", json(R"({"Earn":{"amount":1}})"));
  EXPECT_TRUE(tw::rerun_crash_report(report, other));
  EXPECT_EQ((*tw::find_model<Game>(other))->player.money, 101);
}

TEST_F(CrashReports, a_lone_models_report_fails_again) {
  const CapturedLog log;
  tw::Model<Game> alone;
  alone.execute(Buy{.name = "hat"});
  EXPECT_EQ(alone.execute(Drop{.index = 3}).status, tw::Outcome::Status::failed);
  EXPECT_THAT(tw::rerun_crash_report(json(text), world).error().message, HasSubstr("has 1 items"));
}

TEST_F(CrashReports, a_refusal_makes_none_and_a_foreign_file_is_refused) {
  send(Buy{.price = 1000});
  EXPECT_EQ(text, "");
  send(Panic{});
  for (const char* key : {"format", "version", "command", "player", "world"}) {
    tw::Json report = json(text);
    report.set(key, "other");
    EXPECT_EQ(tw::rerun_crash_report(report, world).error().code, "crash_report.unusable") << key;
  }
  EXPECT_EQ(tw::rerun_crash_report(json("[]"), world).error().code, "crash_report.unusable");
}

}  // namespace
}  // namespace game
