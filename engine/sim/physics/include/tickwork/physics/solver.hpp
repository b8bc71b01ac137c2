#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <tickwork/physics/physics_2d.hpp>
#include <tickwork/physics/physics_3d.hpp>

// What the engine asks of a physics library. Games do not include this. All is in the game's own
// units, and has been checked.

namespace tw::detail {

/// A convex piece of a 2D body, scaled, and in that body's space.
struct Part2D {
  static constexpr std::size_t max_points = 8;

  /// One for a circle, two for a capsule or an edge, or a polygon that is clockwise on the screen.
  std::array<Vec2, max_points> points{};
  std::size_t count = 0;
  float radius = 0;
  /// An edge is solid from its left. It knows its neighbours, so that nothing catches on a seam.
  bool edge = false;
  Vec2 before;
  Vec2 after;
  bool one_way = false;
};

/// A piece of a 3D body, scaled, and centred on `position` in that body's space.
struct Part3D {
  ShapeKind3D kind = ShapeKind3D::box;
  Vec3 position;
  Quat rotation;
  Vec3 size;            ///< Of the box around it. For a mesh, its scale.
  Vector<Vec3> points;  ///< Of a convex part.
  std::span<const Vec3> mesh_points;
  std::span<const std::uint32_t> mesh_triangles;
};

struct Space2D {
  using Vec = Vec2;
  using Turn = float;
  using Spin = float;
  using Settings = PhysicsSettings2D;
  using Shape = Shape2D;
  using Part = Part2D;
  using Body = Body2D;
  using Character = Character2D;
  using Joint = Joint2D;
  using Began = ContactBegan2D;
  using Hit = Hit2D;

  static constexpr Vec up{0, -1};
};

struct Space3D {
  using Vec = Vec3;
  using Turn = Quat;
  using Spin = Vec3;
  using Settings = PhysicsSettings3D;
  using Shape = Shape3D;
  using Part = Part3D;
  using Body = Body3D;
  using Character = Character3D;
  using Joint = Joint3D;
  using Began = ContactBegan3D;
  using Hit = Hit3D;

  static constexpr Vec up{0, 1, 0};
};

template <class S>
struct Pose {
  typename S::Vec position;
  typename S::Turn rotation{};

  bool operator==(const Pose&) const = default;
};

template <class S>
struct Motion {
  Pose<S> pose;
  typename S::Vec velocity;
  typename S::Spin spin{};
};

/// What a solver may know of a body's entity. It outlives the solver's body, at one address.
struct BodyTag {
  Entity entity;
  BodyKind kind = BodyKind::static_;
  std::uint32_t layers = 0;
  std::uint32_t collides_with = 0;
  bool trigger = false;
  bool one_way = false;
  bool reports = false;  ///< Whether anyone wants its contacts.
  Entity carrier;        ///< What a character stands on, which it must not hold down.

  [[nodiscard]] bool meets(const BodyTag& other) const {
    return (layers & other.collides_with) != 0 && (other.layers & collides_with) != 0;
  }
  [[nodiscard]] bool can_hit(const BodyTag& other) const {
    return (kind == BodyKind::dynamic || other.kind == BodyKind::dynamic) && !trigger &&
           !other.trigger && meets(other);
  }
  [[nodiscard]] bool rides_with(const BodyTag& other) const {
    return carrier == other.entity || other.carrier == entity;
  }
};

/// Whether a one-way surface stops a body. `rise` is the upward part of the normal out of it.
[[nodiscard]] constexpr bool one_way_holds(float rise, float depth_metres, float fall_metres) {
  return rise > 0.6F && depth_metres < 0.06F + (1.5F * max(fall_metres, 0.0F));
}

/// How near a probe is to a piece of a body.
template <class S>
struct Gap {
  float distance = 0;      ///< Below 0 if they overlap.
  typename S::Vec normal;  ///< From the piece towards the probe.
  typename S::Vec point;   ///< On the piece.
};

/// A convex piece of a body that a probe may reach.
template <class S>
struct Piece {
  const BodyTag& tag;
  FunctionRef<Gap<S>(typename S::Vec)> gap_after;  ///< Takes how far the probe has moved.
  bool one_way = false;
  typename S::Vec front;  ///< If it is not zero, the piece is solid only from that side.
};

struct SolverBody {};
struct SolverJoint {};

using TagTest = FunctionRef<bool(const BodyTag&)>;

/// It lives in world memory, with all that it makes. The `const` functions change none of that, and
/// work in a view.
template <class S>
class Solver {
public:
  using Vec = typename S::Vec;
  using Spin = typename S::Spin;
  /// Takes two bodies, a point, and the normal from the second towards the first.
  using ContactVisit = FunctionRef<void(const BodyTag&, const BodyTag&, Vec, Vec)>;

  /// Set before `main` by the module that holds the library, if the program has it.
  static inline Solver* (*make)(const typename S::Settings&) = nullptr;

  /// It must have no bodies left.
  virtual void destroy() = 0;
  /// The scale stays as it was made.
  virtual void configure(const typename S::Settings& settings) = 0;
  virtual void step(float seconds) = 0;

  /// The kind is the tag's. `tune` and `set_motion` follow.
  [[nodiscard]] virtual SolverBody* add(const BodyTag& tag, const typename S::Body& body,
                                        std::span<const typename S::Part> parts,
                                        const Pose<S>& pose) = 0;
  /// It must have no joints left.
  virtual void remove(SolverBody* body) = 0;
  virtual void tune(SolverBody* body, const typename S::Body& tuning) = 0;
  virtual void place(SolverBody* body, const Pose<S>& pose) = 0;
  virtual void wake_around(SolverBody* body) = 0;
  virtual void set_motion(SolverBody* body, Vec velocity, Spin spin, bool asleep) = 0;
  /// For the next step, which will take `seconds`.
  virtual void push(SolverBody* body, Vec force, Spin torque, float seconds) = 0;

  [[nodiscard]] virtual bool asleep(const SolverBody* body) const = 0;
  [[nodiscard]] virtual Motion<S> motion(const SolverBody* body) const = 0;
  [[nodiscard]] virtual Vec center_of_mass(const SolverBody* body) const = 0;
  [[nodiscard]] virtual Spin spin_from(const SolverBody* body, Spin angular_impulse) const = 0;

  /// A null `other` is the world. `drive` follows.
  [[nodiscard]] virtual SolverJoint* add(const typename S::Joint& joint, SolverBody* body,
                                         SolverBody* other) = 0;
  virtual void remove(SolverJoint* joint) = 0;
  virtual void drive(SolverJoint* joint, float speed, float force) = 0;
  /// The force with which it held in the last step, which took `seconds`.
  [[nodiscard]] virtual float strain(const SolverJoint* joint, float seconds) const = 0;

  /// Each contact of the last step of which either tag `reports`.
  virtual void visit_contacts(ContactVisit visit) const = 0;
  [[nodiscard]] virtual typename S::Hit cast_ray(Vec from, Vec to, TagTest wanted) const = 0;
  /// At least each piece that comes within `margin` of the convex `probe` as that moves by `move`.
  virtual void visit_pieces(const typename S::Part& probe, const Pose<S>& pose, Vec move,
                            float margin, TagTest wanted,
                            FunctionRef<void(const Piece<S>&)> visit) const = 0;

protected:
  ~Solver() = default;
};

/// For a library's allocator, which is not told a block's size when it frees it. Blocks come from
/// the world that this thread is changing, or from the heap in a view.
[[nodiscard]] void* allocate_for_solver(std::size_t size_bytes);
void free_for_solver(void* block) noexcept;

}  // namespace tw::detail
