#include <tickwork/lua/function.hpp>
#include <tickwork/physics/physics_3d.hpp>

#include "filter_table.hpp"

namespace tw::lua {
namespace {

struct HitTable3D : Hit3D {
  TW_FIELDS(entity, point, normal, fraction)
};

std::optional<HitTable3D> table_of(const Hit3D& hit) {
  return hit ? std::optional(HitTable3D{hit}) : std::nullopt;
}

const Function physics_3d_functions[] = {
    {"physics_3d.cast_ray(from, to, filter)", "The first thing on the way, or nil.",
     [](Vec3 from, Vec3 to, const FilterTable& filter) {
       return table_of(cast_ray_3d(from, to, filter));
     }},
    {"physics_3d.cast_shape(shape, from, to, filter)", "The first thing that it would hit, or nil.",
     [](const Shape3D& shape, Vec3 from, Vec3 to, const FilterTable& filter) {
       return table_of(cast_shape_3d(shape, from, to, filter));
     }},
    {"physics_3d.overlap(shape, position, filter)", "All that it overlaps, in the order of IDs.",
     [](const Shape3D& shape, Vec3 position, const FilterTable& filter) {
       return overlap_3d(shape, position, filter);
     }},
    {"physics_3d.refresh()", "Makes the next search see what has moved since the pass's first.",
     [] { refresh_physics_3d(); }, Side::game},
    {"physics_3d.set_gravity(gravity)", "In metres a second, each second.",
     [](Vec3 gravity) { physics_settings_3d().gravity = gravity; }, Side::game},

    {"Entity:add_body_3d(body)", "Adds `body_3d`, or replaces it, and checks its numbers.",
     [](Entity entity, const Body3D& body) { add_body(entity, body); }, Side::game},
    {"Entity:add_character_3d(character)", "The same for `character_3d`.",
     [](Entity entity, const Character3D& character) { add_character(entity, character); },
     Side::game},
    {"Entity:add_joint_3d(joint)", "The same for `joint_3d`.",
     [](Entity entity, const Joint3D& joint) { add_joint(entity, joint); }, Side::game},
    {"Entity:apply_impulse_3d(impulse, point)", "Changes a body's or character's velocity at once.",
     [](Entity entity, Vec3 impulse, std::optional<Vec3> point) {
       point ? apply_impulse_3d(entity, impulse, *point) : apply_impulse_3d(entity, impulse);
     },
     Side::game},
    {"Entity:apply_force_3d(force, point)", "Acts on a dynamic body through the next step.",
     [](Entity entity, Vec3 force, std::optional<Vec3> point) {
       point ? apply_force_3d(entity, force, *point) : apply_force_3d(entity, force);
     },
     Side::game},
    {"Entity:touching_3d()", "What touched it after the last step; for a trigger, what was inside.",
     [](Entity entity) { return touching_3d(entity); }},

    {"Character3D:walk(velocity, acceleration)", "Brings its level speed one tick nearer to this.",
     [](Character3D& character, Vec3 velocity, std::optional<float> acceleration) {
       character.walk(velocity, acceleration.value_or(infinity));
     },
     Side::game},
    {"Character3D:jump(speed, grace_ticks)", "False unless it stands, or has only just walked off.",
     [](Character3D& character, float speed, std::optional<int> grace_ticks) {
       return grace_ticks ? character.jump(speed, *grace_ticks) : character.jump(speed);
     },
     Side::game},
    {"Character3D:drop_through()", "Falls through the one-way body that it stands on.",
     [](Character3D& character) { character.drop_through(); }, Side::game},
};

}  // namespace
}  // namespace tw::lua
