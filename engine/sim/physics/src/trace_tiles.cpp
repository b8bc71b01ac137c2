#include <algorithm>
#include <array>
#include <compare>
#include <numeric>
#include <utility>

#include <tickwork/tile_map/tile_map.hpp>

#include "parts.hpp"

// Each tile gives the edges of its shapes. Where two edges lie on each other and run opposite ways
// they are inside the solid, and cancel. What is left on one line is joined into one edge.

namespace tw::detail {
namespace {

/// Whole numbers, so that corners which should meet do.
struct Corner {
  static constexpr float steps_per_pixel = 16;

  std::int64_t x = 0;
  std::int64_t y = 0;

  static Corner at(Vec2 point) {
    const auto snap = [](float value) {
      return clamp(round_to_int(value * steps_per_pixel), -(1 << 29), 1 << 29);
    };
    return {snap(point.x), snap(point.y)};
  }
  [[nodiscard]] Vec2 point() const {
    return Vec2{static_cast<float>(x), static_cast<float>(y)} / steps_per_pixel;
  }
  auto operator<=>(const Corner&) const = default;
};

struct TileEdge {
  Corner from;
  Corner to;

  auto operator<=>(const TileEdge&) const = default;
};

/// Where an edge starts or ends on an endless line.
struct LineMark {
  Corner direction;
  std::int64_t offset = 0;
  Corner corner;
  int change = 0;  ///< In how many more edges run forwards than backwards, from here on.

  auto operator<=>(const LineMark&) const = default;
};

Vector<LineMark> marks_of(Vector<TileEdge> edges) {
  // Two layers may hold the same shape in one cell.
  std::ranges::sort(edges);
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  Vector<LineMark> marks;
  for (const auto& [from, to] : edges) {
    if (from == to) continue;
    const std::int64_t divisor = std::gcd(to.x - from.x, to.y - from.y) * (from < to ? 1 : -1);
    const Corner direction{(to.x - from.x) / divisor, (to.y - from.y) / divisor};
    const std::int64_t offset = (direction.x * from.y) - (direction.y * from.x);
    marks.push_back({direction, offset, from, 1});
    marks.push_back({direction, offset, to, -1});
  }
  std::ranges::sort(marks);
  return marks;
}

Vector<TileEdge> outer_edges(Vector<TileEdge> edges) {
  const Vector<LineMark> marks = marks_of(std::move(edges));
  Vector<TileEdge> outer;
  Corner start;
  int way = 0;
  int count = 0;
  for (std::size_t at = 0; at < marks.size(); ++at) {
    const LineMark& mark = marks[at];
    count += mark.change;
    const LineMark* next = at + 1 < marks.size() ? &marks[at + 1] : nullptr;
    const bool more_here =
        next != nullptr && next->corner == mark.corner && next->direction == mark.direction;
    if (more_here || sign(count) == way) continue;
    if (way != 0)
      outer.push_back(way > 0 ? TileEdge{start, mark.corner} : TileEdge{mark.corner, start});
    start = mark.corner;
    way = sign(count);
  }
  return outer;
}

/// Tells each edge which come before and after it. One with none runs straight on.
void link_edges(Vector<TileEdge> edges, bool one_way, Vector<Part2D>& parts) {
  std::ranges::sort(edges);
  const std::size_t first = parts.size();
  for (const TileEdge& edge : edges) {
    const Vec2 from = edge.from.point();
    const Vec2 to = edge.to.point();
    parts.push_back({.points = {from, to},
                     .count = 2,
                     .edge = true,
                     .before = from - normalize(to - from),
                     .after = to + normalize(to - from),
                     .one_way = one_way});
  }
  for (std::size_t at = 0; at < edges.size(); ++at) {
    Part2D& part = parts[first + at];
    Part2D* chosen = nullptr;
    float sharpest = -infinity;
    // Where two solids touch at a corner, each keeps to its own outline.
    for (const TileEdge& next :
         std::ranges::equal_range(edges, edges[at].to, {}, &TileEdge::from)) {
      Part2D& other = parts[first + static_cast<std::size_t>(&next - edges.data())];
      const float turn = cross(normalize(part.points[1] - part.points[0]),
                               normalize(other.points[1] - other.points[0]));
      if (next.to == edges[at].from || turn <= sharpest) continue;
      sharpest = turn;
      chosen = &other;
    }
    if (chosen == nullptr) continue;
    part.after = chosen->points[1];
    chosen->before = part.points[0];
  }
}

class TileTracer {
public:
  explicit TileTracer(Entity entity) : tiles_(entity), map_(tiles_.asset()) {}

