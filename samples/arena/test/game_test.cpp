#include <set>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/state/diff.hpp>

#include "bot.hpp"
#include "hero.hpp"
#include "keys.hpp"
#include "pause_menu.hpp"
#include "play.hpp"
#include "shot.hpp"

namespace arena {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

constexpr int ticks_a_minute = 3600;

tw::Entity the_boss() { return tw::query(tags::boss).first(); }
int health_of(tw::Entity body) { return body.read(keys::health).left; }
std::size_t enemy_shot_count() { return tw::query(tags::enemy_shot).count(); }

void choose_from_pause_menu(Play& play, MenuItem item) {
  play.tap("pause");
  tw::PlayerInput down;
  lean(content(), down, "move_y", 1);
  for (int step = 0; step < static_cast<int>(item); ++step) {
    play.hold(down, 10);
    play.wait(1);
  }
  play.tap("confirm");
}

/// The heading of the first bolt that `input` fires, once there is an enemy.
tw::Vec2 first_bolt_heading(Play& play, const tw::PlayerInput& input) {
  play.wait_until([] { return tw::query(tags::enemy).count() > 0; });
  play.hold(input, 1);
  return tw::normalize(tw::query(keys::velocity).first().read(keys::velocity));
}

TEST(Arena, a_good_player_meets_every_wave_enemy_and_pickup_and_wins_in_about_five_minutes) {
  Play play({.seed = 3, .heap_policy = tw::HeapPolicy::count});
  Bot bot(content(), 1, 4);
  std::set<int> hours;
  std::set<std::string_view> enemies;
  std::set<std::string_view> pickups;
  play.run_until(bot, [&] {
    hours.insert(play.match().hour);
    tw::query(tags::enemy).read([&](tw::Entity enemy) { enemies.insert(enemy.name().text()); });
    tw::query(tags::pickup, tw::builtin::sprite).read([&](const tw::Sprite& sprite) {
      pickups.insert(sprite.clip.text());
    });
    return play.match().screen == Screen::victory;
  });
  EXPECT_THAT(hours, ElementsAre(0, 6, 7, 8, 9, 10, 11, 12));
  EXPECT_THAT(enemies, UnorderedElementsAre("mite", "watcher", "alarm", "ram", "boss"));
  EXPECT_THAT(pickups, UnorderedElementsAre("cog", "heart", "spread", "rapid", "shield", "nova"));
  EXPECT_GT(play.match().battle_ticks, 7 * ticks_a_minute / 2);
  EXPECT_LT(play.match().battle_ticks, 6 * ticks_a_minute);
  EXPECT_EQ(play.world().heap_allocation_count(), 0U);

  play.wait(90);
  const int points = play.match().score.points;
  play.tap("fire");
  EXPECT_EQ(play.match().screen, Screen::battle);
  EXPECT_EQ(play.match().score.points, 0);
  EXPECT_EQ(play.match().best_points, points);
}

TEST(Arena, players_join_on_the_title_and_in_the_middle_of_a_battle) {
  Play play({});
  play.tap("fire", 2);
  EXPECT_EQ(play.match().screen, Screen::title);
  EXPECT_TRUE(play.hero(2));
  play.tap("fire", 2);
  EXPECT_EQ(play.match().screen, Screen::battle);
  EXPECT_FALSE(play.hero(0));
  for (const int seat : {0, 1, 3}) play.tap("fire", seat);
  EXPECT_EQ(tw::query(tags::standing).count(), 4U);
}

TEST(Arena, the_stick_and_the_pointer_aim_and_the_fire_button_aims_by_itself) {
  Play stick({.scene = "scenes/battle"});
  tw::PlayerInput up;
  lean(content(), up, "aim_y", -1);
  EXPECT_FLOAT_EQ(first_bolt_heading(stick, up).y, -1);

  Play mouse({.scene = "scenes/battle"});
  const tw::PlayerInput click{
      .held = button(content(), "fire_at_pointer"), .pointer_x = 20, .pointer_y = 216};
  EXPECT_FLOAT_EQ(first_bolt_heading(mouse, click).x, -1);

  Play keyboard({.scene = "scenes/boss"});
  const tw::Vec2 heading = first_bolt_heading(keyboard, {.held = button(content(), "fire")});
  const tw::Vec2 to_boss = tw::normalize(the_boss().position() - keyboard.hero().position());
  EXPECT_GT(tw::dot(heading, to_boss), 0.99F);
}

TEST(Arena, a_friend_raises_a_fallen_hero) {
  Play play({.scene = "scenes/boss"});
  play.wait_until([&] { return health_of(play.hero()) == 1; });
  play.tap("fire", 1);
  play.wait_until([&] { return !play.hero().has(tags::standing); });
  EXPECT_EQ(health_of(play.hero()), 0);

  Bot friends(content(), 2, 4);
  play.run_until(friends, [&] { return play.hero().has(tags::standing); });
  EXPECT_EQ(health_of(play.hero()), 2);
}

TEST(Arena, a_pause_of_any_length_changes_only_the_tick) {
  Play play({.scene = "scenes/boss"});
  play.wait_until([] { return enemy_shot_count() > 10; });
  play.tap("pause");
  ASSERT_EQ(play.match().screen, Screen::paused);
  const tw::Json before = play.world().to_json();
  play.wait(300);
  std::vector<std::string> changed;
  for (const auto& field : tw::diff_states(before, play.world().to_json())) {
    changed.push_back(field.path);
  }
  EXPECT_THAT(changed, ElementsAre("tick"));

  const tw::Entity shot = tw::query(tags::enemy_shot).first();
  const tw::Vec2 paused_at = shot.position();
  play.tap("pause");
  EXPECT_TRUE(!shot || shot.position() != paused_at);
}

TEST(Arena, the_pause_menu_restarts_and_quits_to_a_title_that_is_not_paused) {
  Play play({.scene = "scenes/battle"});
  play.wait_until([&] { return health_of(play.hero()) < 5; });
  choose_from_pause_menu(play, MenuItem::restart);
  EXPECT_EQ(play.match().screen, Screen::battle);
  EXPECT_EQ(health_of(play.hero()), 5);
  EXPECT_EQ(tw::query(tags::enemy).count(), 0U);

  choose_from_pause_menu(play, MenuItem::title);
  EXPECT_EQ(play.match().screen, Screen::title);
  play.tap("confirm");
  EXPECT_EQ(play.match().screen, Screen::battle);
}

TEST(Arena, rewinding_undoes_a_game_over_and_the_recording_keeps_what_was_played_instead) {
  Play play({.scene = "scenes/battle", .rewind_ticks = ticks_a_minute});
  play.wait_until([&] { return health_of(play.hero()) == 4; });
  const std::int64_t first_wound = play.world().tick();
  play.wait_until([&] { return play.match().screen == Screen::defeat; });
  const std::int64_t defeat = play.world().tick();

  while (play.world().tick() > first_wound - 90) {
    ASSERT_TRUE(play.session().seek(play.world().tick() - 2));
  }
  EXPECT_EQ(play.match().screen, Screen::battle);
  EXPECT_EQ(health_of(play.hero()), 5);
  Bot bot(content(), 1, 4);
  play.run_until(bot, [&] { return play.world().tick() == defeat; });
  EXPECT_EQ(play.match().screen, Screen::battle);
  EXPECT_GT(play.match().score.kills, 0);

  tw::MemoryFileSystem files;
  const auto replay = tw::Session::replay(arena_game(), files, play.session().recording());
  ASSERT_TRUE(replay && (*replay)->seek(defeat));
  EXPECT_EQ((*replay)->world().hash(), play.world().hash());
}

TEST(Arena, rewinding_into_the_middle_of_a_boss_pattern_continues_it_shot_for_shot) {
  Play play({.scene = "scenes/boss", .rewind_ticks = ticks_a_minute});
  play.wait_until([] { return enemy_shot_count() > 0; });
  const std::int64_t middle = play.world().tick() + 5;
  play.wait(5);
  const std::size_t shots_in_the_middle = enemy_shot_count();
  play.wait(60);
  ASSERT_GT(enemy_shot_count(), shots_in_the_middle);
  play.wait(340);
  const std::uint64_t later_hash = play.world().hash();

  ASSERT_TRUE(play.session().seek(middle));
  EXPECT_EQ(enemy_shot_count(), shots_in_the_middle);
  play.wait(400);
  EXPECT_EQ(play.world().hash(), later_hash);
}

}  // namespace
}  // namespace arena
