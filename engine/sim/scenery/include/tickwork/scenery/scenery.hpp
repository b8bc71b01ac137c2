#pragma once

#include <cstdint>

#include <tickwork/core/result.hpp>
#include <tickwork/entity/components.hpp>
#include <tickwork/entity/key.hpp>
#include <tickwork/math/color.hpp>
#include <tickwork/math/quat.hpp>

// What a 3D scene shows: the members "model", "light", "camera_3d" and "environment". Distances are
// in metres and angles in radians. How a thing looks is cosmetic, so gameplay must not act on it.

namespace tw {

class Content;

/// Changes all the materials of one model.
struct MaterialOverride {
  Name shader;           ///< A Slang material of the project's. Empty for glTF's own shading.
  float metallic = -1;   ///< From 0 to 1. Below 0, the model's own.
  float roughness = -1;  ///< The same.
  Color emissive = Color::rgb(0x000000);  ///< Light that it gives off, besides its own.
  float emissive_strength = 1;            ///< Above 1 it blooms.
  Vec3 parameters;                        ///< For the shader, to mean what it likes.
  TW_FIELDS(shader, metallic, roughness, emissive, emissive_strength, parameters)

  bool operator==(const MaterialOverride&) const = default;
};

/// A glTF model, or a part of one, drawn where its entity is.
struct Model3D {
  Name asset;
  /// Only this node and those under it, with the node's origin at the entity. Empty for all.
  Name node;

  Color tint;  ///< Multiplies its colours. An alpha under 1 lets what is behind show through.
  MaterialOverride material;
  bool shadows = true;  ///< Whether it casts them.
  bool visible = true;
  TW_FIELDS(asset, node, cosmetic(tint), cosmetic(material), cosmetic(shadows), cosmetic(visible))

  bool operator==(const Model3D&) const = default;
};

enum class LightKind : std::uint8_t { directional, point, spot };

/// It shines along its entity's -z. The brightest directional light is the sun.
struct Light {
  LightKind kind = LightKind::point;
  Color color;
  /// At 1, a white surface that faces it is white: anywhere if it is directional, or else at 1 m.
  float intensity = 1;
  float range = 10;          ///< Where a point or spot light has faded to nothing.
  float inner_angle = 0.4F;  ///< From a spot light's axis to where it starts to fade,
  float outer_angle = 0.6F;  ///< and to where it ends.
  /// The sun casts shadows in every profile; other lights only where rays are traced.
  bool shadows = true;
  bool visible = true;
  TW_FIELDS(cosmetic(kind), cosmetic(color), cosmetic(intensity), cosmetic(range),
            cosmetic(inner_angle), cosmetic(outer_angle), cosmetic(shadows), cosmetic(visible))
};

/// It looks along its entity's -z. Of the active ones, the highest priority wins, then the newest.
struct Camera3D {
  float field_of_view = 0.9F;  ///< From the top of the view to the bottom.
  /// Above 0 there is no perspective, and the view is this many metres high.
  float orthographic_height = 0;
  float near_distance = 0.1F;
  float far_distance = 1000;
  int priority = 0;
  bool active = true;
  TW_FIELDS(field_of_view, orthographic_height, near_distance, far_distance, priority, active)
};

/// A gradient with the sun and clouds in it, or a picture.
struct Sky {
  Color zenith = Color::rgb(0x3f7fdc);
  Color horizon = Color::rgb(0xc4dff5);
  Color ground = Color::rgb(0x77736c);
  float clouds = 0.35F;  ///< How much of the sky they cover, from 0 to 1.
  Name panorama;         ///< An equirectangular image, which takes the place of the above.
  float rotation = 0;    ///< About y.
  float intensity = 1;
  bool visible = true;  ///< If not, it still gives light, and the project's background shows.
  TW_FIELDS(zenith, horizon, ground, clouds, panorama, rotation, intensity, visible)

  bool operator==(const Sky&) const = default;
};

struct Fog {
  float density = 0;  ///< At 0.01, it hides about two thirds of what is 100 m beyond `start`.
  float start = 0;
  Color color;
  float sky_blend = 1;  ///< From 0, for `color`, to 1, for the colour of the sky behind.
  TW_FIELDS(density, start, color, sky_blend)
};

enum class ToneMapping : std::uint8_t {
  neutral,  ///< Keeps colours as they were painted, and rolls off only the brightest.
  filmic,   ///< More contrast, and highlights that burn to white.
  none,
};

/// The look of the whole scene. The newest one counts; with none, these defaults do.
struct Environment {
  Sky sky;
  float ambient = 1;            ///< Multiplies the light that comes from the sky.
  float ambient_occlusion = 1;  ///< How much that light fades in corners. 0 saves the work.
  Fog fog;
  float exposure = 1;  ///< Multiplies all light.
  float bloom = 0.3F;  ///< How much of what is brighter than white spills over.
  ToneMapping tone_mapping = ToneMapping::neutral;
  float shadow_distance = 60;  ///< How far from the camera the sun's shadow maps reach.
  float shadow_softness = 1;
  bool anti_aliasing = true;
  TW_FIELDS(cosmetic(sky), cosmetic(ambient), cosmetic(ambient_occlusion), cosmetic(fog),
            cosmetic(exposure), cosmetic(bloom), cosmetic(tone_mapping), cosmetic(shadow_distance),
            cosmetic(shadow_softness), cosmetic(anti_aliasing))
};

/// Each fails if the project lacks an asset that the value names, or a number makes no sense.
[[nodiscard]] Result<> check_model(const Content& content, const Model3D& model);
[[nodiscard]] Result<> check_light(const Light& light);
[[nodiscard]] Result<> check_camera(const Camera3D& camera);
[[nodiscard]] Result<> check_environment(const Content& content, const Environment& environment);

namespace builtin {

extern const Key<Model3D> model;
extern const Key<Light> light;
extern const Key<Camera3D> camera_3d;
extern const Key<Environment> environment;

}  // namespace builtin
}  // namespace tw
