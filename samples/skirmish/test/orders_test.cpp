#include <algorithm>
#include <climits>

#include <gtest/gtest.h>

#include "health.hpp"
#include "pieces.hpp"
#include "production.hpp"
#include "referee.hpp"
#include "table.hpp"
#include "terrain.hpp"
#include "walking.hpp"

namespace skirmish {
namespace {

constexpr tw::IVec2 free_tile{17, 36};

/// The valley, with nobody playing red.
struct Orders : testing::Test, Table {
  Orders() { dismiss_computer(); }

  /// The command must change nothing in the model.
  template <class Command>
  std::string_view refusal_of(const Command& command, int player = blue) {
    const std::uint64_t before = tw::find_model<Match>(world())->hash();
    const std::string_view reason = order(command, player);
    EXPECT_EQ(tw::find_model<Match>(world())->hash(), before) << reason;
    return reason;
  }

  const tw::Entity keep = tw::find_by_id("blue_keep");
  const tw::Entity worker = tw::find_by_id("blue_worker_1");
  const tw::Entity mine = tw::find_by_id("blue_mine");
  const tw::Entity red_keep = tw::find_by_id("red_keep");
  const tw::Entity red_worker = tw::find_by_id("red_worker_1");
};

TEST_F(Orders, harvesting_moves_gold_from_the_mine_to_the_purse_until_stopped) {
  ASSERT_EQ(order(Harvest{.workers = {worker}, .mine = mine}), "");
  ASSERT_TRUE(wait_until(30, [&] { return side().gold == 180; }));
  EXPECT_EQ(mine.read(keys::gold_left), 5970);

  ASSERT_EQ(order(Stop{.units = {worker}}), "");
  wait(10);
  EXPECT_EQ(side().gold, 180);
  EXPECT_FALSE(worker.owner());
}

TEST_F(Orders, a_mine_that_runs_out_frees_its_tiles_and_its_workers) {
  const Plot plot = mine.read(keys::plot);
  const Units workers = pieces_of(blue, Kind::worker);
  stage([&] { mine.set(keys::gold_left, 25); });
  ASSERT_EQ(order(Harvest{.workers = workers, .mine = mine}), "");
  wait(12);
  EXPECT_EQ(side().gold, 175);
  EXPECT_FALSE(mine);
  EXPECT_NE(side().worked_out->tick, 0);
  EXPECT_TRUE(terrain().grid().is_open(plot));
  for (const tw::Entity idle : workers) EXPECT_EQ(idle.read(keys::order).stance, Stance::guard);
}

TEST_F(Orders, workers_keep_delivering_to_a_keep_that_is_walled_in_on_their_side) {
  for (const tw::IVec2 tile : {tw::IVec2{10, 40}, {12, 40}, {10, 42}})
    place(Kind::house, blue, tile);
  for (int at = 0; at < 6; ++at) place(Kind::worker, blue, {8, 40 + at});
  const Units workers = pieces_of(blue, Kind::worker);
  ASSERT_EQ(order(Harvest{.workers = workers, .mine = mine}), "");
  wait(25);
  for (const tw::Entity each : workers) EXPECT_EQ(each.read(keys::order).stance, Stance::labour);
  EXPECT_GE(side().score.gathered, 200);
}

TEST_F(Orders, a_group_finds_the_ford_and_never_sets_foot_on_a_blocked_tile) {
  Units knights;
  for (int at = 0; at < 9; ++at)
    knights.push_back(place(Kind::knight, blue, {24 + (at % 3), 17 + (at / 3)}));
  const tw::Vec2 far_bank = center_of({34, 13});
  ASSERT_FALSE(terrain().grid().is_clear(knights[0].position(), far_bank));
  ASSERT_EQ(order(Move{.units = knights, .to = far_bank}), "");
  ASSERT_TRUE(wait_until(20, [&] {
    for (const tw::Entity knight : knights)
      EXPECT_TRUE(terrain().grid().is_open(tile_at(knight.position())));
    return std::ranges::none_of(knights, is_walking);
  }));
  for (const tw::Entity knight : knights) EXPECT_LT(tw::distance(knight.position(), far_bank), 48);
}

TEST_F(Orders, a_building_raised_in_the_way_is_walked_round) {
  const tw::Entity soldier = place(Kind::soldier, blue, {14, 36});
  const tw::Vec2 to = center_of({22, 36});
  ASSERT_EQ(order(Move{.units = {soldier}, .to = to}), "");
  place(Kind::barracks, blue, {18, 36});
  ASSERT_TRUE(wait_until(8, [&] { return !is_walking(soldier); }));
  EXPECT_LT(tw::distance(soldier.position(), to), 3);
}

TEST_F(Orders, a_house_is_paid_for_at_once_and_gives_supply_when_finished) {
  const tw::Entity bystander = place(Kind::soldier, blue, free_tile);
  ASSERT_EQ(order(Build{.workers = {worker}, .kind = Kind::house, .corner = free_tile}), "");
  const tw::Entity house = pieces_of(blue, Kind::house).at(0);
  EXPECT_EQ(side().gold, 90);
  EXPECT_EQ(side().housing, 10);
  EXPECT_TRUE(terrain().grid().is_open(tile_at(bystander.position())));

  ASSERT_TRUE(wait_until(20, [&] { return is_finished(house); }));
  EXPECT_EQ(side().housing, 18);
  EXPECT_FALSE(is_wounded(house));
  EXPECT_TRUE(wait_until(20, [&] { return side().gold > 90; })) << "its builder goes digging";
}

TEST_F(Orders, a_worker_mends_a_damaged_building) {
  stage([&] { hurt(keep, {.damage = 32}); });
  EXPECT_EQ(health_of(keep), 1170) << "its armour is 2";
  ASSERT_EQ(order(Repair{.workers = {worker}, .building = keep}), "");
  EXPECT_TRUE(wait_until(8, [&] { return !is_wounded(keep); }));
}

TEST_F(Orders, units_are_trained_in_turn_and_go_to_the_rally_point) {
  const tw::Vec2 rally_point = center_of({18, 46});
  ASSERT_EQ(order(Rally{.building = keep, .to = rally_point}), "");
  for (int job = 0; job < 3; ++job) ASSERT_EQ(order(Train{.building = keep}), "");
  ASSERT_EQ(order(Cancel{.building = keep}), "");
  EXPECT_EQ(side().gold, 50);
  EXPECT_EQ(side().supply_used, 6);

  wait(7);
  EXPECT_EQ(side().unit_count, 5);
  wait(8);
  EXPECT_EQ(side().unit_count, 6);
  EXPECT_EQ(side().supply_used, 6);
  EXPECT_LT(tw::distance(pieces_of(blue, Kind::worker).back().position(), rally_point), 16);
}

TEST_F(Orders, a_building_that_falls_gives_back_what_its_jobs_cost) {
  const tw::Entity barracks = place(Kind::barracks, blue, free_tile);
  ASSERT_EQ(order(Train{.building = barracks, .kind = Kind::knight}), "");
  ASSERT_EQ(order(Select{.pieces = {barracks}}), "");
  stage([&] { hurt(barracks, {.damage = 9999}); });
  EXPECT_EQ(side().gold, 150);
  EXPECT_EQ(side().supply_used, 4);
  EXPECT_TRUE(side().jobs.empty());
  EXPECT_TRUE(side().selection.empty());
}

TEST_F(Orders, an_attack_hunts_its_target_past_other_enemies) {
  const tw::Entity knight = place(Kind::knight, blue, {28, 34});
  const tw::Entity nearer = place(Kind::worker, red, {31, 33});
  const tw::Entity target = place(Kind::archer, red, {37, 31});
  ASSERT_EQ(order(Attack{.units = {knight}, .target = target}), "");
  ASSERT_TRUE(wait_until(6, [&] { return !target.read(keys::can_act).value(); }))
      << "it is stunned";
  ASSERT_TRUE(wait_until(6, [&] { return !target; }));
  EXPECT_FALSE(is_wounded(nearer));
  EXPECT_TRUE(is_wounded(knight)) << "the archer shot back";
  EXPECT_EQ(side(red).score.lost, 1);
}

TEST_F(Orders, a_march_passes_an_enemy_that_an_advance_kills_on_its_way) {
  const tw::Entity soldier = place(Kind::soldier, blue, {24, 37});
  const tw::Entity enemy = place(Kind::worker, red, {28, 33});
  const tw::Vec2 start = soldier.position();
  ASSERT_EQ(order(Move{.units = {soldier}, .to = center_of({38, 30})}), "");
  ASSERT_TRUE(wait_until(12, [&] { return !is_walking(soldier); }));
  EXPECT_FALSE(is_wounded(enemy));

  ASSERT_EQ(order(Move{.units = {soldier}, .to = start, .fighting = true}), "");
  ASSERT_TRUE(wait_until(20, [&] { return tw::distance(soldier.position(), start) < 4; }));
  EXPECT_FALSE(enemy);
}

TEST_F(Orders, a_tower_shoots_intruders_and_a_keep_heals_only_its_neighbours) {
  place(Kind::tower, blue, {28, 34});
  const tw::Entity intruder = place(Kind::worker, red, {32, 33});
  const tw::Entity far_away = place(Kind::worker, blue, {12, 20});
  stage([&] {
    hurt(worker, {.damage = 3});
    hurt(far_away, {.damage = 3});
  });
  wait(5);
  EXPECT_FALSE(intruder);
  EXPECT_FALSE(is_wounded(worker));
  EXPECT_TRUE(is_wounded(far_away));
}

TEST_F(Orders, a_pause_stops_walking_and_training_and_takes_no_orders) {
  ASSERT_EQ(order(Train{.building = keep}), "");
  ASSERT_EQ(order(Harvest{.workers = {worker}, .mine = mine}), "");
  wait(1);
  ASSERT_EQ(order(Pause{}), "");
  const tw::Vec2 position = worker.position();
  wait(10);
  EXPECT_EQ(refusal_of(Stop{.units = {worker}}), "not_playing");
  EXPECT_EQ(worker.position(), position);

  ASSERT_EQ(order(Pause{.paused = false}), "");
  wait(4);
  EXPECT_EQ(side().unit_count, 4);
  wait(2);
  EXPECT_EQ(side().unit_count, 5);
}

TEST_F(Orders, bad_orders_to_units_are_refused_and_change_nothing) {
  const tw::Entity soldier = place(Kind::soldier, blue, free_tile);
  const tw::Entity never_born = tw::Entity::from_raw(0xfffffff);
  ASSERT_EQ(order(Select{.pieces = {worker, worker, never_born}}), "");
  EXPECT_EQ(side().selection.size(), 1U);

  EXPECT_EQ(refusal_of(Select{.pieces = {soldier, red_worker}}), "not_yours");
  EXPECT_EQ(refusal_of(Move{.units = {worker, red_worker}, .to = {99, 99}}), "not_yours");
  EXPECT_EQ(refusal_of(Move{.units = {worker}, .to = {99, 99}}, 5), "not_playing");
  EXPECT_EQ(refusal_of(Move{.units = {keep}, .to = {99, 99}}), "unable");
  EXPECT_EQ(refusal_of(Move{.units = {never_born}, .to = {99, 99}}), "nobody");
  EXPECT_EQ(refusal_of(Move{.units = {worker}, .to = {-1, 99}}), "off_the_map");
  EXPECT_EQ(refusal_of(Move{.units = {worker}, .to = {tw::not_a_number, 99}}), "off_the_map");
  EXPECT_EQ(refusal_of(Attack{.units = {soldier}, .target = worker}), "not_an_enemy");
  EXPECT_EQ(refusal_of(Attack{.units = {soldier}, .target = mine}), "not_an_enemy");
  EXPECT_EQ(refusal_of(Harvest{.workers = {soldier}, .mine = mine}), "unable");
  EXPECT_EQ(refusal_of(Harvest{.workers = {worker}, .mine = keep}), "not_a_mine");
  EXPECT_EQ(refusal_of(Repair{.workers = {worker}, .building = keep}), "undamaged");
  EXPECT_EQ(refusal_of(Repair{.workers = {worker}, .building = red_keep}), "not_yours");
  EXPECT_EQ(refusal_of(Pause{.paused = false}), "not_playing");
  EXPECT_EQ(worker.read(keys::order).stance, Stance::guard);
}

TEST_F(Orders, bad_building_orders_are_refused_and_cost_nothing) {
  const auto build = [&](Kind kind, tw::IVec2 corner) {
    return refusal_of(Build{.workers = {worker}, .kind = kind, .corner = corner});
  };
  EXPECT_EQ(build(Kind::keep, free_tile), "too_poor");
  EXPECT_EQ(build(Kind::knight, free_tile), "unable");
  EXPECT_EQ(build(static_cast<Kind>(200), free_tile), "unable");
  EXPECT_EQ(build(Kind::house, {44, 32}), "blocked");
  EXPECT_EQ(build(Kind::house, keep.read(keys::plot).corner), "blocked");
  EXPECT_EQ(build(Kind::house, {INT_MAX, INT_MAX}), "off_the_map");
  EXPECT_EQ(build(Kind::house, {8, 37}), "near_mine");
  EXPECT_EQ(build(Kind::tower, {62, 12}), "near_enemy");
  EXPECT_TRUE(pieces_of(blue, Kind::house).empty());
}

TEST_F(Orders, bad_training_orders_are_refused_and_cost_nothing) {
  ASSERT_EQ(order(Build{.workers = {worker}, .kind = Kind::barracks, .corner = free_tile}), "");
  const tw::Entity site = pieces_of(blue, Kind::barracks).at(0);
  EXPECT_EQ(refusal_of(Train{.building = keep}), "too_poor");
  EXPECT_EQ(refusal_of(Train{.building = red_keep}), "not_yours");
  EXPECT_EQ(refusal_of(Train{.building = keep, .kind = Kind::knight}), "unable");
  EXPECT_EQ(refusal_of(Train{.building = worker, .kind = Kind::house}), "unable");
  EXPECT_EQ(refusal_of(Train{.building = site, .kind = Kind::soldier}), "unfinished");
  EXPECT_EQ(refusal_of(Cancel{.building = keep}), "no_job");
  EXPECT_EQ(refusal_of(Rally{.building = keep, .to = {9999, 0}}), "off_the_map");

  grant(1000);
  for (int job = 0; job < max_jobs_per_building; ++job)
    ASSERT_EQ(order(Train{.building = keep}), "");
  EXPECT_EQ(refusal_of(Train{.building = keep}), "queue_full");
  const tw::Entity barracks = place(Kind::barracks, blue, {20, 46});
  EXPECT_EQ(refusal_of(Train{.building = barracks, .kind = Kind::knight}), "no_supply");
}

}  // namespace
}  // namespace skirmish
