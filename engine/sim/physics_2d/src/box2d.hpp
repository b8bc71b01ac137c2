#pragma once

// clang-format off
#include <tickwork/physics/exact_math.hpp>
#include <box2d_prelude.hpp>
// clang-format on

#include <box2d/b2_distance.h>
#include <box2d/box2d.h>

#include <tickwork/physics/solver.hpp>

namespace tw::detail::box2d {

/// Box2D works in metres. It does not mind that y is down.
struct Units {
  float pixels_per_metre = 1;

  [[nodiscard]] float in(float pixels) const { return pixels / pixels_per_metre; }
  [[nodiscard]] b2Vec2 in(Vec2 pixels) const { return {in(pixels.x), in(pixels.y)}; }
  [[nodiscard]] Vec2 out(b2Vec2 metres) const {
    return Vec2{metres.x, metres.y} * pixels_per_metre;
  }
};

inline const BodyTag& tag_of(b2Body* body) {
  return *reinterpret_cast<const BodyTag*>(body->GetUserData().pointer);
}
inline bool is_one_way(b2Fixture* fixture) { return fixture->GetUserData().pointer != 0; }

/// Calls `visit` for each fixture whose box overlaps `area`.
void visit_fixtures(const b2World& world, const b2AABB& area, FunctionRef<void(b2Fixture*)> visit);

/// They have a density of 1 if the body is dynamic.
void add_fixtures(b2Body& body, const Part2D& part, Units units);

/// A is the other body, and B the joint's own.
[[nodiscard]] b2Joint* make_joint(b2World& world, const Joint2D& joint, b2Body* body, b2Body* other,
                                  Units units);
void drive_motor(b2Joint* joint, float speed, float force, Units units);

[[nodiscard]] Hit2D cast_ray(const b2World& world, Units units, Vec2 from, Vec2 to, TagTest wanted);
void visit_pieces(const b2World& world, Units units, const Part2D& probe, const Pose<Space2D>& pose,
                  Vec2 move, float margin, TagTest wanted,
                  FunctionRef<void(const Piece<Space2D>&)> visit);

}  // namespace tw::detail::box2d
