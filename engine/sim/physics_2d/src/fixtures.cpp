#include "box2d.hpp"

namespace tw::detail::box2d {
namespace {

void add_fixture(b2Body& body, const b2Shape& shape, bool one_way) {
  b2FixtureDef fixture;
  fixture.shape = &shape;
  fixture.userData.pointer = one_way || tag_of(&body).one_way ? 1 : 0;
  // With a density from the start, Box2D would add up the whole body's mass for each fixture.
  body.CreateFixture(&fixture)->SetDensity(body.GetType() == b2_dynamicBody ? 1 : 0);
}

/// Box2D's own `Set` would swap a very small polygon for a box of two metres.
b2PolygonShape polygon_of(std::span<const Vec2> corners, Units units) {
  b2PolygonShape polygon;
  polygon.m_count = static_cast<int32>(corners.size());
  Vec2 sum;
  for (std::size_t at = 0; at < corners.size(); ++at) {
    const Vec2 along = normalize(corners[(at + 1) % corners.size()] - corners[at]);
    polygon.m_vertices[at] = units.in(corners[at]);
    polygon.m_normals[at] = {along.y, -along.x};
    sum += corners[at];
  }
  polygon.m_centroid = units.in(sum / static_cast<float>(corners.size()));
  return polygon;
}

}  // namespace

void add_fixtures(b2Body& body, const Part2D& part, Units units) {
  const std::span<const Vec2> points(part.points.data(), part.count);
  if (part.edge) {
    b2EdgeShape edge;
    edge.SetOneSided(units.in(part.before), units.in(points[0]), units.in(points[1]),
                     units.in(part.after));
    return add_fixture(body, edge, part.one_way);
  }
  if (points.size() > 2) return add_fixture(body, polygon_of(points, units), part.one_way);
  for (const Vec2 center : points) {
    b2CircleShape circle;
    circle.m_p = units.in(center);
    circle.m_radius = units.in(part.radius);
    add_fixture(body, circle, part.one_way);
  }
  if (points.size() == 1) return;
  // Box2D has no capsule. A polygon has a skin, so the box between the ends is that much thinner.
  const float half_width =
      max(part.radius - (b2_polygonRadius * units.pixels_per_metre), part.radius / 2);
  const Vec2 side = perpendicular(normalize(points[1] - points[0])) * half_width;
  const std::array corners{points[0] - side, points[1] - side, points[1] + side, points[0] + side};
  add_fixture(body, polygon_of(corners, units), part.one_way);
}

}  // namespace tw::detail::box2d
