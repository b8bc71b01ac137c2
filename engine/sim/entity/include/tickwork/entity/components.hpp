#pragma once

#include <cstdint>

#include <tickwork/entity/key.hpp>
#include <tickwork/math/color.hpp>
#include <tickwork/math/quat.hpp>
#include <tickwork/math/vec.hpp>

// The values that the engine itself reads. In 2D, distances are in pixels, with y down, and angles
// are in radians, clockwise. For 3D, see <tickwork/math/quat.hpp>.

namespace tw {

/// Where an entity is, relative to its parent. Every entity has one.
struct Transform {
  Vec2 position;
  float rotation = 0;
  Vec2 scale{1, 1};
  /// Goes up with each `Entity::teleport`, so that drawing knows not to interpolate.
  std::uint32_t teleports = 0;
  TW_FIELDS(position, rotation, scale, teleports)

  /// From this transform's own space to its parent's, and back.
  [[nodiscard]] Vec2 apply(Vec2 point) const;
  [[nodiscard]] Vec2 unapply(Vec2 point) const;
};

/// `child`, in the space that `parent` is in. A mirrored parent mirrors the rotation too.
[[nodiscard]] Transform combine(const Transform& parent, const Transform& child);

/// Where an entity is in 3D, relative to its parent. One that has none is where its parent is.
struct Transform3D {
  Vec3 position;
  Quat rotation;
  Vec3 scale{1, 1, 1};
  std::uint32_t teleports = 0;
  TW_FIELDS(position, rotation, scale, teleports)

  [[nodiscard]] Vec3 apply(Vec3 point) const { return position + (rotation * (point * scale)); }
  [[nodiscard]] Vec3 unapply(Vec3 point) const;
};

/// Scales multiply axis by axis, so a turned child of a stretched parent is not sheared.
[[nodiscard]] Transform3D combine(const Transform3D& parent, const Transform3D& child);

/// One frame of a sheet, or a flip-book clip. The fields from `layer` on are cosmetic.
struct Sprite {
  Name sheet;
  Name clip;          ///< While there is one, it sets `frame` at the end of each tick.
  int frame = 0;      ///< An index into the sheet's frames.
  int age_ticks = 0;  ///< How long the clip has been shown.
  bool flip_x = false;
  bool flip_y = false;

  int layer = 0;  ///< Higher is in front.
  Color tint;
  float flash = 0;  ///< From 0 to 1, towards white.
  Vec2 offset;      ///< From the entity, in its own space.
  bool visible = true;
  bool additive = false;
  bool sort_y = false;        ///< Within its layer, lower on the screen is in front.
  bool screen_space = false;  ///< Placed in the view, whatever the camera does.
  TW_FIELDS(sheet, clip, frame, age_ticks, flip_x, flip_y, cosmetic(layer), cosmetic(tint),
            cosmetic(flash), cosmetic(offset), cosmetic(visible), cosmetic(additive),
            cosmetic(sort_y), cosmetic(screen_space))
};

/// Centres the view on its entity. Of the active cameras, the highest priority wins, and then the
/// newest.
struct Camera {
  float zoom = 1;
  Vec2 offset;  ///< Added to the entity's position: for shaking, or looking ahead.
  int priority = 0;
  bool active = true;
  TW_FIELDS(zoom, offset, priority, active)
};

/// Puts an entity in the spatial index, as a circle that its scale does not change.
struct Footprint {
  float radius = 0;
  std::uint32_t layers = 1;  ///< A bit for each layer that it is on.
  TW_FIELDS(radius, layers)
};

namespace builtin {

extern const Key<Transform> transform;
extern const Key<Transform3D> transform_3d;
extern const Key<Sprite> sprite;
extern const Key<Camera> camera;
extern const Key<Footprint> footprint;

}  // namespace builtin
}  // namespace tw
