#include "props.hpp"

#include <gtest/gtest.h>

#include "bot.hpp"
#include "keys.hpp"
#include "play.hpp"
#include "room.hpp"

namespace arena {
namespace {

tw::Entity prop_at(tw::Vec2 position) {
  tw::Entity found;
  tw::query(tags::prop).read([&](tw::Entity prop) {
    if (prop.position() == position) found = prop;
  });
  return found;
}

tw::PlayerInput stick(tw::Name x_axis, tw::Name y_axis, tw::Vec2 direction) {
  tw::PlayerInput input;
  lean(content(), input, x_axis, direction.x);
  lean(content(), input, y_axis, direction.y);
  return input;
}

TEST(Props, a_shot_keg_rolls_away_and_blows_up_and_throws_the_crate_beside_it) {
  Play play({.scene = "scenes/battle"});
  play.wait(5);
  const tw::Vec2 keg_spot{150, 286};
  const tw::Vec2 crate_spot{180, 276};
  const tw::Entity keg = prop_at(keg_spot);
  const tw::Entity crate = prop_at(crate_spot);
  ASSERT_TRUE(keg && crate);
  play.hold(stick("move_x", "move_y", {-1, 0}), 62);
  play.hold(stick("move_x", "move_y", {0, 1}), 34);
  play.hold(stick("aim_x", "aim_y", tw::normalize(keg_spot - play.hero().position())), 1);
  play.wait(20);
  EXPECT_NE(keg.position(), keg_spot);
  play.wait(40);
  EXPECT_FALSE(keg);
  play.wait(30);
  EXPECT_GT(tw::distance(crate.position(), crate_spot), 30);
  EXPECT_EQ(play.hero().read(keys::health).left, 5);
}

TEST(Props, a_hero_pushes_a_crate_and_the_wall_stops_it) {
  Play play({.scene = "scenes/battle"});
  play.wait(5);
  const tw::Entity crate = prop_at({180, 276});
  const auto walk_towards = [&](tw::Vec2 goal) {
    play.hold(stick("move_x", "move_y", tw::normalize(goal - play.hero().position())), 1);
  };
  for (int tick = 0; tick < 40; ++tick) walk_towards({180, 250});
  for (int tick = 0; tick < 150; ++tick) walk_towards(crate.position() + tw::Vec2{0, -8});
  EXPECT_NEAR(crate.position().y, floor_area.max().y - 7, 1);
}

}  // namespace
}  // namespace arena
