#include <algorithm>
#include <utility>

#include <tickwork/content/content.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/math/sort.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/tile_map/tile_map.hpp>

#include "parts.hpp"

namespace tw {
namespace detail {
namespace {

constexpr std::size_t max_chain_points = 65536;

/// From a shape's own space to its body's.
struct ShapePlacer {
  const Check& check;
  const Shape2D& shape;
  Vec2 scale;

  Vec2 operator()(Vec2 point) const {
    const Vec2 placed = (shape.offset + turned(shape.rotation, point)) * scale;
    check.offset("the scaled shape", placed);
    return placed;
  }
  [[nodiscard]] bool mirrors() const { return (scale.x < 0) != (scale.y < 0); }
};

/// Clockwise on the screen, with no corner that is nearly straight.
Vector<Vec2> hull_of(Vector<Vec2> points) {
  tw::sort(points, [](Vec2 a, Vec2 b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
  Vector<Vec2> hull;
  for (int side = 0; side < 2; ++side) {
    const std::size_t first = hull.size();
    for (const Vec2 point : points) {
      while (hull.size() >= first + 2) {
        const Vec2 last = hull.back() - hull[hull.size() - 2];
        const Vec2 next = point - hull.back();
        if (cross(last, next) > 1e-4F * length(last) * length(next)) break;
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

/// A polygon of many corners becomes a fan of smaller ones.
void add_polygon(const ShapePlacer& place, std::span<const Vec2> corners, Vector<Part2D>& parts) {
  Vector<Vec2> points;
  for (const Vec2 corner : corners) points.push_back(place(corner));
  const Vector<Vec2> hull = hull_of(std::move(points));
  if (hull.size() < 3) {
    place.check.refuse("physics.bad_shape", {"has a convex shape with no area"},
                       {"Its 'points' must not all lie on one line."});
  }
  for (std::size_t first = 1; first + 1 < hull.size(); first += Part2D::max_points - 2) {
    Part2D& part = parts.emplace_back();
    part.points[part.count++] = hull[0];
    for (std::size_t at = first; at < hull.size() && part.count < Part2D::max_points; ++at) {
      part.points[part.count++] = hull[at];
    }
  }
}

void add_box(const ShapePlacer& place, Vector<Part2D>& parts) {
  const Vec2 half = place.shape.size / 2;
  place.check.size("size", place.shape.size.x);
  place.check.size("size", place.shape.size.y);
  const std::array corners{-half, Vec2{half.x, -half.y}, half, Vec2{-half.x, half.y}};
  add_polygon(place, corners, parts);
}

void add_convex(const ShapePlacer& place, Vector<Part2D>& parts) {
  const Vector<Vec2>& points = place.shape.points;
  if (points.size() < 3 || points.size() > physics_limit::convex_points) {
    place.check.refuse("physics.bad_shape", {"has a convex shape of ", points.size(), " points"},
                       {"Give it from 3 to ", physics_limit::convex_points, " 'points'."});
  }
  add_polygon(place, points, parts);
}

void add_round(const ShapePlacer& place, Vector<Part2D>& parts) {
  const Shape2D& shape = place.shape;
  const float least = physics_limit::smallest * place.check.metre / 2;
  place.check.size("radius", shape.radius);
  Part2D part{.points = {place({})}, .count = 1};
  part.radius = max(shape.radius * reach_of(place.scale), least);
  if (shape.kind == ShapeKind2D::capsule) {
    place.check.range("height", shape.height, 2 * shape.radius,
                      physics_limit::largest * place.check.metre);
    const Vec2 center = part.points[0];
    const Vec2 to_end = place({0, shape.height / 2}) - center;
    part.radius = max(distance(center, place({shape.radius, 0})), least);
    if (const float spine = length(to_end) - part.radius; spine > least) {
      part.points = {center - (normalize(to_end) * spine), center + (normalize(to_end) * spine)};
      part.count = 2;
    }
  }
  place.check.offset("the scaled shape", part.radius);
  parts.push_back(part);
}

void add_edge(const ShapePlacer& place, Part2D edge, Vector<Part2D>& parts) {
  for (Vec2* point : {&edge.before, edge.points.data(), &edge.points[1], &edge.after}) {
    *point = place(*point);
  }
  if (place.mirrors()) {
    std::swap(edge.points[0], edge.points[1]);
    std::swap(edge.before, edge.after);
  }
  if (distance(edge.points[0], edge.points[1]) > 1e-4F * place.check.metre) parts.push_back(edge);
}

void add_chain(const ShapePlacer& place, Vector<Part2D>& parts) {
  Vector<Vec2> points = place.shape.points;
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() < 2 || points.size() > max_chain_points) {
    place.check.refuse("physics.bad_shape", {"has a chain of ", points.size(), " points"},
                       {"Give it from 2 to ", max_chain_points, " different 'points'."});
  }
  const std::size_t last = points.size() - 1;
  const bool loop = points.front() == points.back();
  const Vec2 lead_in = loop ? points[last - 1] : points[0] - normalize(points[1] - points[0]);
  const Vec2 lead_out =
      loop ? points[1] : points[last] + normalize(points[last] - points[last - 1]);
  for (std::size_t at = 0; at < last; ++at) {
    add_edge(place,
             {.points = {points[at], points[at + 1]},
              .count = 2,
              .edge = true,
              .before = at > 0 ? points[at - 1] : lead_in,
              .after = at + 1 < last ? points[at + 2] : lead_out},
             parts);
  }
}

void add_tiles(const ShapePlacer& place, Vector<Part2D>& parts) {
  if (!place.check.entity.has(builtin::tile_map)) {
    place.check.refuse("physics.bad_shape", {"has the shape \"tiles\", but no tile map"},
                       {"Give the same entity a \"tile_map\"."});
  }
  for (const Part2D& edge : trace_tiles(place.check.entity)) add_edge(place, edge, parts);
}

}  // namespace

void add_parts(const Check& check, const Shape2D& shape, Vec2 scale, Vector<Part2D>& parts) {
  check.kind(shape.kind, ShapeKind2D::tiles);
  check.offset("offset", shape.offset);
  check.reach("rotation", shape.rotation, physics_limit::largest);
  for (const Vec2 point : shape.points) check.offset("points", point);
  const ShapePlacer place{check, shape, {usable_scale(scale.x), usable_scale(scale.y)}};
  switch (shape.kind) {
    case ShapeKind2D::box:
      return add_box(place, parts);
    case ShapeKind2D::convex:
      return add_convex(place, parts);
    case ShapeKind2D::chain:
      return add_chain(place, parts);
    case ShapeKind2D::tiles:
      return add_tiles(place, parts);
    default:
      return add_round(place, parts);
  }
}

std::uint64_t asset_stamp(Entity entity, const Shape2D& shape) {
  if (shape.kind != ShapeKind2D::tiles) return 0;
  const TileMap* tiles = entity.try_read(builtin::tile_map);
  if (tiles == nullptr) return 1;
  const auto* map = viewed_world().content().find<TileMapAsset>(tiles->map);
  return hash_combine(hash_combine(tiles->map.id(), tiles->revision),
                      map != nullptr ? map->fingerprint : 0);
}

Part2D standing_capsule(const Character2D& character, float inset) {
  const float top = character.height - character.radius;
  return {.points = {Vec2{0, -character.radius}, Vec2{0, -top}},
          .count = top - character.radius > inset ? 2U : 1U,
          .radius = character.radius - inset};
}

}  // namespace detail

Shape2D Shape2D::box(Vec2 size, Vec2 offset) { return {.size = size, .offset = offset}; }

Shape2D Shape2D::circle(float radius, Vec2 offset) {
  return {.kind = ShapeKind2D::circle, .radius = radius, .offset = offset};
}

Shape2D Shape2D::capsule(float radius, float height, Vec2 offset) {
  return {.kind = ShapeKind2D::capsule, .radius = radius, .height = height, .offset = offset};
}

}  // namespace tw
