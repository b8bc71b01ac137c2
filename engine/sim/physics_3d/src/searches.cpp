#include "bullet.hpp"

// Bullet's own searches keep their stacks in the world, which a view must not write to.

namespace tw::detail::bullet {
namespace {

using TriangleVisit = FunctionRef<void(const btVector3&, const btVector3&, const btVector3&)>;

void visit_node(const btDbvtNode* node, const Path& path, FunctionRef<void(Body&)> visit) {
  for (; node != nullptr && path.reaches(node->volume.Mins(), node->volume.Maxs());
       node = node->childs[1]) {
    if (node->isleaf()) return visit(body_of(static_cast<const btBroadphaseProxy*>(node->data)));
    visit_node(node->childs[0], path, visit);
  }
}

void visit_children(
    const btDbvtBroadphase& bodies, const Path& path, TagTest wanted,
    FunctionRef<void(const Body&, const btCollisionShape&, const btTransform&)> visit) {
  visit_bodies(bodies, path, [&](const Body& body) {
    if (!wanted(body.tag)) return;
    for (const Child& child : body.shapes.children) {
      const btTransform place = body.rigid.getWorldTransform() * child.place;
      btVector3 low;
      btVector3 high;
      child.shape->getAabb(place, low, high);
      if (path.reaches(low, high)) visit(body, *child.shape, place);
    }
  });
}

/// The corners are given in the world.
void visit_triangles(const btCollisionShape& shape, const btTransform& place, const Path& path,
                     TriangleVisit visit) {
  struct Relay final : btTriangleCallback {
    FunctionRef<void(const btVector3*)> pass_on;
    void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
      pass_on(corners);
    }
  } relay;
  const btVector3 scale = shape.getLocalScaling();
  const auto pass_on = [&](const btVector3* corners) {
    visit(place(corners[0] * scale), place(corners[1] * scale), place(corners[2] * scale));
  };
  relay.pass_on = pass_on;

  const btVector3 from = place.invXform(path.center) / scale;
  const btVector3 to = place.invXform(path.center + path.move) / scale;
  const btVector3 half = (path.half * place.getBasis().absolute()) / scale.absolute();
  // It changes nothing, though it is not declared so.
  auto* mesh = const_cast<btBvhTriangleMeshShape*>(
      static_cast<const btScaledBvhTriangleMeshShape&>(shape).getChildShape());
  if (from.distance2(to) > 4 * half.length2()) {
    mesh->performConvexcast(&relay, from, to, -half, half);
  } else {
    const btVector3 reach = half + ((to - from).absolute() / 2);
    mesh->processAllTriangles(&relay, from.lerp(to, 0.5F) - reach, from.lerp(to, 0.5F) + reach);
  }
}

Gap<Space3D> gap_between(const btConvexShape& probe, btTransform probe_place,
                         const btConvexShape& piece, btTransform piece_place) {
  // Far from the world's origin, floats are coarse.
  const btVector3 origin = std::exchange(probe_place.getOrigin(), btVector3(0, 0, 0));
  piece_place.getOrigin() -= origin;
  btVoronoiSimplexSolver simplex;
  btGjkEpaPenetrationDepthSolver depth;
  btGjkPairDetector detector(&probe, &piece, &simplex, &depth);
  btGjkPairDetector::ClosestPointInput input;
  input.m_transformA = probe_place;
  input.m_transformB = piece_place;
  btPointCollector nearest;
  detector.getClosestPoints(input, nearest, nullptr);
  if (!nearest.m_hasResult) return {.point = from_bullet(origin)};
  return {nearest.m_distance, normalize(from_bullet(nearest.m_normalOnBInWorld)),
          from_bullet(nearest.m_pointInWorld + origin)};
}

/// The part of a box that is near the path, with sharp edges. A distance to a whole floor would be
/// measured from corners that are far away, and lose its last digits.
btBoxShape near_part_of(const btBoxShape& box, const Path& path, btTransform& place) {
  const btVector3 center = place.invXform(path.center + (path.move / 2));
  const btVector3 reach = (path.half * 3 + (path.move.absolute() / 2) + btVector3(1, 1, 1)) *
                          place.getBasis().absolute();
  const btVector3 half = box.getHalfExtentsWithMargin();
  btVector3 low = -half;
  btVector3 high = half;
  for (int axis = 0; axis < 3; ++axis) {
    const float middle = clamp(center[axis], -half[axis], half[axis]);
    if (half[axis] < 2 * reach[axis]) continue;
    low[axis] = max(low[axis], middle - reach[axis]);
    high[axis] = min(high[axis], middle + reach[axis]);
  }
  place.setOrigin(place((low + high) / 2));
  btBoxShape part((high - low) / 2);
  part.setMargin(0);
  return part;
}

struct RayHit {
  float fraction = infinity;
  btVector3 normal{0, 0, 0};
};

RayHit ray_on_box(const Path& ray, const btBoxShape& box, const btTransform& place) {
  const btVector3 from = place.invXform(ray.center);
  const btVector3 move = ray.move * place.getBasis();
  const btVector3 half = box.getHalfExtentsWithMargin();
  RayHit hit{.fraction = -1};
  float leaves = 1;
  for (int axis = 0; axis < 3; ++axis) {
    if (move[axis] == 0) {
      if (tw::abs(from[axis]) > half[axis]) return {};
      continue;
    }
    const float way = sign(move[axis]);
    leaves = min(leaves, ((way * half[axis]) - from[axis]) / move[axis]);
    const float enters = ((-way * half[axis]) - from[axis]) / move[axis];
    if (enters > hit.fraction) hit = {enters, place.getBasis().getColumn(axis) * -way};
  }
  return hit.fraction >= 0 && hit.fraction <= leaves ? hit : RayHit{};
}

RayHit ray_on_convex(const Path& ray, const btConvexShape& shape, const btTransform& place) {
  const btSphereShape point(0);
  RayHit hit{.fraction = 0};
  for (int round = 0; round < 32 && hit.fraction <= 1; ++round) {
    const btTransform at(btMatrix3x3::getIdentity(), ray.center + (ray.move * hit.fraction));
    const Gap<Space3D> gap = gap_between(point, at, shape, place);
    if (round == 0 && gap.distance < 0) break;
    if (gap.normal != Vec3()) hit.normal = to_bullet(gap.normal);
    const float closing = -ray.move.dot(hit.normal);
    if (closing <= 0) break;
    if (gap.distance < 2e-4F) return hit;
    hit.fraction += gap.distance / closing;
  }
  return {};
}

/// From either side. Its edges reach out a little, so that no ray slips between two.
RayHit ray_on_triangle(const Path& ray, const btVector3& a, const btVector3& b,
                       const btVector3& c) {
  const btVector3 normal = (b - a).cross(c - a);
  const float closing = normal.dot(ray.move);
  if (closing == 0) return {};
  const float fraction = normal.dot(a - ray.center) / closing;
  if (fraction < 0 || fraction > 1) return {};
  const btVector3 point = ray.center + (ray.move * fraction);
  const float slack = -1e-5F * normal.length2();
  if ((a - point).cross(b - point).dot(normal) < slack ||
      (b - point).cross(c - point).dot(normal) < slack ||
      (c - point).cross(a - point).dot(normal) < slack) {
    return {};
  }
  return {fraction, normal.normalized() * -sign(closing)};
}

}  // namespace

