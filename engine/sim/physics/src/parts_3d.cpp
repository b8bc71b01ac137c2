#include <tickwork/content/content.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/model_asset/model_asset.hpp>
#include <tickwork/state/current_world.hpp>

#include "parts.hpp"

namespace tw {
namespace detail {
namespace {

const ModelAsset& model_of(const Check& check, const Shape3D& shape) {
  const Content& content = viewed_world().content();
  const ModelAsset* model = content.find<ModelAsset>(shape.model);
  if (model == nullptr) {
    const AllowHeap allow;
    check.refuse("physics.unknown_model", {"needs a model, and none is named '", shape.model, "'"},
                 {content.suggest(ModelAsset::kind, shape.model.text())});
  }
  if (model->collision.triangles.empty()) {
    check.refuse("physics.bad_shape",
                 {"uses '", shape.model, "', which has nothing to collide with"},
                 {"Use a model with triangles, and see that its import settings keep collision."});
  }
  return *model;
}

Vec3 thick_enough(Vec3 size) {
  constexpr float least = physics_limit::smallest;
  return {max(tw::abs(size.x), least), max(tw::abs(size.y), least), max(tw::abs(size.z), least)};
}

/// How much each of the part's own axes is stretched.
Vec3 scale_along(Quat rotation, Vec3 scale) {
  if (rotation == Quat()) return scale;
  return {length(scale * (rotation * Vec3{1, 0, 0})), length(scale * (rotation * Vec3{0, 1, 0})),
          length(scale * (rotation * Vec3{0, 0, 1}))};
}

void size_box(const Check& check, const Shape3D& shape, Vec3 scale, Part3D& part) {
  Vec3 size = shape.size;
  if (shape.model.empty()) {
    for (const float side : {size.x, size.y, size.z}) check.size("size", side);
  } else {
    const Box3& bounds = model_of(check, shape).bounds;
    size = bounds.size();
    part.position += scale * (part.rotation * bounds.center());
  }
  part.size = thick_enough(size * scale_along(part.rotation, scale));
}

void size_round(const Check& check, const Shape3D& shape, Vec3 scale, Part3D& part) {
  const Vec3 stretch = scale_along(part.rotation, scale);
  check.size("radius", shape.radius);
  if (shape.kind == ShapeKind3D::sphere) {
    part.size = thick_enough(Vec3{2, 2, 2} * (shape.radius * reach_of(stretch)));
    return;
  }
  check.size("height", shape.height);
  const float width = 2 * shape.radius * reach_of(Vec2{stretch.x, stretch.z});
  part.size = thick_enough({width, shape.height * stretch.y, width});
  if (shape.kind == ShapeKind3D::capsule) {
    check.range("height", shape.height, 2 * shape.radius, physics_limit::largest);
    part.size.y = max(part.size.y, part.size.x);
  }
}

void wrap_points(const Check& check, const Shape3D& shape, Vec3 scale, Part3D& part) {
  std::span<const Vec3> points = shape.points;
  if (!shape.model.empty()) points = model_of(check, shape).collision.hull;
  if (points.size() < 3 || points.size() > physics_limit::convex_points) {
    check.refuse("physics.bad_shape", {"has a convex shape of ", points.size(), " points"},
                 {"Give it from 3 to ", physics_limit::convex_points, " 'points', or a 'model'."});
  }
  Box3 bounds;
  for (const Vec3 point : points) {
    check.offset("points", point);
    bounds.include(part.points.emplace_back(scale * (part.rotation * point)));
  }
  for (Vec3& point : part.points) point -= bounds.center();
  part.position += bounds.center();
  part.rotation = {};
  part.size = thick_enough(bounds.size());
}

void take_mesh(const Check& check, const Shape3D& shape, Vec3 scale, Part3D& part) {
  const ModelCollision& collision = model_of(check, shape).collision;
  for (const Vec3 point : collision.points) check.offset("model", point);
  part.mesh_points = collision.points;
  part.mesh_triangles = collision.triangles;
  part.size = scale_along(part.rotation, scale);
}

}  // namespace

void add_parts(const Check& check, const Shape3D& shape, Vec3 scale, Vector<Part3D>& parts) {
  check.kind(shape.kind, ShapeKind3D::mesh);
  check.offset("offset", shape.offset);
  check.reach("rotation", shape.rotation, physics_limit::largest);
  scale = {usable_scale(scale.x), usable_scale(scale.y), usable_scale(scale.z)};
  Part3D part{.kind = shape.kind, .position = shape.offset * scale};
  if (shape.rotation != Vec3()) part.rotation = Quat::from_euler(shape.rotation);
  switch (shape.kind) {
    case ShapeKind3D::box:
      size_box(check, shape, scale, part);
      break;
    case ShapeKind3D::convex:
      wrap_points(check, shape, scale, part);
      break;
    case ShapeKind3D::mesh:
      take_mesh(check, shape, scale, part);
      break;
    default:
      size_round(check, shape, scale, part);
  }
  check.offset("the scaled size", part.size);
  check.offset("the scaled offset", part.position);
  parts.push_back(std::move(part));
}

std::uint64_t asset_stamp(Entity /*entity*/, const Shape3D& shape) {
  if (shape.model.empty()) return 0;
  const auto* model = viewed_world().content().find<ModelAsset>(shape.model);
  return hash_combine(1, model != nullptr ? model->fingerprint : 0);
}

Part3D standing_capsule(const Character3D& character, float inset) {
  const float width = 2 * (character.radius - inset);
  return {.kind = ShapeKind3D::capsule,
          .position = {0, character.height / 2, 0},
          .size = {width, character.height - (2 * inset), width}};
}

}  // namespace detail

Shape3D Shape3D::box(Vec3 size, Vec3 offset) { return {.size = size, .offset = offset}; }

Shape3D Shape3D::sphere(float radius, Vec3 offset) {
  return {.kind = ShapeKind3D::sphere, .radius = radius, .offset = offset};
}

Shape3D Shape3D::capsule(float radius, float height, Vec3 offset) {
  return {.kind = ShapeKind3D::capsule, .radius = radius, .height = height, .offset = offset};
}

Shape3D Shape3D::cylinder(float radius, float height, Vec3 offset) {
  return {.kind = ShapeKind3D::cylinder, .radius = radius, .height = height, .offset = offset};
}

}  // namespace tw
