#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "document.hpp"

namespace tw::gltf {

struct Settings {
  bool lods = true;
  bool compress_textures = true;
  std::size_t collision_triangles = 250'000;
};

/// What the steps of an import share.
struct Work {
  Document& document;
  Settings settings;
  ModelAsset model;
  std::vector<TextureAsset> textures;
  /// For each material, which of the file's sets of texture coordinates become the two that we
  /// keep.
  std::vector<std::array<std::size_t, 2>> uv_sets;
  /// For each node of the file, its index in the model.
  std::vector<std::uint32_t> node_places;
};

// In the order in which they run.
void read_materials(Work& work);
void read_meshes(Work& work);
void read_nodes(Work& work);
void read_skins(Work& work);
/// `events` is from the settings: for each clip, its events.
void read_clips(Work& work, const Value& events);
void find_bounds_and_collision(Work& work);

}  // namespace tw::gltf
