#include <tickwork/lua/function.hpp>
#include <tickwork/physics/physics_2d.hpp>

#include "filter_table.hpp"

namespace tw::lua {
namespace {

struct HitTable : Hit2D {
  TW_FIELDS(entity, point, normal, fraction)
};

std::optional<HitTable> table_of(const Hit2D& hit) {
  return hit ? std::optional(HitTable{hit}) : std::nullopt;
}

const Function physics_functions[] = {
    {"physics.cast_ray(from, to, filter)", "The first thing on the way, or nil.",
     [](Vec2 from, Vec2 to, const FilterTable& filter) {
       return table_of(cast_ray_2d(from, to, filter));
     }},
    {"physics.cast_shape(shape, from, to, filter)", "The first thing that it would hit, or nil.",
     [](const Shape2D& shape, Vec2 from, Vec2 to, const FilterTable& filter) {
       return table_of(cast_shape_2d(shape, from, to, filter));
     }},
    {"physics.overlap(shape, position, filter)",
     "All that the shape overlaps, in the order of IDs.",
     [](const Shape2D& shape, Vec2 position, const FilterTable& filter) {
       return overlap_2d(shape, position, filter);
     }},
    {"physics.refresh()", "Makes the next search see what has moved since the pass's first.",
     [] { refresh_physics_2d(); }, Side::game},
    {"physics.set_gravity(gravity)", "In pixels a second, each second.",
     [](Vec2 gravity) { physics_settings_2d().gravity = gravity; }, Side::game},

    {"Entity:add_body(body)", "Adds `body_2d`, or replaces it, and checks its numbers.",
     [](Entity entity, const Body2D& body) { add_body(entity, body); }, Side::game},
    {"Entity:add_character(character)", "The same for `character_2d`.",
     [](Entity entity, const Character2D& character) { add_character(entity, character); },
     Side::game},
    {"Entity:add_joint(joint)", "The same for `joint_2d`.",
     [](Entity entity, const Joint2D& joint) { add_joint(entity, joint); }, Side::game},
    {"Entity:apply_impulse(impulse, point)", "Changes a body's or character's velocity at once.",
     [](Entity entity, Vec2 impulse, std::optional<Vec2> point) {
       point ? apply_impulse_2d(entity, impulse, *point) : apply_impulse_2d(entity, impulse);
     },
     Side::game},
    {"Entity:apply_force(force, point)", "Acts on a dynamic body through the next step.",
     [](Entity entity, Vec2 force, std::optional<Vec2> point) {
       point ? apply_force_2d(entity, force, *point) : apply_force_2d(entity, force);
     },
     Side::game},
    {"Entity:touching()", "What touched it after the last step; for a trigger, what was inside.",
     [](Entity entity) { return touching_2d(entity); }},

    {"Character2D:walk(velocity, acceleration)", "Brings its level speed one tick nearer to this.",
     [](Character2D& character, Vec2 velocity, std::optional<float> acceleration) {
       character.walk(velocity, acceleration.value_or(infinity));
     },
     Side::game},
    {"Character2D:jump(speed, grace_ticks)", "False unless it stands, or has only just walked off.",
     [](Character2D& character, float speed, std::optional<int> grace_ticks) {
       return grace_ticks ? character.jump(speed, *grace_ticks) : character.jump(speed);
     },
     Side::game},
    {"Character2D:drop_through()", "Falls through the one-way body that it stands on.",
     [](Character2D& character) { character.drop_through(); }, Side::game},
};

}  // namespace
}  // namespace tw::lua
