#include <tickwork/entity/scene_member.hpp>
#include <tickwork/physics/physics_2d.hpp>

#include "handling.hpp"
#include "searches.hpp"

namespace tw {

using detail::Space2D;

const Key<Body2D> builtin::body_2d{detail::Builtin{}, "tw:body_2d"};
const Key<Character2D> builtin::character_2d{detail::Builtin{}, "tw:character_2d"};
const Key<Joint2D> builtin::joint_2d{detail::Builtin{}, "tw:joint_2d"};

namespace {

using Simulation2D = detail::Simulation<Space2D>;

const detail::SceneMember body_2d_member{builtin::body_2d,
                                         &detail::placed<Space2D, builtin::body_2d>};
const detail::SceneMember character_2d_member{builtin::character_2d,
                                              &detail::placed<Space2D, builtin::character_2d>};
const detail::SceneMember joint_2d_member{builtin::joint_2d,
                                          &detail::placed<Space2D, builtin::joint_2d>};

}  // namespace

// A value that was set by its key, and not by `add_body`, starts the simulation too.
void Body2D::tw_refresh(void* /*body*/, std::uint32_t /*entity*/) { Simulation2D::get(); }
void Character2D::tw_refresh(void* /*character*/, std::uint32_t /*entity*/) { Simulation2D::get(); }

void Character2D::walk(Vec2 wanted, float acceleration) {
  detail::walk<Space2D>(*this, wanted, acceleration);
}

bool Character2D::jump(float speed, int grace_ticks) {
  return detail::jump<Space2D>(*this, speed, grace_ticks);
}

void Character2D::drop_through() { drop_ticks = detail::drop_through_ticks(); }

PhysicsSettings2D& physics_settings_2d() { return Simulation2D::get().settings; }

Body2D& add_body(Entity entity, Body2D body) {
  return detail::add_value<Space2D>(entity, builtin::body_2d, std::move(body));
}

Character2D& add_character(Entity entity, const Character2D& character) {
  return detail::add_value<Space2D>(entity, builtin::character_2d, character);
}

Joint2D& add_joint(Entity entity, const Joint2D& joint) {
  return detail::add_value<Space2D>(entity, builtin::joint_2d, joint);
}

void apply_impulse_2d(Entity entity, Vec2 impulse) {
  detail::apply_impulse<Space2D>(entity, impulse, std::nullopt);
}

void apply_impulse_2d(Entity entity, Vec2 impulse, Vec2 point) {
  detail::apply_impulse<Space2D>(entity, impulse, point);
}

void apply_force_2d(Entity entity, Vec2 force) {
  detail::apply_force<Space2D>(entity, force, std::nullopt);
}

void apply_force_2d(Entity entity, Vec2 force, Vec2 point) {
  detail::apply_force<Space2D>(entity, force, point);
}

Hit2D cast_ray_2d(Vec2 from, Vec2 to, const BodyFilter& filter) {
  return detail::cast_ray<Space2D>(from, to, filter);
}

Hit2D cast_shape_2d(const Shape2D& shape, Vec2 from, Vec2 to, const BodyFilter& filter) {
  return detail::cast_shape<Space2D>(shape, from, to, filter);
}

Vector<Entity> overlap_2d(const Shape2D& shape, Vec2 position, const BodyFilter& filter) {
  return detail::overlap<Space2D>(shape, position, filter);
}

Vector<Entity> touching_2d(Entity entity) { return detail::touching<Space2D>(entity); }

void refresh_physics_2d() { Simulation2D::get().refresh(); }

}  // namespace tw
