#include <random>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/core/log.hpp>
#include <tickwork/files/memory_file_system.hpp>
#include <tickwork/migration/migration.hpp>
#include <tickwork/model_server/model_client.hpp>
#include <tickwork/model_server/model_server.hpp>
#include <tickwork/transport/simulated_network.hpp>

#include "protocol.hpp"

namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Kind = tw::Verdict::Kind;

// [market]
struct Market : tw::ModelObject {
  tw::Tracked<int> stock = 3;
  tw::Tracked<int> price = 10;
  tw::TrackedMap<int, int> spent;  // By player.
  tw::Tracked<int> open_page;      // Each client's own.
  TW_FIELDS(stock, price, spent, tw::unverified(open_page))
};

struct Buy : tw::PlayerCommand<Buy, Market> {
  static tw::Outcome apply(Market& market, int player) {
    if (market.stock == 0) return tw::refuse("sold_out");
    market.stock -= 1;
    market.spent[player] += market.price;
    market.price += 5;
    return {};
  }
};
// [/market]

struct Restock : tw::PlayerCommand<Restock, Market> {
  int count = 0;
  TW_FIELDS(count)
  void apply(Market& market) const { market.stock += count; }
};

struct TurnTo : tw::PlayerCommand<TurnTo, Market> {
  int page = 0;
  TW_FIELDS(page)
  void apply(Market& market) const { market.open_page = page; }
};

/// Reads what the server does not verify, so the two can disagree.
struct PriceByPage : tw::PlayerCommand<PriceByPage, Market> {
  static void apply(Market& market) { market.price = 100 + market.open_page; }
};

TW_MIGRATION(2, state) { state.at("model").at("Market").rename("left", "stock"); }

[[maybe_unused]] void shop() {
  // [client]
  tw::ModelClient<Market> market({.server = "localhost:7800", .account = "ada"});

  // Once a frame:
  for (const tw::Verdict& verdict : market.update()) {
    if (verdict.kind == tw::Verdict::Kind::refused) tw::log(tw::Severity::note, {verdict.reason});
  }
  if (market.joined() && market->price < 20) market.execute(Buy{});  // It shows at once.
  // [/client]
}

struct Shopper : tw::ModelClient<Market> {
  using ModelClient::ModelClient;
  std::vector<Kind> verdicts;
  std::string last_reason;
};

class Served : public testing::Test {
protected:
  Served() { EXPECT_TRUE(start_server()); }

  tw::Result<> start_server() {
    server.reset();
    auto opened = tw::ModelServer::open(files, network.open({"server", 1}), network.clock(),
                                        {.folder = "state", .password = "sesame"});
    if (!opened) return tw::failure(opened.error());
    server = std::move(*opened);
    return {};
  }
  Shopper& join(const std::string& account, const std::string& secret = "",
                const std::string& password = "sesame") {
    Shopper& shopper = *shoppers.emplace_back(std::make_unique<Shopper>(tw::ModelClientOptions{
        .server = "server:1",
        .account = account,
        .secret = secret,
        .password = password,
        .transport = network.open({account, static_cast<std::uint16_t>(shoppers.size() + 1)}),
        .clock = network.clock()}));
    run_until([&] { return shopper.joined() || shopper.failed(); });
    return shopper;
  }
  void step() {
    network.advance(50 * tw::millisecond_us);
    if (server != nullptr && !server->update()) server.reset();
    for (const auto& shopper : shoppers) {
      for (const tw::Verdict& verdict : shopper->update()) {
        shopper->verdicts.push_back(verdict.kind);
        shopper->last_reason = verdict.reason;
      }
    }
  }
  void run_until(const std::function<bool()>& done) {
    for (int count = 0; count < 2000 && !done(); ++count) step();
    ASSERT_TRUE(done());
  }
  void settle() {
    run_until([&] {
      return std::ranges::all_of(shoppers, [&](const auto& each) {
        return each->failed() || (each->pending_count() == 0 && each->connected() &&
                                  each->predicted().hash(tw::Checked::verified) ==
                                      server->model().hash(tw::Checked::verified));
      });
    });
  }
  [[nodiscard]] const Market& truth() const {
    return *static_cast<const tw::Model<Market>&>(server->model());
  }

  tw::MemoryFileSystem files;
  tw::SimulatedNetwork network{1, {.rtt_ms = 150, .jitter_ms = 30, .loss_percent = 10}};
  std::unique_ptr<tw::ModelServer> server;
  std::vector<std::unique_ptr<Shopper>> shoppers;
};