bool Path::reaches(const btVector3& low, const btVector3& high) const {
  float enters = 0;
  float leaves = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const float to_low = low[axis] - half[axis] - center[axis];
    const float to_high = high[axis] + half[axis] - center[axis];
    if (move[axis] == 0) {
      if (to_low > 0 || to_high < 0) return false;
      continue;
    }
    enters = max(enters, min(to_low / move[axis], to_high / move[axis]));
    leaves = min(leaves, max(to_low / move[axis], to_high / move[axis]));
  }
  return enters <= leaves;
}

void visit_bodies(const btDbvtBroadphase& bodies, const Path& path,
                  FunctionRef<void(Body&)> visit) {
  for (const btDbvt& tree : bodies.m_sets) visit_node(tree.m_root, path, visit);
}

Hit3D cast_ray(const btDbvtBroadphase& bodies, Vec3 from, Vec3 to, TagTest wanted) {
  const Path ray{to_bullet(from), btVector3(1e-3F, 1e-3F, 1e-3F), to_bullet(to - from)};
  Hit3D first;
  const auto test = [&](const Body& body, const btCollisionShape& shape, const btTransform& place) {
    const auto keep = [&](const RayHit& hit) {
      if (hit.fraction > first.fraction) return;
      if (first && hit.fraction == first.fraction && first.entity <= body.tag.entity) return;
      first = {body.tag.entity, lerp(from, to, hit.fraction), from_bullet(hit.normal),
               hit.fraction};
    };
    if (shape.isConcave()) {
      visit_triangles(shape, place, ray,
                      [&](const btVector3& a, const btVector3& b, const btVector3& c) {
                        keep(ray_on_triangle(ray, a, b, c));
                      });
    } else if (shape.getShapeType() == BOX_SHAPE_PROXYTYPE) {
      keep(ray_on_box(ray, static_cast<const btBoxShape&>(shape), place));
    } else {
      keep(ray_on_convex(ray, static_cast<const btConvexShape&>(shape), place));
    }
  };
  visit_children(bodies, ray, wanted, test);
  return first;
}

void visit_pieces(const btDbvtBroadphase& bodies, const btConvexShape& probe,
                  const btTransform& place, Vec3 move, float margin, TagTest wanted,
                  FunctionRef<void(const Piece<Space3D>&)> visit) {
  btVector3 low;
  btVector3 high;
  probe.getAabb(place, low, high);
  const Path path{(low + high) / 2, ((high - low) / 2) + btVector3(margin, margin, margin),
                  to_bullet(move)};
  const auto offer = [&](const Body& body, const btConvexShape& piece, const btTransform& at) {
    const auto gap_after = [&](Vec3 shift) {
      return gap_between(probe, btTransform(place.getBasis(), place.getOrigin() + to_bullet(shift)),
                         piece, at);
    };
    visit({.tag = body.tag, .gap_after = gap_after, .one_way = body.tag.one_way});
  };
  const auto split = [&](const Body& body, const btCollisionShape& shape, btTransform at) {
    if (shape.isConcave()) {
      visit_triangles(shape, at, path,
                      [&](const btVector3& a, const btVector3& b, const btVector3& c) {
                        btTriangleShape triangle(btVector3(0, 0, 0), b - a, c - a);
                        triangle.setMargin(0);
                        offer(body, triangle, btTransform(btMatrix3x3::getIdentity(), a));
                      });
    } else if (shape.getShapeType() == BOX_SHAPE_PROXYTYPE) {
      const btBoxShape part = near_part_of(static_cast<const btBoxShape&>(shape), path, at);
      offer(body, part, at);
    } else {
      offer(body, static_cast<const btConvexShape&>(shape), at);
    }
  };
  visit_children(bodies, path, wanted, split);
}

}  // namespace tw::detail::bullet
