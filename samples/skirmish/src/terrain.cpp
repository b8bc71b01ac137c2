#include "terrain.hpp"

#include <tickwork/content/content.hpp>
#include <tickwork/state/current_world.hpp>

namespace skirmish {

void Terrain::load(tw::Name map) {
  const tw::Content& content = tw::viewed_world().content();
  const tw::Json* file = content.data(map);
  if (file == nullptr) {
    tw::fail("unknown_map", {"there is no map '", map, "'"},
             {content.suggest(tw::AssetKind::data, map.text())});
  }
  map_ = map;
  grid_ = {};
  const std::span<const tw::Json> rows = file->at("rows").items();
  for (const tw::Json& row : rows) {
    if (row.as_string().size() != rows.front().as_string().size()) {
      tw::fail("ragged_map", {row.position().file, ":", row.position().line,
                              ": this row is not as long as the first"});
    }
    grid_.add_row(row.as_string());
  }
  forget_fields();
}

void Terrain::set_open(Plot plot, bool open) {
  grid_.set_open(plot, open);
  forget_fields();
}

std::optional<tw::Vec2> Terrain::waypoint(tw::Vec2 from, Plot goal) {
  constexpr int look_ahead_tiles = 8;
  FlowField& field = field_to(goal);
  std::optional<tw::Vec2> furthest;
  tw::IVec2 tile = tile_at(from);
  for (int step = 0; step < look_ahead_tiles; ++step) {
    const tw::IVec2 next = field.next(grid_, tile);
    if (next == tile || (furthest && !grid_.is_clear(from, center_of(next)))) break;
    tile = next;
    furthest = center_of(tile);
  }
  return furthest;
}

FlowField& Terrain::field_to(Plot goal) {
  CachedField* stalest = fields_.data();
  for (CachedField& cached : fields_) {
    if (cached.last_use != 0 && cached.field.goal() == goal) {
      cached.last_use = ++use_count_;
      return cached.field;
    }
    if (cached.last_use < stalest->last_use) stalest = &cached;
  }
  stalest->field.aim(grid_, goal);
  stalest->last_use = ++use_count_;
  return stalest->field;
}

void Terrain::forget_fields() {
  for (CachedField& cached : fields_) cached.last_use = 0;
}

const Terrain& terrain() {
  const Terrain* found = tw::viewed_world().find_part<Terrain>();
  TW_ASSERT(found != nullptr, "the scene has no Battlefield");
  return *found;
}

}  // namespace skirmish
