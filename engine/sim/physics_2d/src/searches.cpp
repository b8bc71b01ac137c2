#include "box2d.hpp"

namespace tw::detail::box2d {
namespace {

b2DistanceProxy core_of(const b2Shape& shape) {
  b2DistanceProxy core;
  if (shape.GetType() == b2Shape::e_edge) {
    core.Set(&static_cast<const b2EdgeShape&>(shape).m_vertex1, 2, 0);
  } else {
    core.Set(&shape, 0);
  }
  // A polygon's skin is the solver's own affair.
  if (shape.GetType() != b2Shape::e_circle) core.m_radius = 0;
  return core;
}

/// For two cores that overlap, of which Box2D tells no more: the shortest way out for A.
void find_way_out(const b2DistanceInput& pair, float& distance, b2Vec2& normal) {
  const auto furthest = [](const b2DistanceProxy& core, const b2Transform& place, b2Vec2 way) {
    return b2Dot(way, b2Mul(place, core.GetSupportVertex(b2MulT(place.q, way))));
  };
  distance = -infinity;
  const auto consider = [&](b2Vec2 way) {
    if (way.Normalize() == 0) return;
    const float apart =
        -furthest(pair.proxyA, pair.transformA, -way) - furthest(pair.proxyB, pair.transformB, way);
    if (apart <= distance) return;
    distance = apart;
    normal = way;
  };
  const auto consider_sides = [&](const b2DistanceProxy& core, const b2Rot& turn) {
    for (int32 at = 0; at < core.m_count; ++at) {
      const b2Vec2 side = b2Mul(turn, core.GetVertex((at + 1) % core.m_count) - core.GetVertex(at));
      consider(side.Skew());
      consider(-side.Skew());
    }
  };
  consider({0, -1});
  consider_sides(pair.proxyB, pair.transformB.q);
  consider_sides(pair.proxyA, pair.transformA.q);
}

Gap<Space2D> gap_between(b2DistanceInput pair, Units units) {
  // Far from the world's origin, floats are coarse.
  const b2Vec2 origin = std::exchange(pair.transformA.p, b2Vec2(0, 0));
  pair.transformB.p -= origin;
  b2SimplexCache cache{};
  b2DistanceOutput nearest;
  b2Distance(&nearest, &cache, &pair);
  float distance = nearest.distance;
  b2Vec2 normal = nearest.pointA - nearest.pointB;
  if (distance < 1e-4F) {
    find_way_out(pair, distance, normal);
  } else if (cache.count == 2 && cache.indexB[0] != cache.indexB[1]) {
    // The nearest point is along a side, whose own normal is exact however long that is.
    const b2Vec2 side =
        pair.proxyB.GetVertex(cache.indexB[1]) - pair.proxyB.GetVertex(cache.indexB[0]);
    const b2Vec2 across = b2Mul(pair.transformB.q, side).Skew();
    if (cache.indexA[0] == cache.indexA[1]) normal = b2Dot(across, normal) < 0 ? -across : across;
  }
  normal.Normalize();
  return {(distance - pair.proxyA.m_radius - pair.proxyB.m_radius) * units.pixels_per_metre,
          {normal.x, normal.y},
          units.out(origin + nearest.pointB + (pair.proxyB.m_radius * normal))};
}

Vec2 front_of(const b2Fixture& fixture) {
  if (fixture.GetType() != b2Shape::e_edge) return {};
  const auto& edge = *static_cast<const b2EdgeShape*>(fixture.GetShape());
  const b2Vec2 along = fixture.GetBody()->GetWorldVector(edge.m_vertex2 - edge.m_vertex1);
  return normalize(Vec2{along.y, -along.x});
}

}  // namespace

void visit_fixtures(const b2World& world, const b2AABB& area, FunctionRef<void(b2Fixture*)> visit) {
  struct Relay final : b2QueryCallback {
    FunctionRef<void(b2Fixture*)> pass_on;
    bool ReportFixture(b2Fixture* fixture) override {
      pass_on(fixture);
      return true;
    }
  } relay;
  relay.pass_on = visit;
  world.QueryAABB(&relay, area);
}

Hit2D cast_ray(const b2World& world, Units units, Vec2 from, Vec2 to, TagTest wanted) {
  struct Nearest final : b2RayCastCallback {
    TagTest wanted;
    Hit2D hit;

    float ReportFixture(b2Fixture* fixture, const b2Vec2& /*point*/, const b2Vec2& normal,
                        float fraction) override {
      const BodyTag& tag = tag_of(fixture->GetBody());
      if (!wanted(tag)) return -1;
      if (!hit || fraction < hit.fraction ||
          (fraction == hit.fraction && tag.entity < hit.entity)) {
        hit = {.entity = tag.entity, .normal = {normal.x, normal.y}, .fraction = fraction};
      }
      // A little beyond it, so that a tie is seen, and goes to the lower ID.
      return min(hit.fraction + 1e-5F, 1.0F);
    }
  } nearest;
  nearest.wanted = wanted;
  if ((units.in(to)-units.in(from)).Length() < 1e-6F) return {};
  world.RayCast(&nearest, units.in(from), units.in(to));
  if (nearest.hit) nearest.hit.point = lerp(from, to, nearest.hit.fraction);
  return nearest.hit;
}

void visit_pieces(const b2World& world, Units units, const Part2D& probe, const Pose<Space2D>& pose,
                  Vec2 move, float margin, TagTest wanted,
                  FunctionRef<void(const Piece<Space2D>&)> visit) {
  std::array<b2Vec2, Part2D::max_points> corners{};
  b2DistanceInput pair;
  pair.useRadii = false;
  pair.transformA.Set(units.in(pose.position), pose.rotation);
  b2AABB area{{infinity, infinity}, {-infinity, -infinity}};
  for (std::size_t at = 0; at < probe.count; ++at) {
    corners[at] = units.in(probe.points[at]);
    const b2Vec2 corner = b2Mul(pair.transformA, corners[at]);
    area.lowerBound = b2Min(area.lowerBound, b2Min(corner, corner + units.in(move)));
    area.upperBound = b2Max(area.upperBound, b2Max(corner, corner + units.in(move)));
  }
  const b2Vec2 reach = units.in(Vec2{1, 1} * (probe.radius + margin));
  area = {area.lowerBound - reach, area.upperBound + reach};
  pair.proxyA.Set(corners.data(), static_cast<int32>(probe.count), units.in(probe.radius));

  visit_fixtures(world, area, [&](b2Fixture* fixture) {
    const BodyTag& tag = tag_of(fixture->GetBody());
    if (!wanted(tag)) return;
    pair.proxyB = core_of(*fixture->GetShape());
    pair.transformB = fixture->GetBody()->GetTransform();
    const auto gap_after = [&](Vec2 shift) {
      b2DistanceInput moved = pair;
      moved.transformA.p += units.in(shift);
      return gap_between(moved, units);
    };
    visit({tag, gap_after, is_one_way(fixture), front_of(*fixture)});
  });
}

}  // namespace tw::detail::box2d
