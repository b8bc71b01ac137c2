#include <algorithm>
#include <bit>
#include <charconv>
#include <utility>

#include <tickwork/tile_map_asset/tile_map_asset.hpp>

namespace tw {
namespace {

TilePlacement mirrored(TilePlacement placed, Tile tile, bool diagonal) {
  // After a swap of x and y, it is the picture's other edge that runs across the screen.
  if (tile.has(diagonal ? Tile::flip_y : Tile::flip_x)) {
    placed.corner += placed.across;
    placed.across = -placed.across;
  }
  if (tile.has(diagonal ? Tile::flip_x : Tile::flip_y)) {
    placed.corner += placed.down;
    placed.down = -placed.down;
  }
  return placed;
}

TilePlacement turned(const TilePlacement& placed, Vec2 pivot, float angle) {
  if (angle == 0) return placed;
  return {pivot + rotate(placed.corner - pivot, angle), rotate(placed.across, angle),
          rotate(placed.down, angle)};
}

/// The whole of a cell, in fractions of its box.
TileShape cell_outline(const MapGrid& grid) {
  if (grid.orientation == MapOrientation::orthogonal)
    return {.points = {{{0, 0}, {1, 0}, {1, 1}, {0, 1}}}, .point_count = 4};
  if (grid.hex_side == 0)
    return {.points = {{{0.5F, 0}, {1, 0.5F}, {0.5F, 1}, {0, 0.5F}}}, .point_count = 4};
  const auto depth = static_cast<float>(grid.stagger_columns ? grid.cell_size.x : grid.cell_size.y);
  const float low = 0.5F - (static_cast<float>(grid.hex_side) / depth / 2);
  const float high = 1 - low;
  if (grid.stagger_columns) {
    return {.points = {{{low, 0}, {high, 0}, {1, 0.5F}, {high, 1}, {low, 1}, {0, 0.5F}}},
            .point_count = 6};
  }
  return {.points = {{{0.5F, 0}, {1, low}, {1, high}, {0.5F, 1}, {0, high}, {0, low}}},
          .point_count = 6};
}

bool is_box(const TileShape& shape, const Rect& box) {
  constexpr float slack = 0.01F;
  const auto on_corner = [&](Vec2 point) {
    const Vec2 gap = abs(abs(point - box.center()) - (box.size() / 2));
    return gap.x < slack && gap.y < slack;
  };
  return shape.point_count == 4 && std::all_of(&shape.points[0], &shape.points[4], on_corner);
}

}  // namespace

bool MapProperties::flag(std::string_view key, bool fallback) const {
  const Json* value = find(key);
  return value != nullptr && value->is_bool() ? value->as_bool() : fallback;
}

int MapProperties::integer(std::string_view key, int fallback) const {
  const Json* value = find(key);
  if (value == nullptr || !value->fits_int64() || !std::in_range<int>(value->as_int64()))
    return fallback;
  return static_cast<int>(value->as_int64());
}

float MapProperties::number(std::string_view key, float fallback) const {
  const Json* value = find(key);
  return value != nullptr && value->is_number() ? value->as_float() : fallback;
}

std::string_view MapProperties::text(std::string_view key, std::string_view fallback) const {
  const Json* value = find(key);
  return value != nullptr && value->is_string() ? std::string_view(value->as_string()) : fallback;
}

Color MapProperties::color(std::string_view key, Color fallback) const {
  return parse_map_color(text(key)).value_or(fallback);
}

std::optional<Color> parse_map_color(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  std::uint32_t bits = 0;
  const char* const end = text.data() + text.size();
  if ((text.size() != 6 && text.size() != 8) ||
      std::from_chars(&text.front(), end, bits, 16).ptr != end)
    return std::nullopt;
  return text.size() == 6 ? Color::rgb(bits) : Color::rgba(std::rotl(bits, 8));
}

TilePlacement MapObject::placement() const {
  const TilePlacement upright{position - (size * pivot), {size.x, 0}, {0, size.y}};
  return turned(mirrored(upright, tile, false), position, rotation);
}

const TileChunk* MapLayer::chunk_at(IVec2 cell) const {
  const std::pair wanted(cell.y & -TileChunk::side, cell.x & -TileChunk::side);
  const auto key = [](const TileChunk& chunk) { return std::pair(chunk.first.y, chunk.first.x); };
  const auto found = std::ranges::lower_bound(chunks, wanted, {}, key);
  return found != chunks.end() && key(*found) == wanted ? &*found : nullptr;
}

Tile MapLayer::at(IVec2 cell) const {
  const TileChunk* chunk = chunk_at(cell);
  return chunk != nullptr ? chunk->tiles[TileChunk::index_of(cell)] : Tile{};
}

int TileMapAsset::layer_index(Name layer_name) const {
  const auto found = std::ranges::find(layers, layer_name, &MapLayer::name);
  return found != layers.end() ? static_cast<int>(found - layers.begin()) : -1;
}

Tile TileMapAsset::find_tile(Name tileset, int id) const {
  for (std::uint32_t index = 1; index < kinds.size(); ++index) {
    if (kinds[index].tileset == tileset && kinds[index].id == id) return {index};
  }
  return {};
}

Tile TileMapAsset::find_tile(Name class_name) const {
  for (std::uint32_t index = 1; index < kinds.size(); ++index) {
    if (kinds[index].class_name == class_name) return {index};
  }
  return {};
}

const MapObject* TileMapAsset::find_object(Name object_name) const {
  for (const MapLayer& layer : layers) {
    const auto found = std::ranges::find(layer.objects, object_name, &MapObject::name);
    if (found != layer.objects.end()) return &*found;
  }
  return nullptr;
}

std::int64_t TileMapAsset::tile_count() const {
  std::int64_t count = 0;
  for (const MapLayer& layer : layers) {
    if (layer.kind == MapLayerKind::tiles) layer.for_each_tile([&](IVec2, Tile) { ++count; });
  }
  return count;
}

TilePlacement TileMapAsset::placement(const MapLayer& layer, IVec2 cell, Tile tile) const {
  const TileKind& art = kind_of(tile);
  const Rect box = layer.grid.cell_box(cell);
  const Vec2 foot = Vec2{box.x, box.y + box.height} + art.offset;
  const bool hexagonal = layer.grid.orientation == MapOrientation::hexagonal;
  if (!hexagonal && tile.has(Tile::flip_diagonal))
    return mirrored({foot - Vec2{0, art.size.x}, {0, art.size.x}, {art.size.y, 0}}, tile, true);
  const TilePlacement placed =
      mirrored({foot - Vec2{0, art.size.y}, {art.size.x, 0}, {0, art.size.y}}, tile, false);
  if (!hexagonal) return placed;
  const int sixths = (tile.has(Tile::flip_diagonal) ? 1 : 0) + (tile.has(Tile::turn_120) ? 2 : 0);
  return turned(placed, placed.at({0.5F, 0.5F}), static_cast<float>(sixths) * (pi / 3));
}

int TileMapAsset::shape_count(const MapLayer& layer, Tile tile) const {
  if (!tile || !layer.collides) return 0;
  const TileKind& art = kind_of(tile);
  return art.shapes.empty() && (layer.solid || art.solid) ? 1 : static_cast<int>(art.shapes.size());
}

TileShape TileMapAsset::shape(const MapLayer& layer, IVec2 cell, Tile tile, int index) const {
  const TileKind& art = kind_of(tile);
  const Rect box = layer.grid.cell_box(cell);
  TileShape result =
      art.shapes.empty()
          ? place_shape(cell_outline(layer.grid), {box.min(), {box.width, 0}, {0, box.height}})
          : place_shape(art.shapes[static_cast<std::size_t>(index)], placement(layer, cell, tile));
  result.one_way = result.one_way || art.one_way || layer.one_way;
  result.fills_cell = layer.grid.orientation == MapOrientation::orthogonal && is_box(result, box);
  return result;
}

TileShape place_shape(const TileShape& shape, const TilePlacement& placement) {
  TileShape result = shape;
  const auto end = result.points.begin() + result.point_count;
  for (auto point = result.points.begin(); point != end; ++point) *point = placement.at(*point);
  if (cross(placement.across, placement.down) < 0) std::reverse(result.points.begin(), end);
  return result;
}

}  // namespace tw
