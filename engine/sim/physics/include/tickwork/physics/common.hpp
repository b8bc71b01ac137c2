#pragma once

#include <cstdint>

#include <tickwork/entity/entity.hpp>
#include <tickwork/entity/spatial.hpp>

// What 2D and 3D physics share. A game includes physics_2d.hpp or physics_3d.hpp.

namespace tw {

enum class BodyKind : std::uint8_t {
  static_,    ///< Stays where it is put. In files it is "static".
  kinematic,  ///< Goes where gameplay says, and pushes and carries what it meets.
  dynamic,    ///< Falls, and is pushed.
};

enum class JointKind : std::uint8_t {
  weld,
  hinge,     ///< Turns about the anchor: in 3D, about `axis`.
  slider,    ///< Moves along `axis`.
  ball,      ///< 3D only. Turns any way about the anchor.
  distance,  ///< A rod; a rope if it is `limited`; a spring if it has `spring_hertz`.
};

/// Which bodies and characters a cast or an overlap can find.
struct BodyFilter {
  std::uint32_t layers = all_layers;
  Entity ignore;  ///< Usually whoever is looking.
  bool triggers = false;
};

// Messages. Each is posted to the processes that own the entities, and arrives at the end of the
// tick. Either entity may have died by then.

/// They touch no longer, or `other` is gone.
struct ContactEnded {
  Entity self;
  Entity other;
  TW_FIELDS(self, other)
};

/// Both hear of these two. For a trigger with no owner, that of its nearest ancestor does.
struct TriggerEntered {
  Entity trigger;
  Entity visitor;
  TW_FIELDS(trigger, visitor)
};

struct TriggerLeft {
  Entity trigger;
  Entity visitor;
  TW_FIELDS(trigger, visitor)
};

/// The joint has been taken from its entity. Its owner hears, and so do those of its two bodies.
struct JointBroke {
  Entity joint;
  TW_FIELDS(joint)
};

/// What a debug outline is the outline of.
enum class OutlineKind : std::uint8_t {
  static_,
  kinematic,
  awake,
  asleep,
  trigger,
  character,
  joint
};

[[nodiscard]] Color color_of(OutlineKind kind);

}  // namespace tw
