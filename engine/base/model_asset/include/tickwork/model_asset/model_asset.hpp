#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/result.hpp>
#include <tickwork/model_asset/geometry.hpp>
#include <tickwork/model_asset/material.hpp>

namespace tw {

/// Where a node is, relative to its parent: scaled, then turned, then moved.
struct NodePose {
  Vec3 position;
  Quat rotation;
  Vec3 scale{1, 1, 1};

  bool operator==(const NodePose&) const = default;

  [[nodiscard]] constexpr Vec3 apply(Vec3 point) const {
    return position + (rotation * (point * scale));
  }
};

/// Each index is -1 for none. A node outside the file's default scene has no mesh, camera or light.
struct ModelNode {
  Name name;
  std::int32_t parent = -1;  ///< Always an earlier node.
  NodePose rest;
  std::int32_t mesh = -1;
  /// With a skin, the joints alone place the mesh in the model, and this node's pose is ignored.
  std::int32_t skin = -1;
  std::int32_t camera = -1;
  std::int32_t light = -1;
  /// Where the weights of its mesh's morph targets start, among the model's.
  std::uint32_t first_morph_weight = 0;
};

struct SkinJoint {
  std::uint32_t node = 0;
  std::array<float, 16>
      inverse_bind{};  ///< Column by column: from the mesh's space to the joint's.
  /// Of the vertices that it moves, in the joint's space. Posed, these boxes together hold the
  /// mesh.
  Box3 bounds;
};

struct ModelSkin {
  Name name;
  std::vector<SkinJoint> joints;
};

enum class TrackTarget : std::uint8_t { position, rotation, scale, morph_weights };
enum class Interpolation : std::uint8_t { step, linear, cubic };

/// The keys of one property of one node.
struct ClipTrack {
  std::uint32_t node = 0;
  TrackTarget target = TrackTarget::position;
  Interpolation interpolation = Interpolation::linear;
  std::vector<float> seconds;  ///< At least one, never falling.
  /// A value is 3 numbers, 4 for a rotation, or one for each morph target. A key has one value, or
  /// three if it is cubic: the slope coming in, the value, and the slope going out.
  std::vector<float> values;
};

struct ClipEvent {
  Name name;
  float seconds = 0;
};

struct ModelClip {
  Name name;  ///< Unique in its model. One that had none is "clip_0", "clip_1" and so on.
  float length_seconds = 0;
  std::vector<ClipTrack> tracks;  ///< In the order of their nodes.
  std::vector<ClipEvent> events;  ///< In the order of their times.
};

/// It looks along its node's -z.
struct ModelCamera {
  Name name;
  bool orthographic = false;
  float field_of_view = 0;  ///< Vertical, in radians.
  float height = 0;         ///< Of an orthographic view.
  float near_distance = 0;
  float far_distance = 0;  ///< 0 for no limit.
};

enum class ModelLightKind : std::uint8_t { directional, point, spot };

/// It shines along its node's -z.
struct ModelLight {
  Name name;
  ModelLightKind kind = ModelLightKind::point;
  Vec3 color{1, 1, 1};  ///< Linear.
  float intensity = 1;  ///< Lux if it is directional, and otherwise candela.
  float range = 0;      ///< 0 for no limit.
  float inner_angle = 0;
  float outer_angle = 0;  ///< From the axis to the edge of a spot.
};

/// A cooked 3D model. Every index in it is in range.
struct ModelAsset {
  static constexpr std::string_view kind = "model";

  Name name;
  std::uint64_t fingerprint = 0;  ///< Of nodes, clips, bounds and collision.

  std::vector<ModelNode> nodes;
  std::vector<float> morph_weights;  ///< At rest.
  std::vector<ModelMesh> meshes;
  std::vector<ModelMaterial> materials;
  /// Whether the last material was added by the importer, for primitives that named none.
  bool has_default_material = false;
  std::vector<ModelSkin> skins;
  std::vector<ModelClip> clips;
  std::vector<ModelCamera> cameras;
  std::vector<ModelLight> lights;
  Box3 bounds;  ///< Of all that it draws, at rest.
  ModelCollision collision;

  std::vector<ModelVertex> vertices;
  std::vector<SkinVertex> skin_vertices;
  std::vector<MorphDelta> morph_deltas;
  std::vector<std::uint32_t> indices;
  std::vector<MeshCluster> clusters;

  /// The first of that name, or -1.
  [[nodiscard]] int node_index(Name node_name) const;
  /// Null if there is none of that name.
  [[nodiscard]] const ModelClip* clip(Name clip_name) const;
};

/// What the source file held.
struct ModelCounts {
  std::size_t triangles = 0;  ///< With each mesh counted once.
  std::size_t materials = 0;
  std::size_t joints = 0;  ///< Nodes that any skin uses.
  std::size_t animations = 0;
};

[[nodiscard]] ModelCounts counts_of(const ModelAsset& model);

/// What `fingerprint` should be. `read_cooked_model` fills it in.
[[nodiscard]] std::uint64_t fingerprint_of(const ModelAsset& model);

[[nodiscard]] std::string write_cooked(const ModelAsset& model);
[[nodiscard]] Result<ModelAsset> read_cooked_model(Name name, std::string_view bytes);

}  // namespace tw
