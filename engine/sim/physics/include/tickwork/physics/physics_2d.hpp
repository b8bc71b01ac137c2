#pragma once

#include <cstdint>

#include <tickwork/entity/function_ref.hpp>
#include <tickwork/physics/common.hpp>

// Physics in pixels, kilograms, seconds and radians, with y down. A game turns it on with
// `"physics": {"2d": {}}` in project.json. It steps once a tick, before the late pass.
//
// Bodies, characters and joints are values of entities. Change their fields, or move the entity,
// at any time: the next step takes that in.

namespace tw {

struct PhysicsSettings2D {
  Vec2 gravity{0, 980};
  /// The solver is at its best with things from a tenth of a metre to ten metres across.
  float pixels_per_metre = 32;
  int iterations = 8;  ///< Of the solver. More make tall stacks and long chains firmer.
  int substeps = 1;
  /// Rebuilds the solver after each tick in which anything moved, as a load does, so that a save
  /// goes on exactly. That is slower, and stacks are less firm.
  bool exact_saves = false;
  TW_FIELDS(gravity, pixels_per_metre, iterations, substeps, exact_saves)
};

enum class ShapeKind2D : std::uint8_t { box, circle, capsule, convex, chain, tiles };

/// Centred on its entity, and stretched by that entity's scale. The shape `tiles` is what is solid
/// in the entity's tile map.
struct Shape2D {
  ShapeKind2D kind = ShapeKind2D::box;
  Vec2 size{16, 16};  ///< Of a box.
  float radius = 8;   ///< Of a circle or capsule.
  float height = 32;  ///< Of a capsule, from end to end along y.
  /// What a convex shape is wrapped around, or the corners of a chain. A chain is a line that is
  /// solid from its left: from above where it runs to the right, and from outside if it goes
  /// clockwise. It is a loop if it ends where it began.
  Vector<Vec2> points;
  Vec2 offset;
  float rotation = 0;
  TW_FIELDS(kind, size, radius, height, points, offset, rotation)

  bool operator==(const Shape2D&) const = default;

  [[nodiscard]] static Shape2D box(Vec2 size, Vec2 offset = {});
  [[nodiscard]] static Shape2D circle(float radius, Vec2 offset = {});
  [[nodiscard]] static Shape2D capsule(float radius, float height, Vec2 offset = {});
};

/// In a scene: `"body_2d": {"kind": "static", "shapes": [{"size": [640, 16]}]}`.
///
/// Move a kinematic body by its `velocity`, or by setting the position of its entity or a parent.
struct Body2D {
  BodyKind kind = BodyKind::dynamic;
  Vector<Shape2D> shapes;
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
  bool lists_contacts = false;  ///< Makes `touching_2d` work for an entity with no process.

  Vec2 velocity;
  float angular_velocity = 0;
  Vec2 force;  ///< These two last for one step.
  float torque = 0;
  bool asleep = false;
  TW_FIELDS(kind, shapes, mass, friction, bounce, gravity_scale, linear_damping, angular_damping,
            layers, collides_with, trigger, one_way, fixed_rotation, fast, can_sleep,
            lists_contacts, velocity, angular_velocity, force, torque, asleep)

  static void tw_refresh(void* body, std::uint32_t entity);
};

/// An upright capsule that walks, with its feet at its entity. Scale does not change it. Each step
/// adds gravity to `velocity`, moves it, and takes away what floors and walls have stopped.
struct Character2D {
  float radius = 6;
  float height = 24;
  Vec2 offset;  ///< From the entity to the feet, in the world's axes.
  float max_slope = radians(46);
  float step_height = 4;
  float mass = 70;
  float push_force = 40000;  ///< The most with which it pushes a dynamic body.
  float gravity_scale = 1;
  float max_fall_speed = 900;
  std::uint32_t layers = 1;
  std::uint32_t collides_with = all_layers;
  /// For games seen from above: no gravity and no ground, and all that it meets is a wall.
  bool floating = false;

  Vec2 velocity;  ///< Relative to the ground, while it is on any.

  // What the last step found.
  bool on_ground = false;
  bool on_wall = false;
  bool on_ceiling = false;
  Entity ground;
  Vec2 ground_normal;
  Vec2 ground_velocity;
  Vec2 wall_normal;
  int air_ticks = 0;    ///< Since it last stood on anything.
  bool jumped = false;  ///< Since then.
  int drop_ticks = 0;   ///< For how much longer it falls through one-way bodies.
  TW_FIELDS(radius, height, offset, max_slope, step_height, mass, push_force, gravity_scale,
            max_fall_speed, layers, collides_with, floating, velocity, on_ground, on_wall,
            on_ceiling, ground, ground_normal, ground_velocity, wall_normal, air_ticks, jumped,
            drop_ticks)