  Vector<Part2D> trace() {
    for (int index = 0; index < std::ssize(map_.layers); ++index) {
      const MapLayer& layer = layer_at(index);
      if (!layer.has_cells()) continue;
      tiles_.for_each_tile(index, [&](IVec2 cell, Tile tile) {
        for (int shape = 0; shape < map_.shape_count(layer, tile); ++shape) {
          add(layer, cell, map_.shape(layer, cell, tile, shape));
        }
      });
    }
    Vector<TileEdge> solid = outer_edges(std::move(solid_));
    for (const TileEdge& line : outer_edges(std::move(lines_))) {
      solid.push_back(line);
      solid.push_back({line.to, line.from});
    }
    Vector<TileEdge> ledges = outer_edges(std::move(one_way_));
    std::erase_if(ledges, [](const TileEdge& edge) { return edge.to.x <= edge.from.x; });
    Vector<Part2D> parts;
    link_edges(std::move(solid), false, parts);
    link_edges(std::move(ledges), true, parts);
    return parts;
  }

private:
  [[nodiscard]] const MapLayer& layer_at(int index) const {
    return map_.layers[static_cast<std::size_t>(index)];
  }

  void add(const MapLayer& layer, IVec2 cell, const TileShape& shape) {
    if (shape.point_count == 2) {
      const Corner one = Corner::at(shape.points[0]);
      const Corner other = Corner::at(shape.points[1]);
      (shape.one_way ? one_way_ : lines_).push_back({std::min(one, other), std::max(one, other)});
      return;
    }
    const auto count = static_cast<std::size_t>(shape.point_count);
    for (std::size_t at = 0; at < count; ++at) {
      const Vec2 from = shape.points[at];
      const Vec2 to = shape.points[(at + 1) % count];
      // Leaving these out early keeps the work to the size of the outline, not of the area.
      if (shape.fills_cell && !shape.one_way) {
        const IVec2 outwards{to_int(sign(to.y - from.y)), to_int(sign(from.x - to.x))};
        if (is_filled(layer, cell + outwards)) continue;
      }
      (shape.one_way ? one_way_ : solid_).push_back({Corner::at(from), Corner::at(to)});
    }
  }

  /// By a solid tile of any layer whose cells are those of `like`.
  [[nodiscard]] bool is_filled(const MapLayer& like, IVec2 cell) const {
    for (int index = 0; index < std::ssize(map_.layers); ++index) {
      const MapLayer& layer = layer_at(index);
      if (!layer.has_cells() || layer.grid != like.grid) continue;
      const Tile tile = tiles_.at(index, cell);
      for (int at = 0; tile && at < map_.shape_count(layer, tile); ++at) {
        const TileShape shape = map_.shape(layer, cell, tile, at);
        if (shape.fills_cell && !shape.one_way) return true;
      }
    }
    return false;
  }

  TileMapRef tiles_;
  const TileMapAsset& map_;
  Vector<TileEdge> solid_;
  Vector<TileEdge> lines_;
  Vector<TileEdge> one_way_;
};

}  // namespace

Vector<Part2D> trace_tiles(Entity entity) { return TileTracer(entity).trace(); }

}  // namespace tw::detail
