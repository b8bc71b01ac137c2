#include <algorithm>
#include <functional>
#include <random>

#include <gtest/gtest.h>

#include <tickwork/content/content.hpp>
#include <tickwork/core/text.hpp>

namespace tw {
namespace {

Content small_game() {
  Content content;
  content.add_action({.name = "fire"});
  content.add_action({.name = "move_x", .kind = ActionKind::axis});
  content.add_action({.name = "jump"});
  content.add_image({.name = "art/hero", .width = 4, .height = 2});
  content.add_scene("scenes/main", Json::object({{"speed", 1}}));
  content.add_pool({"enemies", {"grunt", "leader"}});
  return content;
}

TEST(Content, buttons_and_axes_are_each_numbered_in_order) {
  const Content content = small_game();
  EXPECT_EQ(content.action("move_x")->index, 0);
  EXPECT_EQ(content.action("jump")->index, 1);
  EXPECT_EQ(content.action("duck"), nullptr);
}

TEST(Content, finds_each_of_many_assets_and_only_under_its_own_kind) {
  Content content;
  for (int index = 0; index < 100; ++index) content.add_data(Name::intern(concat({index})), index);
  for (int index = 0; index < 100; ++index) {
    EXPECT_EQ(content.data(Name::intern(concat({index})))->as_int64(), index);
  }
  EXPECT_EQ(content.data("100"), nullptr);
  EXPECT_EQ(content.scene("1"), nullptr);
}

TEST(Content, an_image_with_no_sheet_is_one_frame_pivoted_at_its_centre) {
  const Content content = small_game();
  const SheetFrame& frame = content.sheet("art/hero")->frames.at(0);
  EXPECT_EQ(frame.rect, (Rect{0, 0, 4, 2}));
  EXPECT_EQ(frame.pivot, (Vec2{2, 1}));
}

TEST(Content, suggests_the_name_meant_by_a_slip_a_bare_name_or_a_file_name) {
  for (const char* const typed : {"scenes/mian", "main", "scenes/main.scene.json"}) {
    EXPECT_EQ(small_game().suggest(AssetKind::scene, typed), "Did you mean 'scenes/main'?");
  }
}

TEST(Content, the_fingerprint_follows_what_gameplay_reads_and_nothing_else) {
  const auto changes_it = [](const std::function<void(Content&)>& change) {
    Content content = small_game();
    change(content);
    return content.fingerprint() != small_game().fingerprint();
  };
  EXPECT_TRUE(changes_it([](Content& game) { game.settings.tick_rate = 30; }));
  EXPECT_TRUE(changes_it([](Content& game) { game.add_action({.name = "duck"}); }));
  EXPECT_TRUE(changes_it([](Content& game) { game.add_pool({"enemies", {"leader", "grunt"}}); }));
  EXPECT_TRUE(changes_it(
      [](Content& game) { game.add_scene("scenes/main", Json::object({{"speed", 2}})); }));
  EXPECT_TRUE(
      changes_it([](Content& game) { game.add_sheet({.name = "art/hero", .frames = {{}}}); }));
  EXPECT_FALSE(changes_it([](Content& game) { game.settings.name = "Renamed"; }));
  EXPECT_FALSE(changes_it([](Content& game) { game.add_font({.name = "fonts/title"}); }));
  EXPECT_FALSE(changes_it([](Content& game) { game.add_image({"art/hero", 4, 2, {1, 2, 3}}); }));
}

TEST(Clip, loops_or_holds_its_last_frame) {
  Clip clip{.name = "run", .steps = {{7, 2}, {8, 1}}};
  EXPECT_EQ(clip.length_ticks(), 3);
  EXPECT_EQ(clip.frame_at(-5), 7);
  EXPECT_EQ(clip.frame_at(1), 7);
  EXPECT_EQ(clip.frame_at(2), 8);
  EXPECT_EQ(clip.frame_at(3), 7);
  clip.loops = false;
  EXPECT_EQ(clip.frame_at(3), 8);
}

TEST(Pool, two_in_ten_means_one_in_every_five) {
  const std::vector<PoolWeight> weights = {{"grunt", 8}, {"leader", 2}};
  EXPECT_EQ(spread_evenly(weights),
            (std::vector<Name>{"grunt", "grunt", "leader", "grunt", "grunt"}));
}

TEST(Pool, every_window_holds_each_outcome_exactly_its_weight_and_none_bunches) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    std::vector<PoolWeight> weights = {{"a", 1}, {"b", 0}, {"c", 0}, {"d", 0}};
    int total = 0;
    for (PoolWeight& entry : weights) total += entry.weight += static_cast<int>(random() % 12);
    const std::vector<Name> cycle = spread_evenly(weights);
    const std::size_t start = random() % 100;
    for (const PoolWeight& entry : weights) {
      int dealt = 0;
      for (int deal = 1; deal <= total; ++deal) {
        dealt +=
            cycle[(start + static_cast<std::size_t>(deal)) % cycle.size()] == entry.outcome ? 1 : 0;
        ASSERT_LT(std::abs((dealt * total) - (deal * entry.weight)), 2 * total);
      }
      ASSERT_EQ(dealt, entry.weight);
    }
  }
}

}  // namespace
}  // namespace tw
