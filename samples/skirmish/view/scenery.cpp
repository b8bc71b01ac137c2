#include "scenery.hpp"

#include <tickwork/content/content.hpp>
#include <tickwork/state/random.hpp>
#include <tickwork/state/world.hpp>

#include "terrain.hpp"
#include "theme.hpp"

namespace skirmish {
namespace {

/// From 0 to `count - 1`, and always the same for one tile and use.
int scatter(tw::IVec2 tile, int use, int count) {
  tw::Random random(static_cast<std::uint64_t>((tile.x * 7919LL) + (tile.y * 104729LL) + use));
  return random.below(count);
}

/// From -2 to 2, in patches a few tiles wide.
float patchiness(tw::IVec2 tile) {
  const tw::Vec2 at = tw::to_vec2(tile);
  return tw::sin((at.x * 0.37F) + (tw::sin(at.y * 0.29F) * 2)) +
         tw::sin((at.y * 0.43F) + (tw::sin(at.x * 0.23F) * 2));
}

/// A bit for each of the four tiles round a corner that passes the test.
template <class Test>
int corner_bits(tw::IVec2 corner, Test passes) {
  int bits = 0;
  for (int at = 0; at < 4; ++at) {
    if (passes(corner + tw::IVec2{(at % 2) - 1, (at / 2) - 1})) bits |= 1 << at;
  }
  return bits;
}

}  // namespace

Scenery::Scenery(const tw::World& world)
    : rows_(world.content().data(terrain().map())->at("rows").items()),
      last_tile_(terrain().grid().size() - tw::IVec2{1, 1}) {}

char Scenery::letter_at(tw::IVec2 tile) const {
  return rows_[tw::clamp(tile.y, 0, last_tile_.y)].as_string()[tw::clamp(tile.x, 0, last_tile_.x)];
}

void Scenery::draw(tw::Canvas& world, double ticks) const {
  const tw::Rect seen = world.visible_area().grown(2 * tile_pixels);
  const tw::IVec2 first = tile_at(seen.min());
  const tw::IVec2 last = tile_at(seen.max());
  const auto wave = static_cast<int>(static_cast<std::int64_t>(ticks / 10) % 4);
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      draw_ground(world, {x, y}, wave);
      draw_growth(world, {x, y});
    }
  }
}

// Ground is drawn at the corners of tiles, where one of 16 pictures joins any four neighbours.
void Scenery::draw_ground(tw::Canvas& world, tw::IVec2 tile, int wave) const {
  const tw::Vec2 corner = tw::to_vec2(tile) * tile_pixels;
  const int variant = scatter(tile, 0, 4);
  const auto overlay = [&](tw::Name sheet, int row, int height, auto covers) {
    const int bits = corner_bits(tile, covers);
    if (bits == 0) return;
    world.sprite(sheet, corner, {.frame = (row * 16) + bits, .layer = layer::ground + height});
  };
  world.sprite("art/grass", corner, {.frame = variant, .layer = layer::ground});
  overlay("art/meadow", variant, 1,
          [&](tw::IVec2 at) { return letter_at(at) == 'T' || patchiness(at) > 0.55F; });
  overlay("art/earth", variant, 2, [&](tw::IVec2 at) { return letter_at(at) == ':'; });
  overlay("art/water", wave, 3, [&](tw::IVec2 at) { return letter_at(at) == '~'; });
}

void Scenery::draw_growth(tw::Canvas& world, tw::IVec2 tile) const {
  const char letter = letter_at(tile);
  const tw::Vec2 place =
      center_of(tile) + tw::to_vec2({scatter(tile, 1, 7) - 3, scatter(tile, 2, 5) - 2});
  tw::SpriteStyle upright{.layer = layer::standing, .sort_y = true};
  if (letter == 'T') {
    const int broadleaf = scatter(tile, 3, 9) == 0 ? 3 : scatter(tile, 4, 3);
    upright.frame = patchiness({tile.y, tile.x}) > 0.2F ? 4 + scatter(tile, 4, 3) : broadleaf;
    world.sprite("art/trees", place, upright);
  } else if (letter == '^') {
    upright.frame = scatter(tile, 3, 2);
    world.sprite("art/rocks", place, upright);
  } else if (letter == '.' && scatter(tile, 3, 7) == 0) {
    world.sprite("art/specks", place, {.frame = scatter(tile, 4, 7), .layer = layer::ground + 1});
  }
}

}  // namespace skirmish