  /// Brings `velocity` one tick nearer to `wanted`: only its level part, unless it is floating.
  void walk(Vec2 wanted, float acceleration = infinity);
  /// Jumps if it stands on something, or walked off within `grace_ticks`. False if it cannot.
  bool jump(float speed, int grace_ticks = 6);
  /// Falls through the one-way body that it stands on.
  void drop_through();

  static void tw_refresh(void* character, std::uint32_t entity);
};

/// Ties two bodies together as they lie when it is first stepped. An entity has one joint, so give
/// a body children for more. It is taken away when either body's entity dies.
struct Joint2D {
  JointKind kind = JointKind::weld;
  Entity body;   ///< By default its own entity, or else the nearest ancestor that has a body.
  Entity other;  ///< By default the world.
  Vec2 anchor;   ///< These two are in the space of the joint's entity.
  Vec2 axis{1, 0};
  Vec2 other_anchor;  ///< The far end of a distance joint, in the space of `other`.
  /// Keeps `position` from `lower` to `upper`.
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
    Vec2 anchor;
    float rotation = 0;
    Vec2 other_anchor;
    float other_rotation = 0;
    float length = 0;
    TW_FIELDS(tied, anchor, rotation, other_anchor, other_rotation, length)

    bool operator==(const Rest&) const = default;
  } rest;
  TW_FIELDS(kind, body, other, anchor, axis, other_anchor, limited, lower, upper, motor_speed,
            motor_force, spring_hertz, spring_damping, break_force, collide, position, rest)
};

/// Posted to the owners of two bodies or characters that have come to touch. See common.hpp for
/// `ContactEnded`, `TriggerEntered` and `TriggerLeft`.
struct ContactBegan2D {
  Entity self;
  Entity other;
  Vec2 point;
  Vec2 normal;      ///< From `other` towards `self`.
  float speed = 0;  ///< At which they were closing.
  TW_FIELDS(self, other, point, normal, speed)
};

/// False if the cast met nothing.
struct Hit2D {
  Entity entity;
  Vec2 point;
  Vec2 normal;         ///< Out of what was hit.
  float fraction = 1;  ///< Of the way from `from` to `to`.

  explicit operator bool() const { return entity != Entity(); }
};

namespace builtin {

extern const Key<Body2D> body_2d;
extern const Key<Character2D> character_2d;
extern const Key<Joint2D> joint_2d;

}  // namespace builtin

/// This world's, which start as project.json says. Gameplay may change them.
[[nodiscard]] PhysicsSettings2D& physics_settings_2d();

/// Each adds the value or replaces it, and faults if a number in it is out of range. An entity has
/// a body or a character, not both.
Body2D& add_body(Entity entity, Body2D body);
Character2D& add_character(Entity entity, const Character2D& character);
Joint2D& add_joint(Entity entity, const Joint2D& joint);

/// An impulse changes the velocity of a dynamic body or a character at once. A force acts on a
/// dynamic body through the next step. Anything else is left alone. `point` is in the world.
void apply_impulse_2d(Entity entity, Vec2 impulse);
void apply_impulse_2d(Entity entity, Vec2 impulse, Vec2 point);
void apply_force_2d(Entity entity, Vec2 force);
void apply_force_2d(Entity entity, Vec2 force, Vec2 point);

// Searches see bodies as they were at the first search of the pass, with any that were added since.
// The dead are never found. A view may search too.

/// The first thing on the way. A ray does not hit a shape that it starts inside.
[[nodiscard]] Hit2D cast_ray_2d(Vec2 from, Vec2 to, const BodyFilter& filter = {});
/// The same for a solid shape. What it starts inside is hit only if it moves further in.
[[nodiscard]] Hit2D cast_shape_2d(const Shape2D& shape, Vec2 from, Vec2 to,
                                  const BodyFilter& filter = {});
/// All that the shape overlaps, in the order of IDs.
[[nodiscard]] Vector<Entity> overlap_2d(const Shape2D& shape, Vec2 position,
                                        const BodyFilter& filter = {});
/// What touched it after the last step, in the order of IDs. For a trigger, what was inside.
[[nodiscard]] Vector<Entity> touching_2d(Entity entity);
/// Makes the next search see what has moved or changed since the pass's first.
void refresh_physics_2d();

/// Calls `draw(from, to, kind)` for the edges of every shape, character and joint. For views.
void outline_physics_2d(FunctionRef<void(Vec2, Vec2, OutlineKind)> draw);

}  // namespace tw
