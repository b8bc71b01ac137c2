#include <gtest/gtest.h>

#include <tickwork/timeline/random_input.hpp>
#include <tickwork/timeline/sync_test.hpp>

#include "../view/hud.hpp"
#include "bot.hpp"
#include "health.hpp"
#include "production.hpp"
#include "referee.hpp"
#include "table.hpp"

namespace skirmish {
namespace {

struct UseTheHeap : tw::Behaviour<UseTheHeap> {
  TW_FIELDS()
  static void update(tw::Entity /*entity*/) { ::operator delete(::operator new(1)); }
};

void play_randomly(Table& table, tw::RandomInput& source, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) table.step(source.next(table.world()).input);
}

TEST(Matches, the_project_has_no_mistakes) {
  for (const tw::Diagnostic& mistake : tw::check_scenes(*game().content)) {
    ADD_FAILURE() << tw::to_string(mistake);
  }
  EXPECT_EQ(game().content->settings.tick_rate, ticks_per_second);
}

TEST(Matches, the_computer_beats_an_idle_player_who_can_then_start_again) {
  Table table("scenes/title");
  ASSERT_EQ(table.order(Play{.mode = Mode::hard}), "");
  ASSERT_TRUE(table.wait_until(300, [&] { return table.model().phase == Phase::over; }));
  EXPECT_EQ(table.model().winner, red);
  EXPECT_EQ(table.order(Stop{.units = pieces_of(red, Kind::worker)}, red), "not_playing");

  ASSERT_EQ(table.order(Play{.mode = Mode::easy}), "");
  const Table fresh;
  EXPECT_EQ(table.model().phase, Phase::playing);
  for (const int side : {blue, red}) {
    EXPECT_EQ(table.side(side).gold, fresh.side(side).gold);
    EXPECT_EQ(table.side(side).supply_used, fresh.side(side).supply_used);
    EXPECT_EQ(table.side(side).housing, fresh.side(side).housing);
  }
}

TEST(Matches, a_player_with_a_plain_plan_beats_the_computer) {
  Table table;
  for (int second = 0; second < 480 && table.model().phase == Phase::playing; ++second) {
    table.step(bot_orders(table.side()));
    table.wait(1);
  }
  EXPECT_EQ(table.model().winner, blue);
  EXPECT_GT(table.side(red).score.trained, 15) << "the computer put up a fight";
  EXPECT_GT(table.side(blue).score.lost, 0);
}

TEST(Matches, random_input_gets_past_the_title_and_plays_and_passes_the_sync_test) {
  tw::RollbackTest sync_test;
  Table table("scenes/title", &sync_test);
  tw::RandomInput source(*game().content, 1, 1);
  play_randomly(table, source, 60 * ticks_per_second);
  EXPECT_GT(table.side().score.gathered, 100);
  EXPECT_GT(table.side().score.trained, 0);
  EXPECT_GT(table.side().score.built, 0);
}

TEST(Matches, a_save_in_the_middle_of_digging_building_and_fighting_continues_exactly) {
  Table played;
  Table reloaded;
  for (Table* table : {&played, &reloaded}) {
    const tw::ReadScope scope(table->world());
    for (const Kind kind : {Kind::soldier, Kind::archer, Kind::knight, Kind::tower}) {
      table->place(kind, blue, {60, 10 + (2 * static_cast<int>(kind))});
      if (kind != Kind::tower) table->place(kind, red, {63, 10 + static_cast<int>(kind)});
    }
  }
  for (int tick = 0; tick < 20 * ticks_per_second; ++tick) {
    const tw::TickInput input = tick % 30 == 0 ? bot_orders(reloaded.side()) : tw::TickInput{};
    if (tick % 7 == 0) {
      const tw::Result<> loaded = reloaded.world().load(reloaded.world().to_json());
      ASSERT_TRUE(loaded) << tw::to_string(loaded.error());
    }
    played.step(input);
    reloaded.step(input);
    ASSERT_EQ(reloaded.world().hash(), played.world().hash()) << "tick " << tick;
  }
  EXPECT_GT(played.side().score.lost + played.side(red).score.lost, 2);
  EXPECT_GT(played.side().score.gathered, 0);
}

TEST(Matches, the_hud_follows_orders_a_rewind_and_a_load) {
  Table table;
  const tw::Entity keep = tw::find_by_id("blue_keep");
  Hud hud(blue);
  hud.listen(table.world());
  EXPECT_EQ(hud.gold, 150);
  const tw::Snapshot start = table.world().snapshot();

  table.order(Select{.pieces = {keep}});
  table.order(Train{.building = keep});
  table.order(Train{.building = keep, .kind = Kind::knight});
  EXPECT_EQ(hud.gold, 150) << "it knows only what it has been told";
  hud.listen(table.world());
  EXPECT_EQ(hud.gold, 100);
  EXPECT_EQ(hud.jobs.size(), 1U);
  EXPECT_EQ(hud.selection.size(), 1U);
  EXPECT_EQ(hud.refusal.text(), "unable");
  const tw::Json save = table.world().to_json();

  table.stage([&] { hurt(keep, {.damage = 9999}); });
  hud.listen(table.world());
  EXPECT_EQ(hud.phase, Phase::over);

  table.world().restore(start);
  hud.listen(table.world());
  EXPECT_EQ(hud.phase, Phase::playing);
  EXPECT_EQ(hud.gold, 150);
  EXPECT_TRUE(hud.refusal.empty());

  ASSERT_TRUE(table.world().load(save));
  hud.listen(table.world());
  EXPECT_EQ(hud.gold, 100);
  EXPECT_EQ(hud.jobs.size(), 1U);
  EXPECT_EQ(hud.selection.at(0).entity, keep);
}

TEST(Matches, five_thousand_units_fight_through_the_sync_test_with_no_heap) {
  tw::RollbackTest sync_test;
  Table table("scenes/horde", &sync_test);
  for (int tick = 0; tick < 20; ++tick) table.step();
  EXPECT_NE(table.side().alarm->tick, 0) << "blows have landed";
  EXPECT_EQ(table.side(blue).unit_count + table.side(red).unit_count, 5000);
  int fighting = 0;
  tw::query(keys::order).read([&](const Order& order) { fighting += order.target ? 1 : 0; });
  EXPECT_GT(fighting, 4000);
  EXPECT_EQ(table.world().heap_allocation_count(), 0U);

  table.stage([] { tw::create_entity().add_behaviour<UseTheHeap>(); });
  EXPECT_THROW(table.step(), std::runtime_error) << "the guard is watching";
}

}  // namespace
}  // namespace skirmish
