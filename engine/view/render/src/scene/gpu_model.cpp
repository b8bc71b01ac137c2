#include "scene/gpu_model.hpp"

#include <algorithm>
#include <array>

#include <tickwork/core/text.hpp>

#include "scene/view_data.hpp"

namespace tw::gpu {
namespace {

static_assert(sizeof(MeshLod) == 20 && sizeof(MeshCluster) == 40 && sizeof(MorphDelta) == 36,
              "cull.slang and mesh.slang read these as they are");

/// It mirrors `Material` in material.slang.
struct alignas(range_alignment) MaterialData {
  std::array<float, 4> base_color{};
  Float4 emissive_and_alpha_cutoff;
  std::array<float, 4> factors{};
  std::uint32_t alpha_mode = 0;
  std::uint32_t unlit = 0;
  std::uint32_t maps = 0;
  std::uint32_t padding = 0;
  std::array<std::array<Vec2, 2>, 5> map_axes;
  std::array<Float4, 5> map_offsets_and_sets;
};

MaterialData material_data(const ModelMaterial& material) {
  MaterialData data{.base_color = material.base_color,
                    .emissive_and_alpha_cutoff = {material.emissive, material.alpha_cutoff},
                    .factors = {material.metallic, material.roughness, material.normal_scale,
                                material.occlusion_strength},
                    .alpha_mode = static_cast<std::uint32_t>(material.alpha_mode),
                    .unlit = material.unlit ? 1U : 0U};
  const auto maps = material.maps();
  for (std::size_t index = 0; index < maps.size(); ++index) {
    const MaterialMap& map = *maps[index];
    if (!map.texture.empty()) data.maps |= 1U << index;
    data.map_axes[index] = {map.u_axis, map.v_axis};
    data.map_offsets_and_sets[index].xyz = {map.offset.x, map.offset.y,
                                            static_cast<float>(map.uv_set)};
  }
  return data;
}

SamplerOptions sampler_options(const MapSampler& sampler) {
  const auto wrapping = [](MapWrap wrap) {
    if (wrap == MapWrap::clamp) return VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    return wrap == MapWrap::mirror ? VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT
                                   : VK_SAMPLER_ADDRESS_MODE_REPEAT;
  };
  const auto filtering = [](MapFilter filter) {
    return filter == MapFilter::nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
  };
  return {
      .wrap_u = wrapping(sampler.wrap_u),
      .wrap_v = wrapping(sampler.wrap_v),
      .magnify = filtering(sampler.magnify),
      .minify = filtering(sampler.minify),
      .between_mips = sampler.mips == MapMips::linear ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                      : VK_SAMPLER_MIPMAP_MODE_NEAREST,
      .mips = sampler.mips != MapMips::none,
      .anisotropic = sampler.magnify == MapFilter::linear && sampler.minify == MapFilter::linear};
}

/// An array to load, and where to note its place in the buffer.
struct Section {
  template <class Item>
  Section(const std::vector<Item>& items, BufferRange& where)
      : bytes(std::as_bytes(std::span(items))), range(&where) {}

