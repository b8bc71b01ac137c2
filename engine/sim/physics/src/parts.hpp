#pragma once

#include <cstdint>

#include "checks.hpp"

// Turns the shapes that people write into the parts that a solver takes.

namespace tw::detail {

/// Each checks the shape, scales it, and adds its parts.
void add_parts(const Check& check, const Shape2D& shape, Vec2 scale, Vector<Part2D>& parts);
void add_parts(const Check& check, const Shape3D& shape, Vec3 scale, Vector<Part3D>& parts);

/// Whether it has no inside, so that it can be neither dynamic, a trigger nor cast.
inline bool is_hollow(const Shape2D& shape) { return shape.kind >= ShapeKind2D::chain; }
inline bool is_hollow(const Shape3D& shape) { return shape.kind == ShapeKind3D::mesh; }

/// Changes when the asset behind the shape does. 0 if there is none.
[[nodiscard]] std::uint64_t asset_stamp(Entity entity, const Shape2D& shape);
[[nodiscard]] std::uint64_t asset_stamp(Entity entity, const Shape3D& shape);

/// Upright, with the lowest point of `radius` + `inset` at the origin.
[[nodiscard]] Part2D standing_capsule(const Character2D& character, float inset);
[[nodiscard]] Part3D standing_capsule(const Character3D& character, float inset);

/// The edges around what is solid in the entity's tile map, in that map's pixels.
[[nodiscard]] Vector<Part2D> trace_tiles(Entity entity);

/// A scale may pass through 0 in an animation, but a shape must keep some size.
inline float usable_scale(float scale) {
  constexpr float least = 1e-3F;
  return scale < 0 ? min(scale, -least) : max(scale, least);
}

template <class S>
Vector<typename S::Part> parts_of(const Check& check, const typename S::Body& body,
                                  typename S::Vec scale) {
  if (body.shapes.empty() || body.shapes.size() > physics_limit::shapes) {
    check.refuse("physics.bad_shape", {"has ", body.shapes.size(), " shapes"},
                 {"List from 1 to ", physics_limit::shapes, " in 'shapes'."});
  }
  Vector<typename S::Part> parts;
  for (const typename S::Shape& shape : body.shapes) {
    if (is_hollow(shape) && (body.trigger || body.kind == BodyKind::dynamic)) {
      check.refuse("physics.bad_shape",
                   {body.trigger ? "is a trigger" : "is dynamic", ", but has a hollow shape"},
                   {"A mesh, a chain or tiles need a solid body of the kind \"static\" or "
                    "\"kinematic\". For others, use one or more convex shapes."});
    }
    add_parts(check, shape, scale, parts);
  }
  return parts;
}

}  // namespace tw::detail
