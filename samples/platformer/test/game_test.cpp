#include <gtest/gtest.h>

#include <tickwork/scenery/scenery.hpp>
#include <tickwork/timeline/random_input.hpp>
#include <tickwork/timeline/sync_test.hpp>

#include "play.hpp"

namespace platformer {
namespace {

tw::Vec3 place_of(std::string_view id) { return tw::find_by_id(id).position_3d(); }

void hop_to_the_first_rest(Play& play) {
  play.tap("jump");
  play.walk_to({0.3F, 0, 0.5F});
  play.walk_to({0, 0, -7.3F});
  play.leap_to({1.5F, 0.6F, -13.3F});
  play.leap_to({-1.8F, 1.5F, -19.5F});
  play.leap_to({-2.6F, 2.2F, -24.8F});
}

void stomp(Play& play, std::string_view id) {
  const tw::Entity prey = tw::find_by_id(id);
  play.wait_until(
      [&] { return tw::distance(prey.position_3d(), play.hero().position_3d()) < 2.2F; });
  play.hold("jump", true);
  play.wait_until([&] {
    if (!prey) return true;
    const tw::Vec3 left = prey.position_3d() - play.hero().position_3d();
    play.lean("move_x", tw::clamp(left.x, -1.0F, 1.0F));
    play.lean("move_y", tw::clamp(left.z, -1.0F, 1.0F));
    return false;
  });
  play.hold("jump", false);
}

/// Boards it when it next comes to `from`, and stands still until it is at `to`.
void ride(Play& play, std::string_view id, tw::Vec3 from, tw::Vec3 to) {
  play.wait_until([&] { return tw::distance(place_of(id), from) > 0.3F; });
  play.wait_until([&] { return tw::distance(place_of(id), from) < 0.2F; });
  play.leap_to(from);
  play.wait_until([&] { return tw::distance(place_of(id), to) < 0.1F; });
  EXPECT_LT(tw::distance(play.hero().position_3d(), to), 1) << id;
}

TEST(Platformer, a_bot_stomps_rides_pushes_and_bounces_its_way_to_the_star) {
  Play play;
  hop_to_the_first_rest(play);
  stomp(play, "first_slime");
  EXPECT_EQ(play.game().seat(0).hearts, full_hearts);
  play.walk_to({-2.8F, 2.2F, -31.3F});
  EXPECT_LT(tw::distance(play.game().checkpoint, place_of("first_flag")), 1);
  ride(play, "ferry", {-2.5F, 2.2F, -35}, {5.5F, 2.2F, -42});
  play.leap_to({8, 2.2F, -45.5F});
  play.walk_to({9, 2.2F, -46.5F});
  play.walk_to({9, 2.2F, -47.8F});
  play.lean("move_y", -1);
  play.wait_until([] { return place_of("step").z < -51.8F; });
  play.leap_to(place_of("step") + tw::Vec3{0, 0.65F, 0});
  play.leap_to({9, 6.3F, -54.5F});
  play.walk_to({8, 6.3F, -58.4F});
  play.leap_to({5, 7, -64.4F});
  ride(play, "lift", {0.5F, 7, -67.5F}, {0.5F, 11.5F, -67.5F});
  play.leap_to({-1.6F, 11.5F, -72.6F});
  play.walk_to({-3, 11.5F, -76});
  play.walk_to({-3, 15.5F, -84});
  play.walk_to({-3, 15.5F, -86});
  play.leap_to({-3, 15.7F, -90.8F});
  play.lean("move_y", -0.5F);
  play.hold("jump", true);
  play.wait_until([&] { return play.game().screen == Screen::won; });
  EXPECT_GE(play.game().coins(), 12);

  play.input.players[0] = {.present = true};
  play.wait(130);
  play.tap("jump");
  play.wait(5);
  EXPECT_EQ(play.game().screen, Screen::title);
  EXPECT_EQ(play.game().coins(), 0);
}

TEST(Platformer, a_fall_or_a_slime_costs_a_heart) {
  Play play;
  play.tap("jump");
  play.lean("move_y", 1);
  play.wait_until([&] { return play.game().seat(0).hearts == 2; });
  EXPECT_LT(tw::distance(play.hero().position_3d(), play.game().checkpoint), 2);
  hop_to_the_first_rest(play);
  play.lean("move_y", -0.3F);
  play.wait_until([&] { return play.hero().position_3d().z < -26.7F; });
  play.lean("move_y", 0);
  play.wait_until([&] { return play.game().seat(0).hearts == 1; });
  EXPECT_TRUE(tw::find_by_id("first_slime").has(tw::builtin::model));
}

TEST(Platformer, forwards_is_where_the_players_own_camera_looks) {
  Play play;
  play.tap("jump");
  play.lean("look_x", 1);
  play.wait(39);
  play.lean("look_x", 0);
  play.lean("move_y", -1);
  const tw::Vec3 before = play.hero().position_3d();
  play.wait(20);
  EXPECT_GT(tw::normalize(play.hero().position_3d() - before).x, 0.99F);
}

TEST(Platformer, a_camera_stays_in_front_of_a_trees_leaves) {
  Play play;
  play.tap("jump");
  const tw::Entity camera = play.game().seat(0).camera;
  play.lean("look_x", -1);
  play.wait(45);
  play.lean("look_x", 0);
  play.wait(20);
  EXPECT_GT(camera.position_3d().x, 2);
  EXPECT_LT(camera.position_3d().x, 5);
}

TEST(Platformer, players_get_a_hero_and_a_camera_as_they_come_and_lose_them_as_they_go) {
  Play play;
  play.input.players[2].present = true;
  play.wait(2);
  const Seat guest = play.game().seat(2);
  ASSERT_TRUE(guest.hero && guest.camera);
  EXPECT_EQ(guest.hero.slot("neck").read(tw::builtin::model).tint, seat_colors[2]);
  play.input.players[2].present = false;
  play.wait(2);
  EXPECT_FALSE(guest.hero || guest.camera);
}

TEST(Platformer, a_pause_stops_a_hero_in_the_air) {
  Play play;
  play.tap("jump");
  play.tap("jump");
  play.tap("pause");
  const tw::Vec3 hero = play.hero().position_3d();
  const tw::Vec3 slime = place_of("first_slime");
  play.wait(20);
  EXPECT_GT(hero.y, 0.1F);
  EXPECT_EQ(play.hero().position_3d(), hero);
  EXPECT_EQ(place_of("first_slime"), slime);
}

TEST(Platformer, random_play_by_four_leaves_the_title_and_passes_the_sync_test) {
  tw::RollbackTest sync_test;
  Play play({.seed = 1, .stepper = &sync_test});
  tw::RandomInput input(*cooked_game().content, 1, seat_count);
  play.run(input, 300);
  EXPECT_NE(play.game().screen, Screen::title);
  EXPECT_EQ(tw::query(tags::hero).count(), 4U);
}

}  // namespace
}  // namespace platformer
