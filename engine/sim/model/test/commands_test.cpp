#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "game.hpp"

namespace game {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Status = tw::Outcome::Status;

class Commands : public testing::Test {
public:
  Commands() {
    run(model, [this](Game& game) {
      kept = &game;
      game.player.money = 100;
      game.player.inventory->items = {item("apple"), item("rope", 2)};
      game.scores = {1, 2, 3};
      game.stock.set("wood", 5);
    });
  }

  CapturedLog log;
  tw::Model<Game> model;
  Game* kept = nullptr;  ///< What a careless command might leave behind.
  std::vector<std::string> heard;
};

TEST_F(Commands, fields_read_and_write_like_plain_members) {
  const tw::Outcome outcome = run(model, [](Game& game) {
    game.player.inventory->capacity += 1;
    game.player.money = (game.player.money * 2) - game.scores[2]++;
    game.player.home = {1, 2};
    game.player.home += tw::Vec2{1, 1};
    game.player.home.edit([](tw::Vec2& home) { home.y *= 2; });
    game.player.inventory->items[0].name = "pear";
    --game.stock["wood"];
  });
  EXPECT_EQ(outcome.status, Status::committed);
  EXPECT_EQ(model->player.inventory->capacity, 11);
  EXPECT_EQ(model->player.money, 197);
  EXPECT_EQ(model->scores.back(), 4);
  EXPECT_EQ(model->player.home->y, 6);
  EXPECT_TRUE(model->player.inventory->items[0].name == "pear");
  EXPECT_EQ(model->stock.at("wood"), 4);
}

TEST_F(Commands, every_kind_of_write_outside_a_command_faults_and_changes_nothing) {
  const std::uint64_t before = model.hash();
  const std::vector<std::function<void()>> writes{
      [&] { kept->player.money = 100; },
      [&] { kept->player.money++; },
      [&] { kept->player.home.edit([](tw::Vec2& home) { home.x = 1; }); },
      [&] { kept->player.hand = item("stick"); },
      [&] { kept->player.inventory.reset(); },
      [&] { static_cast<void>(kept->player.inventory.take()); },
      [&] { kept->player.inventory->items[0].count = 3; },
      [&] { kept->scores.push_back(1); },
      [&] { kept->scores.erase(0); },
      [&] { kept->scores.move(0, 1); },
      [&] { kept->scores.sort([](int left, int right) { return left > right; }); },
      [&] { kept->scores.erase_if([](int) { return true; }); },
      [&] { kept->scores = {4}; },
      [&] { kept->stock["stone"]; },
      [&] { kept->stock.set("wood", 1); },
      [&] { kept->stock.erase("wood"); },
      [&] { kept->stock.clear(); },
      [&] { kept->objects.add(Guild{}); },
      [&] { *kept = Game{}; }};
  for (const auto& write : writes) EXPECT_EQ(fault_of(write), "model.write_outside_command");
  EXPECT_EQ(model.hash(), before);
}

TEST_F(Commands, a_subscriber_that_writes_faults_and_the_others_still_hear) {
  model.subscribe(model->player.money, [&](const auto&) { kept->player.money = 0; });
  model.subscribe(model->player.money, [&](const auto&) { heard.emplace_back("second"); });
  EXPECT_EQ(fault_of([&] { model.execute(Earn{.amount = 1}); }), "model.write_outside_command");
  EXPECT_EQ(model->player.money, 101);
  EXPECT_THAT(heard, ElementsAre("second"));
  EXPECT_TRUE(run(model, [](Game& game) { game.scores.clear(); }));
}

TEST_F(Commands, a_command_of_one_model_cannot_write_to_another) {
  tw::Model<Game> other;
  const tw::Outcome outcome = run(other, [&](Game&) { kept->player.money = 0; });
  EXPECT_EQ(outcome.reason.text(), "model.write_outside_command");
  EXPECT_THAT(CapturedLog::text, HasSubstr("'player.money' was written outside a command"));
  EXPECT_EQ(model->player.money, 100);
}

TEST_F(Commands, an_unattached_object_is_free_to_fill_and_a_copy_is_unattached) {
  Game copy = *model;
  copy.player.money = 1;
  copy.player.inventory->items.push_back(sword(9)).count = 4;
  copy.stock.erase("wood");
  EXPECT_EQ(model->player.inventory->items.size(), 2U);
  const tw::Model<Game> other(std::move(copy));
  EXPECT_EQ(other->player.inventory->items[2].count, 4);
  EXPECT_TRUE(other->stock.empty());
}

TEST_F(Commands, a_refusal_puts_everything_back_at_its_address_and_tells_nobody) {
  model.subscribe(*model, [&](const auto&) { heard.emplace_back("root"); });
  const std::string before = tw::export_json(model);
  const Item* rope = &model->player.inventory->items[1];
  const tw::Outcome outcome = run(model, [](Game& game) {
    game.player.inventory->items[1].count = 7;
    game.player.hand = game.player.inventory->items.take(1);
    game.player.inventory = Inventory{};
    game.player.guild = game.objects.add(Guild{.title = "new"});
    game.scores.clear();
    game.stock = {{"stone", 1}};
    return tw::refuse("changed_my_mind");
  });
  EXPECT_EQ(outcome.status, Status::refused);
  EXPECT_EQ(outcome.reason.text(), "changed_my_mind");
  EXPECT_EQ(tw::export_json(model), before);
  EXPECT_EQ(&model->player.inventory->items[1], rope);
  EXPECT_THAT(heard, ElementsAre());
  run(model, [](Game& game) { game.player.guild = game.objects.add(Guild{}); });
  EXPECT_EQ(model->player.guild.get().id(), 1U);
}

TEST_F(Commands, a_throw_reverts_and_is_logged) {
  const std::uint64_t before = model.hash();
  const tw::Outcome outcome = run(model, [](Game& game) {
    game.player.money = 0;
    throw std::runtime_error("out of luck");
  });
  EXPECT_EQ(outcome.status, Status::failed);
  EXPECT_EQ(model.hash(), before);
  EXPECT_THAT(CapturedLog::text, HasSubstr("Script failed, and was reverted"));
  EXPECT_THAT(CapturedLog::text, HasSubstr("out of luck"));
}

TEST_F(Commands, misuse_names_the_place) {
  run(model, [](Game& game) { game.player.inventory->items[2].count = 1; });
  EXPECT_THAT(CapturedLog::text,
              HasSubstr("'player.inventory.items' has 2 items, and so no index 2"));
  run(model, [](Game& game) { game.player.hand->count = 1; });
  EXPECT_THAT(CapturedLog::text, HasSubstr("'player.hand' is empty"));
  run(model, [](Game& game) { game.found.at(Rarity::epic).clear(); });
  EXPECT_THAT(CapturedLog::text, HasSubstr("'found' has no key 'epic'"));
}

TEST_F(Commands, a_hundred_writes_give_one_notification_with_the_old_value) {
  model.subscribe(model->player.money, [&](const tw::Change<int>& change) {
    heard.push_back(tw::concat({change.before(), " to ", change.now()}));
  });
  run(model, [&](Game& game) {
    for (int count = 0; count < 100; ++count) game.player.money += 1;
    EXPECT_THAT(heard, ElementsAre());
  });
  EXPECT_THAT(heard, ElementsAre("100 to 200"));
}

TEST_F(Commands, writes_that_end_on_the_old_value_give_no_notification) {
  model.subscribe(
      *model, [&](const auto&) { heard.push_back(tw::export_json(model, tw::Export::changes)); });
  const tw::Outcome outcome = run(model, [](Game& game) {
    game.player.money += 5;
    game.player.money -= 5;
    game.scores = {1, 2, 3};
    game.stock.erase("wood");
    game.stock["wood"] = 5;
    game.stock["coal"] = 1;
    game.stock.erase("coal");
    tw::Owned<Inventory> same = tw::clone(*game.player.inventory);
    game.player.inventory->capacity = 0;
    game.player.inventory = std::move(same);
  });
  EXPECT_THAT(heard, ElementsAre());
  EXPECT_EQ(outcome.change_hash, 0U);
}

TEST_F(Commands, a_subscriber_is_told_the_command_and_its_player) {
  model.subscribe(model->player, [&](const tw::Change<Player>& change) {
    const Buy* buy = change.cause().as<Buy>();
    heard.push_back(tw::concat(
        {change.cause().name(), " ", change.cause().player, " ", buy != nullptr ? buy->price : 0}));
  });
  model.execute(Buy{.name = "hat", .price = 30}, 2);
  model.execute(Earn{.amount = 1});
  EXPECT_THAT(heard, ElementsAre("Buy 2 30", "Earn -1 0"));
}

TEST_F(Commands, nested_commands_are_queued_in_order) {
  model.subscribe(model->player.money, [&](const tw::Change<int>& change) {
    heard.push_back(std::to_string(change.now()));
    if (change.now() == 0) {
      EXPECT_EQ(model.execute(Earn{.amount = 100}).status, Status::queued);
    }
  });
  run(model, [&](Game& game) {
    EXPECT_EQ(model.execute(Earn{.amount = 1}).status, Status::queued);
    model.execute(Earn{.amount = 10});
    game.player.money = 0;
  });
  EXPECT_THAT(heard, ElementsAre("0", "1", "11", "111"));
}

TEST_F(Commands, what_a_reverted_command_queued_is_dropped) {
  run(model, [&](Game&) {
    model.execute(Earn{.amount = 1});
    return tw::refuse("no");
  });
  EXPECT_EQ(model->player.money, 100);
}

TEST_F(Commands, a_subscriber_that_feeds_itself_is_stopped) {
  model.subscribe(model->player.money, [&](const auto&) { model.execute(Earn{.amount = 1}); });
  EXPECT_EQ(fault_of([&] { model.execute(Earn{.amount = 1}); }), "model.command_loop");
}

TEST_F(Commands, a_list_says_what_was_removed_moved_added_and_changed) {
  run(model, [](Game& game) {
    game.player.inventory->items = {item("a"), item("b"), item("c"), item("d")};
  });
  model.subscribe(model->player.inventory->items, [&](const auto& change) {
    heard.push_back(spell(change.edits()));
    for (const tw::Edit& edit : change.edits()) {
      heard.push_back(tw::concat({change.item(edit).name.get(), *change.item(edit).count}));
    }
  });
  run(model, [](Game& game) {
    auto& items = game.player.inventory->items;
    items[0].count = 9;
    items.erase(0);
    items.move(2, 0);
    items[1].count = 2;
    items.push_back(item("e")).count = 3;
  });
  EXPECT_THAT(heard, ElementsAre("-0 2>0 +3 ~1", "a1", "d1", "e3", "b2"));
}

TEST_F(Commands, a_dictionary_says_what_was_removed_added_and_changed) {
  run(model, [](Game& game) { game.stock.set("coal", 8); });
  model.subscribe(model->stock, [&](const auto& change) {
    for (const tw::Edit& edit : change.edits()) {
      heard.push_back(tw::concat({spell({&edit, 1})[0], change.key(edit), change.item(edit)}));
    }
  });
  run(model, [](Game& game) {
    for (auto [key, amount] : game.stock) key == "coal" ? game.stock.erase(key) : amount++;
    game.stock["gold"] = 1;
  });
  EXPECT_THAT(heard, ElementsAre("-coal8", "+gold1", "~wood6"));
}

TEST_F(Commands, a_subscription_can_end_itself_or_another_from_its_own_call) {
  tw::SubscriptionId first;
  tw::SubscriptionId second;
  first = model.subscribe(model->player, [&, name = std::string(40, 'a')](const auto&) {
    model.unsubscribe(first);
    model.unsubscribe(second);
    model.subscribe(model->player, [&](const auto&) { heard.emplace_back("late"); });
    heard.push_back(name.substr(39));
  });
  second = model.subscribe(model->player, [&](const auto&) { heard.emplace_back("second"); });
  model.subscribe(model->player.money, [&](const auto&) {
    heard.emplace_back("once");
    return false;
  });
  model.execute(Earn{.amount = 1});
  model.execute(Earn{.amount = 1});
  EXPECT_THAT(heard, ElementsAre("a", "once", "late"));
}

TEST_F(Commands, a_subscription_follows_its_item_and_ends_with_it) {
  const auto alive = std::make_shared<int>();
  model.subscribe(model->player.inventory->items[1].count, [&, alive](const auto& change) {
    heard.push_back(std::to_string(change.now()));
  });
  run(model, [](Game& game) {
    game.player.inventory->items.erase(0);
    game.player.inventory->items[0].count = 3;
  });
  EXPECT_EQ(alive.use_count(), 2);
  run(model, [](Game& game) { game.player.inventory.reset(); });
  EXPECT_THAT(heard, ElementsAre("3"));
  EXPECT_EQ(alive.use_count(), 1);
}

TEST_F(Commands, apply_cannot_subscribe_as_a_revert_would_not_undo_it) {
  const auto outcome = run(model, [&](Game& game) { model.subscribe(game, [](const auto&) {}); });
  EXPECT_EQ(outcome.reason.text(), "model.subscription_in_command");
}

}  // namespace
}  // namespace game