  std::span<const std::byte> bytes;
  BufferRange* range;
};

std::unique_ptr<Buffer> load_sections(AssetStore& store, std::initializer_list<Section> sections) {
  std::size_t size_bytes = 0;
  for (const Section& section : sections) {
    *section.range = {.offset = size_bytes,
                      .size_bytes = std::max(section.bytes.size(), std::size_t{64})};
    size_bytes = aligned_for_range(size_bytes + section.range->size_bytes);
  }
  constexpr VkBufferUsageFlags usage =
      VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
      VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
      VK_BUFFER_USAGE_TRANSFER_DST_BIT;
  auto buffer = std::make_unique<Buffer>(
      store.device, size_bytes, store.device.traces_rays() ? usage | build_input_usage : usage);
  HostBuffer& staging = store.loader.stage(size_bytes);
  for (const Section& section : sections) {
    section.range->buffer = buffer->get();
    std::ranges::copy(section.bytes, staging.reserve(0) + section.range->offset);
  }
  const VkBufferCopy copy{.size = size_bytes};
  vkCmdCopyBuffer(store.loader.commands(), staging.get(), buffer->get(), 1, &copy);
  return buffer;
}

}  // namespace

GpuModel::GpuModel(AssetStore& store, const ModelAsset& model)
    : asset(model), store_(store), material_sets_(model.materials.size()) {
  if (std::span(model.morph_deltas).size_bytes() > store.device.limits().maxStorageBufferRange) {
    throw Error{{.code = "render.model_too_large",
                 .message = concat({"the morph targets of '", model.name, "' are more than '",
                                    store.device.name(), "' can read"}),
                 .remedy = "Split the model, or export it with fewer morph targets."}};
  }
  place_nodes(model, {}, rest_nodes);
  std::vector<MeshLod> lods;
  for (const ModelMesh& mesh : model.meshes) {
    for (const MeshPrimitive& primitive : mesh.primitives) {
      first_lods_[&primitive] = static_cast<std::uint32_t>(lods.size());
      lods.insert(lods.end(), primitive.lods.begin(), primitive.lods.end());
    }
  }
  std::vector<MaterialData> materials(model.materials.size());
  std::ranges::transform(model.materials, materials.begin(), material_data);
  BufferRange lod_range;
  BufferRange cluster_range;
  // Indices go first, since Mesa 22's software driver ignores their offset in an indirect draw.
  buffer_ = load_sections(store, {{model.indices, indices_},
                                  {model.vertices, vertices_},
                                  {model.skin_vertices, skin_vertices_},
                                  {model.morph_deltas, morph_deltas_},
                                  {materials, materials_},
                                  {lods, lod_range},
                                  {model.clusters, cluster_range}});
  cluster_set_ = store.descriptors.make(store.layouts.clusters, {lod_range, cluster_range});
}

VkDescriptorSet GpuModel::material_set(std::uint32_t material) {
  VkDescriptorSet& set = material_sets_[material];
  if (set != VK_NULL_HANDLE) return set;
  std::vector<Binding> bindings{
      BufferRange{materials_.buffer, materials_.offset + (material * sizeof(MaterialData)),
                  sizeof(MaterialData)},
      morph_deltas_};
  for (const MaterialMap* map : asset.materials[material].maps()) {
    bindings.emplace_back(store_.textures.get(map->texture),
                          store_.samplers.get(sampler_options(map->sampler)));
  }
  return set = store_.descriptors.make(store_.layouts.material, bindings);
}

VkDeviceAddress GpuModel::traced_mesh(const MeshPrimitive& primitive) {
  if (const auto found = traced_meshes_.find(&primitive); found != traced_meshes_.end()) {
    return found->second.address();
  }
  const MeshLod& full = primitive.lods.front();
  const VkAccelerationStructureGeometryKHR geometry{
      .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
      .geometryType = VK_GEOMETRY_TYPE_TRIANGLES_KHR,
      .geometry =
          {.triangles = {.sType =
                             VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
                         .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
                         .vertexData = {buffer_->address() + vertices_.offset +
                                        (primitive.first_vertex * sizeof(ModelVertex))},
                         .vertexStride = sizeof(ModelVertex),
                         .maxVertex = primitive.vertex_count - 1,
                         .indexType = VK_INDEX_TYPE_UINT32,
                         .indexData = {buffer_->address() + indices_.offset +
                                       (full.first_index * sizeof(std::uint32_t))}}},
      .flags = VK_GEOMETRY_OPAQUE_BIT_KHR};
  const std::uint32_t triangles = full.index_count / 3;
  const AccelerationStructure& mesh =
      traced_meshes_.try_emplace(&primitive, store_.device, geometry, triangles).first->second;
  const auto scratch = std::make_shared<Buffer>(store_.device, mesh.scratch_bytes(), scratch_usage);
  VkCommandBuffer commands = store_.loader.commands();
  memory_barrier(commands, access_of(Use::copy_into), access_of(Use::build_from));
  mesh.build(commands, geometry, triangles, *scratch);
  store_.loader.keep_until_finished(scratch);
  return mesh.address();
}

std::span<const std::uint32_t> GpuModel::mesh_nodes(int root) {
  const auto [found, is_new] = mesh_nodes_.try_emplace(root);
  for (std::uint32_t node = 0; is_new && node < asset.nodes.size(); ++node) {
    if (asset.nodes[node].mesh < 0) continue;
    int above = static_cast<int>(node);
    while (root >= 0 && above > root) above = asset.nodes[above].parent;
    if (root < 0 || above == root) found->second.push_back(node);
  }
  return found->second;
}

void GpuModel::bind_geometry(VkCommandBuffer commands, const MeshPrimitive& primitive) const {
  const VkDeviceSize vertices = vertices_.offset + (primitive.first_vertex * sizeof(ModelVertex));
  // With no skin the shader ignores what it is given, so the vertices stand in.
  const VkDeviceSize skin =
      primitive.first_skin_vertex < 0
          ? vertices
          : skin_vertices_.offset + (primitive.first_skin_vertex * sizeof(SkinVertex));
  const std::array buffers{buffer_->get(), buffer_->get()};
  const std::array offsets{vertices, skin};
  vkCmdBindVertexBuffers(commands, 0, 2, buffers.data(), offsets.data());
  vkCmdBindIndexBuffer(commands, buffer_->get(), indices_.offset, VK_INDEX_TYPE_UINT32);
}

}  // namespace tw::gpu