TEST_F(Served, a_command_shows_at_once_and_its_confirmation_is_silent) {
  Shopper& ann = join("ann");
  Shopper& bob = join("bob");
  std::vector<int> stocks;
  ann.subscribe(ann->stock, [&](const tw::Change<int>& stock) { stocks.push_back(stock.now()); });
  EXPECT_TRUE(ann.execute(Buy{}));
  EXPECT_THAT(stocks, ElementsAre(2));
  settle();
  EXPECT_THAT(stocks, ElementsAre(2));
  EXPECT_THAT(ann.verdicts, ElementsAre(Kind::confirmed));
  EXPECT_EQ(bob->stock, 2);
}

TEST_F(Served, a_refused_or_differing_command_is_reverted_and_later_ones_are_replayed) {
  Shopper& ann = join("ann");
  Shopper& bob = join("bob");
  network.set_isolated("bob", true);
  for (int count = 0; count < 2; ++count) {
    ann.execute(Buy{});
    bob.execute(Buy{});
  }
  bob.execute(TurnTo{.page = 7});
  bob.execute(Restock{.count = 4});
  run_until([&] { return ann.pending_count() == 0; });
  EXPECT_EQ(bob->stock, 5);
  std::vector<int> stocks;
  bob.subscribe(bob->stock, [&](const tw::Change<int>& stock) { stocks.push_back(stock.now()); });
  network.set_isolated("bob", false);
  settle();
  EXPECT_THAT(bob.verdicts,
              ElementsAre(Kind::corrected, Kind::refused, Kind::confirmed, Kind::corrected));
  EXPECT_THAT(stocks, ElementsAre(4));
  EXPECT_EQ(bob->spent.at(bob.player()), 20);
  EXPECT_EQ(bob->open_page, 7);
  EXPECT_EQ(ann->open_page, 0);
}

TEST_F(Served, the_servers_change_wins_when_the_same_command_gives_another) {
  Shopper& ann = join("ann");
  Shopper& bob = join("bob");
  bob.execute(TurnTo{.page = 7});
  settle();
  ann.execute(PriceByPage{});
  EXPECT_EQ(ann->price, 100);
  settle();
  EXPECT_EQ(ann->price, 107);
  EXPECT_THAT(ann.verdicts, ElementsAre(Kind::corrected));
}

TEST_F(Served, a_subscriber_may_give_a_command) {
  Shopper& ann = join("ann");
  ann.subscribe(ann->price, [&](const tw::Change<int>&) { ann.execute(Restock{.count = 1}); });
  ann.execute(Buy{});
  settle();
  EXPECT_EQ(truth().stock, 3);
}

TEST_F(Served, each_command_runs_exactly_once_whichever_write_the_power_fails_in) {
  Shopper& ann = join("ann");
  ann.execute(TurnTo{.page = 2});
  int given = 0;
  for (int operation = 0; operation < 24; ++operation) {
    files.fail_from_operation(operation);
    if (operation >= 4) static_cast<void>(start_server());
    while (server != nullptr) {
      if (ann.pending_count() < 3 && ann.execute(Restock{.count = 1})) ++given;
      step();
    }
    files.cut_power(operation % 2 == 0);
    ASSERT_TRUE(start_server());
    const int acknowledged = static_cast<int>(ann.verdicts.size()) - 1;
    ASSERT_GE(truth().stock - 3, acknowledged) << operation;
    settle();
    ASSERT_EQ(truth().stock, 3 + given) << operation;
  }
  EXPECT_GT(given, 10);
  EXPECT_EQ(ann->open_page, 2);
}

TEST_F(Served, a_refusal_that_was_never_heard_is_told_after_a_restart) {
  Shopper& ann = join("ann");
  Shopper& bob = join("bob");
  network.set_isolated("bob", true);
  ann.execute(Restock{.count = -3});
  run_until([&] { return truth().stock == 0; });
  bob.execute(Buy{});
  network.set_isolated("bob", false);
  for (int count = 0; count < 40; ++count) {
    network.advance(50 * tw::millisecond_us);
    ASSERT_TRUE(server->update());
    if (files.read("state/journal", 1 << 20)->ends_with("sold_out")) break;
  }
  network.set_isolated("bob", true);
  ASSERT_TRUE(start_server());
  run_until([&] { return !bob.connected(); });
  network.set_isolated("bob", false);
  settle();
  EXPECT_THAT(bob.verdicts, ElementsAre(Kind::refused));
  EXPECT_EQ(bob.last_reason, "sold_out");
}

