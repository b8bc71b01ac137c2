#include <algorithm>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <tickwork/state/random.hpp>

#include "flow_field.hpp"

namespace skirmish {
namespace {

constexpr int no_way = 1'000'000;

Grid grid_of(std::initializer_list<std::string_view> rows) {
  Grid grid;
  for (const std::string_view row : rows) grid.add_row(row);
  return grid;
}

Grid random_grid(tw::Random& random) {
  Grid grid;
  for (int y = 0; y < 10; ++y) {
    std::string row;
    for (int x = 0; x < 14; ++x) row += random.chance(0.28F) ? 'T' : '.';
    grid.add_row(row);
  }
  return grid;
}

std::vector<tw::IVec2> open_tiles(const Grid& grid) {
  std::vector<tw::IVec2> tiles;
  for (int at = 0; at < grid.size().x * grid.size().y; ++at) {
    const tw::IVec2 tile{at % grid.size().x, at / grid.size().x};
    if (grid.is_open(tile)) tiles.push_back(tile);
  }
  return tiles;
}

int cost_of_step(const Grid& grid, tw::IVec2 from, tw::IVec2 to) {
  const bool open = grid.is_open(to) && grid.is_open(tw::IVec2{from.x, to.y}) &&
                    grid.is_open(tw::IVec2{to.x, from.y});
  if (!open) return no_way;
  return from.x == to.x || from.y == to.y ? 10 : 14;
}

/// The plainest way there is: improve every tile until none improves.
std::vector<int> reference_costs(const Grid& grid, tw::IVec2 goal) {
  std::vector<int> costs(static_cast<std::size_t>(grid.size().x) * grid.size().y, no_way);
  costs[grid.index_of(goal)] = 0;
  for (bool improved = true; std::exchange(improved, false);) {
    for (const tw::IVec2 tile : open_tiles(grid)) {
      for (int at = 0; at < 9; ++at) {
        const tw::IVec2 to = tile + tw::IVec2{(at % 3) - 1, (at / 3) - 1};
        if (!grid.contains(to)) continue;
        const int cost = costs[grid.index_of(to)] + cost_of_step(grid, tile, to);
        improved = improved || cost < costs[grid.index_of(tile)];
        costs[grid.index_of(tile)] = std::min(costs[grid.index_of(tile)], cost);
      }
    }
  }
  return costs;
}

tw::IVec2 end_of_way(const Grid& grid, Plot goal, tw::IVec2 tile) {
  FlowField field;
  field.aim(grid, goal);
  while (field.next(grid, tile) != tile) tile = field.next(grid, tile);
  return tile;
}

TEST(Paths, every_step_is_on_a_shortest_way_whatever_was_asked_before) {
  tw::Random random(7);
  int steps_checked = 0;
  for (int round = 0; round < 12; ++round) {
    const Grid grid = random_grid(random);
    std::vector<tw::IVec2> tiles = open_tiles(grid);
    const tw::IVec2 goal = random.pick(tiles);
    const std::vector<int> costs = reference_costs(grid, goal);
    FlowField shared;
    shared.aim(grid, {goal});
    random.shuffle(tiles);
    for (const tw::IVec2 tile : tiles) {
      FlowField fresh;
      fresh.aim(grid, {goal});
      const tw::IVec2 next = shared.next(grid, tile);
      ASSERT_EQ(next, fresh.next(grid, tile));
      if (tile == goal || costs[grid.index_of(tile)] == no_way) continue;
      ASSERT_EQ(costs[grid.index_of(next)] + cost_of_step(grid, tile, next),
                costs[grid.index_of(tile)]);
      ++steps_checked;
    }
  }
  EXPECT_GT(steps_checked, 500);
}

TEST(Paths, a_goal_out_of_reach_leads_as_close_as_one_can_get) {
  const Grid grid = grid_of({".......", ".~~~~~.", ".~~~~~.", ".~~~~~.", "......."});
  EXPECT_EQ(end_of_way(grid, {{5, 2}}, {0, 2}), (tw::IVec2{6, 2}));
  EXPECT_EQ(end_of_way(grid_of({"...T.."}), {{5, 0}}, {0, 0}), (tw::IVec2{2, 0}));
}

TEST(Paths, the_way_to_a_building_ends_at_its_nearest_wall) {
  Grid grid = grid_of({"........", "........", "........", "........"});
  const Plot building{{3, 1}, 2};
  grid.set_open(building, false);
  EXPECT_EQ(end_of_way(grid, building, {0, 2}), (tw::IVec2{2, 2}));
  EXPECT_EQ(end_of_way(grid, building, {7, 1}), (tw::IVec2{5, 1}));
}

TEST(Paths, a_line_is_clear_when_no_point_on_it_is_blocked) {
  tw::Random random(3);
  const Grid grid = random_grid(random);
  int clear_count = 0;
  for (int round = 0; round < 300; ++round) {
    const tw::Vec2 from{random.between(0.0F, 224.0F), random.between(0.0F, 160.0F)};
    const tw::Vec2 to = from + (random.direction() * 40);
    bool clear = true;
    for (int at = 0; at <= 1000 && clear; ++at) {
      clear = grid.is_open(tile_at(tw::lerp(from, to, static_cast<float>(at) / 1000)));
    }
    ASSERT_EQ(grid.is_clear(from, to), clear) << "round " << round;
    clear_count += clear ? 1 : 0;
  }
  EXPECT_GT(clear_count, 20);
}

TEST(Paths, a_step_slides_along_a_wall_and_a_buried_point_comes_to_the_surface) {
  const Grid grid = grid_of({".TT", ".TT", ".TT"});
  EXPECT_EQ(grid.slide({15, 8}, {2, 3}), (tw::Vec2{15, 11}));
  EXPECT_EQ(grid.nearest_open({40, 25}), center_of({0, 1}));
}

}  // namespace
}  // namespace skirmish
