#pragma once

#include <cstdint>

#include <tickwork/entity/function_ref.hpp>
#include <tickwork/physics/common.hpp>

// Physics in metres, kilograms, seconds and radians, with y up. A game turns it on with
// `"physics": {"3d": {}}` in project.json. It steps once a tick, before the late pass.
//
// Bodies, characters and joints are values of entities. Change their fields, or move the entity,
// at any time: the next step takes that in.

namespace tw {

struct PhysicsSettings3D {
  Vec3 gravity{0, -9.81F, 0};
  int iterations = 10;  ///< Of the solver. More make tall stacks and long chains firmer.
  int substeps = 1;
  /// Rebuilds the solver after each tick in which anything moved, as a load does, so that a save
  /// goes on exactly. That is slower, and stacks are less firm.
  bool exact_saves = false;
  TW_FIELDS(gravity, iterations, substeps, exact_saves)
};

enum class ShapeKind3D : std::uint8_t { box, sphere, capsule, cylinder, convex, mesh };

/// Centred on its entity, and stretched by that entity's scale.
struct Shape3D {
  ShapeKind3D kind = ShapeKind3D::box;
  Vec3 size{1, 1, 1};   ///< Of a box.
  float radius = 0.5F;  ///< Of a sphere, capsule or cylinder.
  float height = 2;     ///< Of a capsule or cylinder, from end to end along y.
  Vector<Vec3> points;  ///< What a convex shape is wrapped around.
  /// A mesh is this model's triangles. A convex shape may be its hull, and a box its bounds.
  Name model;
  Vec3 offset;
  Vec3 rotation;  ///< Pitch, yaw and roll.
  TW_FIELDS(kind, size, radius, height, points, model, offset, rotation)

  bool operator==(const Shape3D&) const = default;

  [[nodiscard]] static Shape3D box(Vec3 size, Vec3 offset = {});
  [[nodiscard]] static Shape3D sphere(float radius, Vec3 offset = {});
  [[nodiscard]] static Shape3D capsule(float radius, float height, Vec3 offset = {});
  [[nodiscard]] static Shape3D cylinder(float radius, float height, Vec3 offset = {});
};

/// In a scene: `"body_3d": {"kind": "static", "shapes": [{"size": [20, 1, 20]}]}`.
///
/// Move a kinematic body by its `velocity`, or by setting the position of its entity or a parent.
struct Body3D {
  BodyKind kind = BodyKind::dynamic;
  Vector<Shape3D> shapes;
  float mass = 1;
  float friction = 0.5F;
  float bounce = 0;  ///< From 0 to 1.
  float gravity_scale = 1;
  float linear_damping = 0;  ///< Drag, for each second.
  float angular_damping = 0.05F;
  /// Two things meet if each is on a layer that the other collides with.
  std::uint32_t layers = 1;
  std::uint32_t collides_with = all_layers;
  bool trigger = false;  ///< It stops nothing, and tells what enters and leaves it.
  bool one_way = false;  ///< It stops only what comes down on it.
  bool fixed_rotation = false;
  bool fast = false;  ///< It is swept along its path, so that it cannot pass through thin things.
  bool can_sleep = true;
  bool lists_contacts = false;  ///< Makes `touching_3d` work for an entity with no process.

  Vec3 velocity;
  Vec3 angular_velocity;
  Vec3 force;  ///< These two last for one step.
  Vec3 torque;
  bool asleep = false;
  TW_FIELDS(kind, shapes, mass, friction, bounce, gravity_scale, linear_damping, angular_damping,
            layers, collides_with, trigger, one_way, fixed_rotation, fast, can_sleep,
            lists_contacts, velocity, angular_velocity, force, torque, asleep)

  static void tw_refresh(void* body, std::uint32_t entity);
};

/// An upright capsule that walks, with its feet at its entity. Scale does not change it. Each step
/// adds gravity to `velocity`, moves it, and takes away what floors and walls have stopped.
struct Character3D {
  float radius = 0.4F;
  float height = 1.8F;
  Vec3 offset;  ///< From the entity to the feet, in the world's axes.
  float max_slope = radians(46);
  float step_height = 0.3F;
  float mass = 70;
  float push_force = 600;  ///< The most with which it pushes a dynamic body.
  float gravity_scale = 1;
  float max_fall_speed = 50;
  std::uint32_t layers = 1;
  std::uint32_t collides_with = all_layers;
  bool floating = false;  ///< It has no gravity and no ground, and all that it meets is a wall.

  Vec3 velocity;  ///< Relative to the ground, while it is on any.

  // What the last step found.
  bool on_ground = false;
  bool on_wall = false;
  bool on_ceiling = false;
  Entity ground;
  Vec3 ground_normal;
  Vec3 ground_velocity;
  Vec3 wall_normal;
  int air_ticks = 0;    ///< Since it last stood on anything.
  bool jumped = false;  ///< Since then.
  int drop_ticks = 0;   ///< For how much longer it falls through one-way bodies.
  TW_FIELDS(radius, height, offset, max_slope, step_height, mass, push_force, gravity_scale,
            max_fall_speed, layers, collides_with, floating, velocity, on_ground, on_wall,
            on_ceiling, ground, ground_normal, ground_velocity, wall_normal, air_ticks, jumped,
            drop_ticks)

