#include <tickwork/entity/scene_member.hpp>
#include <tickwork/physics/physics_3d.hpp>

#include "handling.hpp"
#include "searches.hpp"

namespace tw {

using detail::Space3D;

const Key<Body3D> builtin::body_3d{detail::Builtin{}, "tw:body_3d"};
const Key<Character3D> builtin::character_3d{detail::Builtin{}, "tw:character_3d"};
const Key<Joint3D> builtin::joint_3d{detail::Builtin{}, "tw:joint_3d"};

namespace {

using Simulation3D = detail::Simulation<Space3D>;

const detail::SceneMember body_3d_member{builtin::body_3d,
                                         &detail::placed<Space3D, builtin::body_3d>};
const detail::SceneMember character_3d_member{builtin::character_3d,
                                              &detail::placed<Space3D, builtin::character_3d>};
const detail::SceneMember joint_3d_member{builtin::joint_3d,
                                          &detail::placed<Space3D, builtin::joint_3d>};

}  // namespace

// A value that was set by its key, and not by `add_body`, starts the simulation too.
void Body3D::tw_refresh(void* /*body*/, std::uint32_t /*entity*/) { Simulation3D::get(); }
void Character3D::tw_refresh(void* /*character*/, std::uint32_t /*entity*/) { Simulation3D::get(); }

void Character3D::walk(Vec3 wanted, float acceleration) {
  detail::walk<Space3D>(*this, wanted, acceleration);
}

bool Character3D::jump(float speed, int grace_ticks) {
  return detail::jump<Space3D>(*this, speed, grace_ticks);
}

void Character3D::drop_through() { drop_ticks = detail::drop_through_ticks(); }

PhysicsSettings3D& physics_settings_3d() { return Simulation3D::get().settings; }

Body3D& add_body(Entity entity, Body3D body) {
  return detail::add_value<Space3D>(entity, builtin::body_3d, std::move(body));
}

Character3D& add_character(Entity entity, const Character3D& character) {
  return detail::add_value<Space3D>(entity, builtin::character_3d, character);
}

Joint3D& add_joint(Entity entity, const Joint3D& joint) {
  return detail::add_value<Space3D>(entity, builtin::joint_3d, joint);
}

void apply_impulse_3d(Entity entity, Vec3 impulse) {
  detail::apply_impulse<Space3D>(entity, impulse, std::nullopt);
}

void apply_impulse_3d(Entity entity, Vec3 impulse, Vec3 point) {
  detail::apply_impulse<Space3D>(entity, impulse, point);
}

void apply_force_3d(Entity entity, Vec3 force) {
  detail::apply_force<Space3D>(entity, force, std::nullopt);
}

void apply_force_3d(Entity entity, Vec3 force, Vec3 point) {
  detail::apply_force<Space3D>(entity, force, point);
}

Hit3D cast_ray_3d(Vec3 from, Vec3 to, const BodyFilter& filter) {
  return detail::cast_ray<Space3D>(from, to, filter);
}

Hit3D cast_shape_3d(const Shape3D& shape, Vec3 from, Vec3 to, const BodyFilter& filter) {
  return detail::cast_shape<Space3D>(shape, from, to, filter);
}

Vector<Entity> overlap_3d(const Shape3D& shape, Vec3 position, const BodyFilter& filter) {
  return detail::overlap<Space3D>(shape, position, filter);
}

Vector<Entity> touching_3d(Entity entity) { return detail::touching<Space3D>(entity); }

void refresh_physics_3d() { Simulation3D::get().refresh(); }

}  // namespace tw
