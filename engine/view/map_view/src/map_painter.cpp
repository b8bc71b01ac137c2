#include <algorithm>
#include <cmath>
#include <optional>

#include <tickwork/entity/query.hpp>
#include <tickwork/map_view/map_painter.hpp>
#include <tickwork/tile_map/tile_map.hpp>

namespace tw {
namespace {

using FilledCells = std::vector<MapPainter::FilledCell>;

/// On a grid coarse enough for sums to be exact, so that two tiles' shared corner is one number.
Vec2 on_fine_grid(Vec2 point) {
  constexpr float steps = 256;
  return Vec2{std::floor((point.x * steps) + 0.5F), std::floor((point.y * steps) + 0.5F)} / steps;
}

Tile animated(const TileMapAsset& map, Tile tile, double seconds) {
  const std::vector<TileFrame>& frames = map.kind_of(tile).animation;
  if (frames.empty()) return tile;
  std::int64_t length_ms = 0;
  for (const TileFrame& frame : frames) length_ms += frame.duration_ms;
  std::int64_t left_ms = to_int64(max(seconds, 0.0) * 1000) % length_ms;
  auto frame = frames.begin();
  for (; left_ms >= frame->duration_ms; ++frame) left_ms -= frame->duration_ms;
  return {frame->kind | (tile.bits & Tile::all_flips)};
}

/// Where copies of a stretch start that can be seen from `low` to `high`.
std::vector<float> repeats(bool repeated, float start, float size, float low, float high) {
  constexpr std::size_t max_repeats = 256;
  if (!repeated || !(size > 0)) return {start};
  std::vector<float> starts;
  for (float at = start + (std::floor((low - start) / size) * size);
       at < high && starts.size() < max_repeats; at += size)
    starts.push_back(at);
  return starts;
}

/// One layer, for one frame.
class LayerPainter {
public:
  LayerPainter(Canvas& canvas, const TileMapAsset& map, std::size_t index, const MapStyle& style,
               Entity owner)
      : canvas_(canvas),
        map_(map),
        layer_(map.layers[index]),
        index_(static_cast<int>(index)),
        seconds_(style.seconds),
        owner_(owner),
        style_{
            .layer = style.layer + clamp(layer_.properties.integer("layer"), -1'000'000, 1'000'000),
            .tint = style.tint * layer_.tint,
            .additive = layer_.additive} {
    if (owner != Entity()) live_.emplace(owner);
    const Rect seen = canvas.visible_area();
    Transform place = style.place;
    if (style.parallax) {
      const Vec2 from_origin = place.unapply(seen.center()) - layer_.parallax_origin;
      place.position = place.apply((Vec2{1, 1} - layer_.parallax) * from_origin);
    }
    to_canvas_ = {place.position, rotate({place.scale.x, 0}, place.rotation),
                  rotate({0, place.scale.y}, place.rotation)};
    Vec2 low = place.unapply(seen.min());
    Vec2 high = low;
    for (const Vec2 corner : {seen.max(), Vec2{seen.x, seen.max().y}, Vec2{seen.max().x, seen.y}}) {
      low = min(low, place.unapply(corner));
      high = max(high, place.unapply(corner));
    }
    seen_ = Rect::from_corners(low, high);
  }

  void draw_cells(float reach, FilledCells& cells) {
    const CellRange range = layer_.grid.cells_near(seen_.grown(reach));
    gather(range, cells);
    const IVec2 size = layer_.grid.cell_size;
    if (layer_.grid.orientation != MapOrientation::orthogonal ||
        reach > static_cast<float>(min(size.x, size.y))) {
      const Vec2 signs{layer_.right_to_left ? -1.0F : 1, layer_.bottom_to_top ? -1.0F : 1};
      for (auto& filled : cells) filled.order = layer_.grid.cell_box(filled.cell).min() * signs;
      std::ranges::sort(
          cells, {}, [](const auto& filled) { return std::pair(filled.order.y, filled.order.x); });
    }
    for (const auto& filled : cells) draw_tile({.cell = filled.cell, .tile = filled.tile});
    for (const Decoration& decoration : layer_.decorations) {
      if (range.contains(decoration.cell) && !is_changed(decoration.cell)) draw_tile(decoration);
    }
  }

  void draw_objects() {
    const bool spawned = live_ && owner_.read(builtin::tile_map).spawn;
    for (const MapObject& object : layer_.objects) {
      if (!object.visible || (spawned && !live_->prefab_for(object).empty())) continue;
      if (object.shape == MapShape::text) draw_text(object);
      if (!object.tile) continue;
      const TileKind& kind = map_.kind_of(animated(map_, object.tile, seconds_));
      draw_piece(kind.image, kind.source, object.placement(), kind.color * object.color);
    }
  }

  void draw_image() {
    const Rect area = layer_.image_area;
    for (const float y : repeats(layer_.repeat_y, area.y, area.height, seen_.y, seen_.max().y)) {
      for (const float x : repeats(layer_.repeat_x, area.x, area.width, seen_.x, seen_.max().x))
        draw_piece(layer_.image, layer_.image_source, {{x, y}, {area.width, 0}, {0, area.height}},
                   {});
    }
  }

private:
  [[nodiscard]] bool is_changed(IVec2 cell) const { return live_ && live_->changed(index_, cell); }

