#include "scene/instance_table.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace tw::gpu {
namespace {

/// How far outside its bounds a material's shader may move a mesh.
constexpr float room_to_displace = 1.25F;

MeshInstance instance_of(const Model3D& look) {
  const MaterialOverride& material = look.material;
  return {.tint = {linear_of(look.tint), look.tint.a},
          .emissive_and_metallic = {linear_of(material.emissive) * material.emissive_strength,
                                    material.metallic},
          .parameters_and_roughness = {material.parameters, material.roughness}};
}

void set_place(MeshInstance& instance, const Affine& place) {
  instance.rows = rows_of(place);
  instance.stretch = place.largest_stretch();
  const float cubed = instance.stretch * instance.stretch * instance.stretch;
  instance.keeps_angles = std::abs(place.determinant()) > 0.999F * cubed ? 1 : 0;
}

Float4 sphere_around(const Box3& box, const Affine& place, float stretch) {
  if (box.empty()) return {place.origin};
  const float diameter = std::min(length(box.size()) * stretch, length(place.apply(box).size()));
  return {place.apply(box.center()), diameter / 2};
}

Affine affine_of_columns(const std::array<float, 16>& m) {
  return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

}  // namespace

void InstanceTable::update(const Scene3D& scene) {
  std::vector<std::uint32_t> slots =
      scene.changed_since(std::exchange(seen_revision_, scene.revision()));
  // Joints and weights are sent afresh in each frame, so what points at them is too.
  slots.insert(slots.end(), deformed_slots_.begin(), deformed_slots_.end());
  std::ranges::sort(slots);
  slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
  deformed_slots_.clear();
  deformations_.clear();
  parts_.resize(scene.models().size());
  for (const std::uint32_t slot : slots) {
    const std::size_t deformed_before = deformations_.size();
    const std::uint32_t count =
        scene.models()[slot].asset != nullptr ? place_model(scene, slot) : 0;
    for (; parts_[slot].size() > count; parts_[slot].pop_back()) remove_part(parts_[slot].back());
    if (deformations_.size() > deformed_before) deformed_slots_.push_back(slot);
  }
  occupied_.clear();
  for (const auto& batch : batches_) {
    if (batch->size() > 0) occupied_.push_back(batch.get());
  }
}

std::uint32_t InstanceTable::place_model(const Scene3D& scene, std::uint32_t slot) {
  const Scene3D::PlacedModel& placed = scene.models()[slot];
  const ModelAsset& asset = *placed.asset;
  GpuModel& model = models_.try_emplace(&asset, store_, asset).first->second;
  const std::span<const Affine> nodes = placed.nodes.empty() ? model.rest_nodes : placed.nodes;
  const std::span weights(placed.morph_weights.empty() ? asset.morph_weights
                                                       : placed.morph_weights);
  Affine root = placed.place;
  if (placed.root_node >= 0) root.origin -= root.turn(model.rest_nodes[placed.root_node].origin);
  const Name shader = placed.look.material.shader;
  BatchKey key{.shader = shader.empty() ? nullptr : scene.content().find<ShaderAsset>(shader)};
  MeshInstance instance = instance_of(placed.look);

  std::uint32_t part = 0;
  for (const std::uint32_t index : model.mesh_nodes(placed.root_node)) {
    const ModelNode& node = asset.nodes[index];
    const ModelMesh& mesh = asset.meshes[node.mesh];
    instance.first_weight = static_cast<std::uint32_t>(deformations_.size());
    add_weights(weights.subspan(node.first_morph_weight, mesh.morph_targets.size()));
    instance.first_joint = static_cast<std::uint32_t>(deformations_.size());
    const Box3 skin_bounds = node.skin >= 0 ? add_joints(asset.skins[node.skin], nodes) : Box3{};
    for (const MeshPrimitive& primitive : mesh.primitives) {
      if (primitive.lods.front().index_count == 0) continue;
      key.primitive = &primitive;
      key.alpha = placed.look.tint.a < 1 ? AlphaMode::blend
                                         : asset.materials[primitive.material].alpha_mode;
      key.morph_count = primitive.first_morph_delta < 0
                            ? 0
                            : static_cast<std::uint32_t>(mesh.morph_targets.size());
      key.skinned = node.skin >= 0 && primitive.first_skin_vertex >= 0;
      key.casts_shadows = placed.look.shadows && primitive.topology == Topology::triangles;
      const Affine place = key.skinned ? root : root * nodes[index];
      set_place(instance, place);
      instance.sphere =
          sphere_around(key.skinned ? skin_bounds : primitive.bounds, place, instance.stretch);
      if (key.shader != nullptr) instance.sphere.w *= room_to_displace;
      float handedness = place.determinant();
      if (key.skinned) {
        // The joints may scale or mirror the whole mesh, as from centimetres to metres.
        const SkinJoint& joint = asset.skins[node.skin].joints.front();
        const Affine moved = nodes[joint.node] * affine_of_columns(joint.inverse_bind);
        instance.stretch *= moved.largest_stretch();
        handedness *= moved.determinant();
      }
      key.mirrored = handedness < 0;
      set_part({slot, part++}, model, key, instance);
    }
  }
  return part;
}

Box3 InstanceTable::add_joints(const ModelSkin& skin, std::span<const Affine> nodes) {
  Box3 bounds;
  for (const SkinJoint& joint : skin.joints) {
    const auto rows = rows_of(nodes[joint.node] * affine_of_columns(joint.inverse_bind));
    deformations_.insert(deformations_.end(), rows.begin(), rows.end());
    if (joint.bounds.empty()) continue;
    const Box3 moved = nodes[joint.node].apply(joint.bounds);
    bounds.include(moved.low);
    bounds.include(moved.high);
  }
  return bounds;
}

void InstanceTable::add_weights(std::span<const float> weights) {
  const auto weight = [&](std::size_t index) {
    return index < weights.size() ? weights[index] : 0;
  };
  for (std::size_t first = 0; first < weights.size(); first += 4) {
    deformations_.push_back(
        {{weight(first), weight(first + 1), weight(first + 2)}, weight(first + 3)});
  }
}

Batch& InstanceTable::batch_for(GpuModel& model, const BatchKey& key) {
  if (const auto found = batch_by_key_.find(key); found != batch_by_key_.end())
    return *found->second;
  batches_.push_back(std::make_unique<Batch>(Batch{
      .key = key, .model = &model, .material_set = model.material_set(key.primitive->material)}));
  return *(batch_by_key_[key] = batches_.back().get());
}

void InstanceTable::set_part(Batch::Owner owner, GpuModel& model, const BatchKey& key,
                             const MeshInstance& instance) {
  std::vector<Part>& parts = parts_[owner.slot];
  if (owner.part == parts.size()) parts.emplace_back();
  Part& part = parts[owner.part];
  if (part.batch == nullptr || part.batch->key != key) {
    if (part.batch != nullptr) remove_part(part);
    Batch& batch = batch_for(model, key);
    part = {&batch, batch.size()};
    batch.instances.emplace_back();
    batch.bounds.emplace_back();
    batch.owners.push_back(owner);
  }
  part.batch->instances[part.member] = instance;
  part.batch->bounds[part.member] = {instance.sphere, instance.stretch};
  part.batch->unsent.push_back(part.member);
  if (part.batch->is_rigid()) ++rigid_revision_;
}

void InstanceTable::remove_part(const Part& part) {
  Batch& batch = *part.batch;
  const std::uint32_t gap = part.member;
  const Batch::Owner last = batch.owners.back();
  parts_[last.slot][last.part].member = gap;
  const auto fill_gap = [gap](auto& items) {
    items[gap] = items.back();
    items.pop_back();
  };
  fill_gap(batch.instances);
  fill_gap(batch.bounds);
  fill_gap(batch.owners);
  batch.unsent.push_back(gap);
  if (batch.is_rigid()) ++rigid_revision_;
}

BufferId InstanceTable::add_to(RenderGraph& graph, Frame& frame, std::size_t& sent_count) {
  const auto resend = [](Batch& batch) {
    batch.unsent.resize(batch.size());
    std::iota(batch.unsent.begin(), batch.unsent.end(), 0U);
  };
  for (const auto& batch : batches_) {
    if (batch->size() <= batch->capacity) continue;
    // It moves to the end. Since it doubles, the gaps that it leaves add up to less than it is.
    batch->capacity = std::bit_ceil(batch->size());
    batch->first_instance = std::exchange(reserved_count_, reserved_count_ + batch->capacity);
    resend(*batch);
  }
  const bool is_new =
      frame.grow(buffer_, reserved_count_ * sizeof(MeshInstance),
                 VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT);
  std::vector<MeshInstance> changed;
  std::vector<VkBufferCopy> copies;
  for (const auto& batch : batches_) {
    if (is_new) resend(*batch);
    std::ranges::sort(batch->unsent);
    for (const std::uint32_t member : batch->unsent) {
      const VkDeviceSize offset = (batch->first_instance + member) * sizeof(MeshInstance);
      const VkDeviceSize run_end =
          copies.empty() ? VK_WHOLE_SIZE : copies.back().dstOffset + copies.back().size;
      if (member >= batch->size() || offset + sizeof(MeshInstance) == run_end) continue;
      if (offset != run_end) copies.push_back({std::span(changed).size_bytes(), offset, 0});
      copies.back().size += sizeof(MeshInstance);
      changed.push_back(batch->instances[member]);
    }
    batch->unsent.clear();
  }
  sent_count = changed.size();
  const BufferId id = graph.import(*buffer_);
  if (changed.empty()) return id;
  const BufferRange staged = frame.put(changed);
  for (VkBufferCopy& copy : copies) copy.srcOffset += staged.offset;
  graph.add({.name = "instances",
             .needs = {{id, Use::copy_into}},
             .record = [id, staged, copies = std::move(copies)](VkCommandBuffer commands,
                                                                const RenderGraph& resources) {
               vkCmdCopyBuffer(commands, staged.buffer, resources.buffer(id).get(),
                               static_cast<std::uint32_t>(copies.size()), copies.data());
             }});
  return id;
}

}  // namespace tw::gpu