TEST_F(Served, clients_agree_after_any_mix_of_commands_partitions_and_crashes) {
  std::mt19937 chance(7);
  const std::array<std::string, 3> names{"ann", "bob", "cy"};
  for (const std::string& name : names) join(name);
  for (int turn = 0; turn < 600; ++turn) {
    Shopper& shopper = *shoppers[chance() % 3];
    const unsigned roll = chance() % 100;
    if (roll < 30) shopper.execute(Buy{});
    if (roll >= 30 && roll < 40) shopper.execute(Restock{.count = 2});
    if (roll >= 40 && roll < 45) shopper.execute(TurnTo{.page = turn});
    if (roll >= 45 && roll < 50) shopper.execute(PriceByPage{});
    if (roll >= 90) network.set_isolated(names[chance() % 3], roll < 93);
    if (turn % 280 == 279) {
      files.cut_power(false);
      ASSERT_TRUE(start_server());
    }
    step();
  }
  for (const std::string& name : names) network.set_isolated(name, false);
  settle();
  for (const auto& shopper : shoppers) {
    EXPECT_FALSE(shopper->failed());
    EXPECT_EQ(shopper->verdicts.size(), shopper->last_number());
    EXPECT_GT(shopper->last_number(), 20U);
  }
}

TEST_F(Served, a_client_is_told_why_it_may_not_join) {
  Shopper& first = join("ann", "token");
  EXPECT_EQ(join("ann", "guess").problem()->code, "server.wrong_secret");
  EXPECT_EQ(join("bob", "", "barley").problem()->code, "net.password");
  EXPECT_EQ(join("a\nb").problem()->code, "server.bad_account");
  EXPECT_EQ(join("ann", "token").player(), first.player());
  run_until([&] { return first.failed(); });
  EXPECT_EQ(first.problem()->code, "server.replaced");
  EXPECT_EQ(first.execute(Buy{}).reason, tw::Name("not_joined"));
}

TEST_F(Served, a_client_that_sends_rubbish_is_dropped_and_the_rest_go_on) {
  Shopper& ann = join("ann");
  const auto framed = [](std::string_view frame) {
    std::string bytes;
    tw::put_fixed(bytes, frame.size(), 4);
    return bytes += frame;
  };
  const std::string hello = framed({"\0\3eve\0", 6});
  for (const std::string& rubbish :
       {std::string(4, '\xff'), framed("\1\1x"), hello + framed("\1\1x"), hello + framed("\1\7"),
        hello + hello, hello + framed("\2\xff\xff\x7f"), hello + framed("")}) {
    const auto eve = tw::serving::checked_for(tw::modelling::root_type_of<Market>(),
                                              network.open({"eve", 1}), "sesame", network.clock());
    ASSERT_TRUE(eve->connect({"server", 1}));
    std::string ending;
    run_until([&] {
      while (const auto event = eve->poll()) {
        if (event->kind == tw::LinkEvent::Kind::connected) {
          eve->send(event->link, tw::LinkDelivery::reliable, rubbish);
        }
        ending += event->reason.code;
      }
      return !ending.empty();
    });
    EXPECT_THAT(ending, testing::AnyOf("net.misbehaved", "server.bad_account"));
  }
  ann.execute(Buy{});
  settle();
  EXPECT_EQ(truth().stock, 2);
}

TEST_F(Served, a_damaged_journal_is_refused_and_left_as_it_is) {
  Shopper& ann = join("ann");
  for (int count = 0; count < 3; ++count) ann.execute(Buy{});
  settle();
  server.reset();
  std::string journal = files.read("state/journal", 1 << 20).value();
  journal[journal.size() / 2] ^= 1;
  files.put("state/journal", journal);
  EXPECT_THAT(to_string(start_server().error()),
              HasSubstr("state/journal: error: the journal is dam"));
  EXPECT_EQ(files.read("state/journal", 1 << 20).value(), journal);
}

TEST_F(Served, the_state_of_an_earlier_build_is_migrated) {
  server.reset();
  files.put("state/state.json", R"({"format": 1, "game_version": 1, "entries": 2,
    "accounts": [{"name": "old", "secret_hash": 5, "last_number": 1, "refusals": []}],
    "model": {"Market": {"left": 42}}})");
  ASSERT_TRUE(start_server());
  EXPECT_EQ(join("ann")->stock, 42);
  EXPECT_EQ(shoppers[0]->player(), 1);
}

}  // namespace
