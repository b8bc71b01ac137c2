#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <tickwork/model_asset/model_asset.hpp>

// Small models, made as the importer would make them, for tests and benchmarks.

namespace tw::shapes {

inline ModelMaterial matt() { return {.metallic = 0}; }

/// Of one node, with one primitive that has no levels of detail yet.
inline ModelAsset empty_model(Name name, const ModelMaterial& material) {
  return {.name = name,
          .nodes = {{.name = "body", .mesh = 0}},
          .meshes = {{.primitives = {MeshPrimitive{}}}},
          .materials = {material}};
}

/// Adds a cluster of quads to the last level. `surface` maps the unit square to vertices.
template <class Surface>
void add_patch(ModelAsset& model, std::uint32_t side, Surface surface) {
  MeshPrimitive& primitive = model.meshes[0].primitives[0];
  const auto first = static_cast<std::uint32_t>(model.vertices.size());
  const ModelVertex middle = surface(Vec2{0.5F, 0.5F});
  MeshCluster cluster{.first_index = static_cast<std::uint32_t>(model.indices.size()),
                      .index_count = 6 * side * side,
                      .center = middle.position,
                      .cone_axis = middle.normal};
  float least_facing = 1;
  for (std::uint32_t row = 0; row <= side; ++row) {
    for (std::uint32_t column = 0; column <= side; ++column) {
      const ModelVertex vertex = surface(Vec2{static_cast<float>(column), static_cast<float>(row)} /
                                         static_cast<float>(side));
      model.vertices.push_back(vertex);
      primitive.bounds.include(vertex.position);
      cluster.radius = std::max(cluster.radius, distance(vertex.position, middle.position));
      least_facing = std::min(least_facing, dot(vertex.normal, middle.normal));
      if (row == side || column == side) continue;
      const std::uint32_t corner = first + (row * (side + 1)) + column;
      const std::uint32_t below = corner + side + 1;
      model.indices.insert(model.indices.end(),
                           {corner, below, corner + 1, corner + 1, below, below + 1});
    }
  }
  cluster.cone_cutoff = std::sqrt(std::max(1 - (least_facing * least_facing), 0.0F));
  model.clusters.push_back(cluster);
  primitive.vertex_count = static_cast<std::uint32_t>(model.vertices.size());
  primitive.lods.back().index_count += cluster.index_count;
  ++primitive.lods.back().cluster_count;
  model.bounds = primitive.bounds;
}

inline void begin_lod(ModelAsset& model, float error) {
  model.meshes[0].primitives[0].lods.push_back(
      {.first_index = static_cast<std::uint32_t>(model.indices.size()),
       .first_cluster = static_cast<std::uint32_t>(model.clusters.size()),
       .error = error});
}

/// 1 m square, facing +z.
inline ModelVertex on_square(Vec2 at) {
  return {.position = {at.x - 0.5F, 0.5F - at.y, 0},
          .normal = {0, 0, 1},
          .uv0 = at,
          .uv1 = {1 - at.x, at.y}};
}

inline ModelAsset square(Name name, const ModelMaterial& material = matt()) {
  ModelAsset model = empty_model(name, material);
  begin_lod(model, 0);
  add_patch(model, 1, on_square);
  return model;
}

inline void add_cube_lod(ModelAsset& model, std::uint32_t side, bool rounded, float error) {
  begin_lod(model, error);
  for (const Vec3 angles : {Vec3{}, Vec3{0, pi / 2, 0}, Vec3{0, pi, 0}, Vec3{0, -pi / 2, 0},
                            Vec3{pi / 2, 0, 0}, Vec3{-pi / 2, 0, 0}}) {
    const Quat turn = Quat::from_euler(angles);
    add_patch(model, side, [&](Vec2 at) {
      ModelVertex vertex = on_square(at);
      vertex.position = turn * (vertex.position + Vec3{0, 0, 0.5F});
      vertex.normal = rounded ? normalize(vertex.position) : turn * vertex.normal;
      vertex.tangent = turn * vertex.tangent;
      if (rounded) vertex.position = vertex.normal / 2;
      return vertex;
    });
  }
}

/// 1 m on a side.
inline ModelAsset cube(Name name, const ModelMaterial& material = matt()) {
  ModelAsset model = empty_model(name, material);
  add_cube_lod(model, 1, false, 0);
  return model;
}

/// 1 m across: 588 triangles, or 108 from afar.
inline ModelAsset ball(Name name, const ModelMaterial& material = matt()) {
  ModelAsset model = empty_model(name, material);
  add_cube_lod(model, 7, true, 0);
  add_cube_lod(model, 3, true, 0.05F);
  return model;
}

}  // namespace tw::shapes