  /// Brings `velocity` one tick nearer to `wanted`: only its level part, unless it is floating.
  void walk(Vec3 wanted, float acceleration = infinity);
  /// Jumps if it stands on something, or walked off within `grace_ticks`. False if it cannot.
  bool jump(float speed, int grace_ticks = 6);
  /// Falls through the one-way body that it stands on.
  void drop_through();

  static void tw_refresh(void* character, std::uint32_t entity);
};

/// Ties two bodies together as they lie when it is first stepped. An entity has one joint, so give
/// a body children for more. It is taken away when either body's entity dies.
struct Joint3D {
  JointKind kind = JointKind::weld;
  Entity body;   ///< By default its own entity, or else the nearest ancestor that has a body.
  Entity other;  ///< By default the world.
  Vec3 anchor;   ///< These two are in the space of the joint's entity.
  Vec3 axis{0, 1, 0};
  Vec3 other_anchor;  ///< The far end of a distance joint, in the space of `other`.
  /// Keeps `position` from `lower` to `upper`. A ball joint swings at most `upper` from `axis`.
  bool limited = false;
  float lower = 0;
  float upper = 0;
  float motor_speed = 0;  ///< Of a hinge or slider.
  float motor_force = 0;  ///< The most force or torque that the motor has. 0 turns it off.
  float spring_hertz = 0;
  float spring_damping = 0.5F;  ///< At 1 it does not overshoot.
  float break_force = 0;        ///< 0 for never.
  bool collide = false;         ///< Whether the two bodies still hit each other.

  /// A hinge's angle, how far a slider has moved, or a distance joint's length.
  float position = 0;

  /// How the two lay when they were tied. Clear `tied` to tie them afresh.
  struct Rest {
    bool tied = false;
    Vec3 anchor;
    Quat rotation;
    Vec3 other_anchor;
    Quat other_rotation;
    float length = 0;
    TW_FIELDS(tied, anchor, rotation, other_anchor, other_rotation, length)

    bool operator==(const Rest&) const = default;
  } rest;
  TW_FIELDS(kind, body, other, anchor, axis, other_anchor, limited, lower, upper, motor_speed,
            motor_force, spring_hertz, spring_damping, break_force, collide, position, rest)
};

/// Posted to the owners of two bodies or characters that have come to touch. See common.hpp for
/// `ContactEnded`, `TriggerEntered` and `TriggerLeft`.
struct ContactBegan3D {
  Entity self;
  Entity other;
  Vec3 point;
  Vec3 normal;      ///< From `other` towards `self`.
  float speed = 0;  ///< At which they were closing.
  TW_FIELDS(self, other, point, normal, speed)
};

/// False if the cast met nothing.
struct Hit3D {
  Entity entity;
  Vec3 point;
  Vec3 normal;         ///< Out of what was hit.
  float fraction = 1;  ///< Of the way from `from` to `to`.

  explicit operator bool() const { return entity != Entity(); }
};

namespace builtin {

extern const Key<Body3D> body_3d;
extern const Key<Character3D> character_3d;
extern const Key<Joint3D> joint_3d;

}  // namespace builtin

/// This world's, which start as project.json says. Gameplay may change them.
[[nodiscard]] PhysicsSettings3D& physics_settings_3d();

/// Each adds the value or replaces it, and faults if a number in it is out of range. An entity has
/// a body or a character, not both.
Body3D& add_body(Entity entity, Body3D body);
Character3D& add_character(Entity entity, const Character3D& character);
Joint3D& add_joint(Entity entity, const Joint3D& joint);

/// An impulse changes the velocity of a dynamic body or a character at once. A force acts on a
/// dynamic body through the next step. Anything else is left alone. `point` is in the world.
void apply_impulse_3d(Entity entity, Vec3 impulse);
void apply_impulse_3d(Entity entity, Vec3 impulse, Vec3 point);
void apply_force_3d(Entity entity, Vec3 force);
void apply_force_3d(Entity entity, Vec3 force, Vec3 point);

// Searches see bodies as they were at the first search of the pass, with any that were added since.
// The dead are never found. A view may search too.

/// The first thing on the way. A ray does not hit a shape that it starts inside.
[[nodiscard]] Hit3D cast_ray_3d(Vec3 from, Vec3 to, const BodyFilter& filter = {});
/// The same for any shape but a mesh. What it starts inside is hit only if it moves further in.
[[nodiscard]] Hit3D cast_shape_3d(const Shape3D& shape, Vec3 from, Vec3 to,
                                  const BodyFilter& filter = {});
/// All that the shape overlaps, in the order of IDs.
[[nodiscard]] Vector<Entity> overlap_3d(const Shape3D& shape, Vec3 position,
                                        const BodyFilter& filter = {});
/// What touched it after the last step, in the order of IDs. For a trigger, what was inside.
[[nodiscard]] Vector<Entity> touching_3d(Entity entity);
/// Makes the next search see what has moved or changed since the pass's first.
void refresh_physics_3d();

/// Calls `draw(from, to, kind)` for the edges of every shape, character and joint. For views.
void outline_physics_3d(FunctionRef<void(Vec3, Vec3, OutlineKind)> draw);

}  // namespace tw
