#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include <tickwork/model_asset/model_asset.hpp>
#include <tickwork/scene_3d/affine.hpp>

#include "scene/acceleration_structure.hpp"
#include "scene/layouts.hpp"
#include "scene/texture_store.hpp"

namespace tw::gpu {

/// What models need in order to load.
struct AssetStore {
  AssetStore(const Device& gpu, const Layouts& set_layouts, Samplers& sampler_cache,
             const Content& content)
      : device(gpu),
        layouts(set_layouts),
        samplers(sampler_cache),
        loader(gpu),
        textures(gpu, loader, content),
        descriptors(gpu) {}

  const Device& device;
  const Layouts& layouts;
  Samplers& samplers;
  Loader loader;
  TextureStore textures;
  DescriptorPool descriptors;
};

/// A model's arrays, one after another in one buffer.
class GpuModel {
public:
  GpuModel(AssetStore& store, const ModelAsset& model);

  /// It loads the material's textures.
  [[nodiscard]] VkDescriptorSet material_set(std::uint32_t material);
  /// Builds the primitive's structure for tracing rays, the first time.
  [[nodiscard]] VkDeviceAddress traced_mesh(const MeshPrimitive& primitive);
  /// The nodes with meshes at or under `root`, which is -1 for the whole model.
  [[nodiscard]] std::span<const std::uint32_t> mesh_nodes(int root);
  /// Where the primitive's levels start, in the table of the `clusters` set.
  [[nodiscard]] std::uint32_t first_lod(const MeshPrimitive& primitive) const {
    return first_lods_.at(&primitive);
  }
  [[nodiscard]] VkDescriptorSet cluster_set() const { return cluster_set_; }
  /// Binds the indices, and the vertices as bindings 0 and 1.
  void bind_geometry(VkCommandBuffer commands, const MeshPrimitive& primitive) const;

  const ModelAsset& asset;
  std::vector<Affine> rest_nodes;  ///< In the model's space.

private:
  AssetStore& store_;
  std::unique_ptr<Buffer> buffer_;
  BufferRange vertices_;
  BufferRange skin_vertices_;
  BufferRange morph_deltas_;
  BufferRange indices_;
  BufferRange materials_;
  VkDescriptorSet cluster_set_ = VK_NULL_HANDLE;
  std::vector<VkDescriptorSet> material_sets_;
  std::map<const MeshPrimitive*, std::uint32_t> first_lods_;
  std::map<const MeshPrimitive*, AccelerationStructure> traced_meshes_;
  std::map<int, std::vector<std::uint32_t>> mesh_nodes_;
};

}  // namespace tw::gpu