  /// By chunks, so that empty space costs nothing however much of it is in view.
  void gather(const CellRange& range, FilledCells& cells) const {
    constexpr int last = TileChunk::side - 1;
    cells.clear();
    auto chunk = std::ranges::lower_bound(layer_.chunks, range.first.y - last, {},
                                          [](const TileChunk& each) { return each.first.y; });
    for (; chunk != layer_.chunks.end() && chunk->first.y <= range.last.y; ++chunk) {
      const CellRange part = range.overlap({chunk->first, chunk->first + IVec2{last, last}});
      if (part.empty()) continue;
      for (IVec2 cell = part.first; cell.y <= part.last.y; ++cell.y) {
        for (cell.x = part.first.x; cell.x <= part.last.x; ++cell.x) {
          const Tile tile = chunk->tiles[TileChunk::index_of(cell)];
          if (tile && !is_changed(cell)) cells.push_back({cell, tile});
        }
      }
    }
    if (!live_) return;
    for (const TileChange& change : owner_.read(builtin::tile_map).changes) {
      if (change.layer == index_ && range.contains(change.cell))
        cells.push_back({change.cell, live_->at(index_, change.cell)});
    }
  }

  void draw_tile(const Decoration& drawn) {
    const Tile tile = animated(map_, drawn.tile, seconds_);
    if (!tile) return;
    const TileKind& kind = map_.kind_of(tile);
    TilePlacement placed = map_.placement(layer_, drawn.cell, tile);
    placed.corner += drawn.offset;
    draw_piece(kind.image, kind.source, placed,
               kind.color.with_alpha(kind.color.a * drawn.opacity));
  }

  void draw_piece(Name image, Rect source, const TilePlacement& placed, Color color) {
    const auto corner_at = [&](Vec2 fraction) {
      return on_fine_grid(to_canvas_.at(placed.at(fraction)));
    };
    const Vec2 corner = corner_at({0, 0});
    ImageStyle style = style_;
    style.tint = style.tint * color;
    canvas_.piece(image, source, corner, corner_at({1, 0}) - corner, corner_at({0, 1}) - corner,
                  style);
  }

  void draw_text(const MapObject& object) {
    const float scale = length(to_canvas_.across);
    const auto side = [](float fraction) { return clamp(round_to_int(fraction * 2), 0, 2); };
    if (!(object.text_size * scale > 0)) return;
    canvas_.text(object.text, to_canvas_.at(object.placement().at(object.text_align)),
                 {.size = object.text_size * scale * 0.75F,
                  .color = object.color * style_.tint,
                  .align = static_cast<Align>(side(object.text_align.x)),
                  .vertical = static_cast<VerticalAlign>(side(object.text_align.y)),
                  .layer = style_.layer,
                  .wrap_width = object.size.x * scale});
  }

  Canvas& canvas_;
  const TileMapAsset& map_;
  const MapLayer& layer_;
  int index_;
  double seconds_;
  Entity owner_;
  ImageStyle style_;
  std::optional<TileMapRef> live_;
  TilePlacement to_canvas_;
  Rect seen_;  ///< In the map's pixels.
};

}  // namespace

float MapPainter::reach_of(const TileMapAsset& map) {
  const auto [found, is_new] = reaches_.try_emplace(map.fingerprint ^ map.name.id(), 0.0F);
  if (!is_new) return found->second;
  for (const TileKind& kind : map.kinds) {
    const float reach = max(kind.size.x, kind.size.y) + max(abs(kind.offset.x), abs(kind.offset.y));
    found->second = max(found->second, reach);
  }
  return found->second;
}

void MapPainter::draw_layers(Canvas& canvas, const TileMapAsset& map, const MapStyle& style,
                             Entity owner) {
  if (style.place.scale.x * style.place.scale.y == 0) return;
  for (std::size_t index = 0; index < map.layers.size(); ++index) {
    const MapLayer& layer = map.layers[index];
    if (!layer.visible ||
        (owner != Entity() &&
         std::ranges::count(owner.read(builtin::tile_map).hidden_layers, layer.name) != 0))
      continue;
    LayerPainter painter(canvas, map, index, style, owner);
    if (layer.has_cells()) painter.draw_cells(reach_of(map), cells_);
    if (layer.kind == MapLayerKind::objects) painter.draw_objects();
    if (layer.kind == MapLayerKind::image) painter.draw_image();
  }
}

void MapPainter::draw(Canvas& canvas, const TileMapAsset& map, const MapStyle& style) {
  draw_layers(canvas, map, style, {});
}

void MapPainter::draw_entities(Canvas& canvas, double seconds,
                               FunctionRef<Vec2(Entity)> position_of) {
  query(builtin::tile_map).read([&](Entity entity, const TileMap& shown) {
    if (!shown.visible) return;
    MapStyle style{.place = entity.world_transform(),
                   .layer = shown.layer,
                   .tint = shown.tint,
                   .seconds = seconds};
    style.place.position = position_of(entity);
    draw_layers(canvas, TileMapRef(entity).asset(), style, entity);
  });
}

}  // namespace tw
