#include <atomic>

#include <tickwork/canvas/drawing.hpp>
#include <tickwork/content/content.hpp>
#include <tickwork/core/fault.hpp>
#include <tickwork/model_asset/model_asset.hpp>
#include <tickwork/scene_3d/scene_3d.hpp>

namespace tw {
namespace {

std::uint64_t next_scene_generation() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

}  // namespace

void place_nodes(const ModelAsset& model, std::span<const NodePose> pose,
                 std::vector<Affine>& placed) {
  placed.resize(model.nodes.size());
  for (std::size_t index = 0; index < placed.size(); ++index) {
    const ModelNode& node = model.nodes[index];
    const Affine local = Affine::of(pose.empty() ? node.rest : pose[index]);
    placed[index] = node.parent < 0 ? local : placed[node.parent] * local;
  }
}

Scene3D::Scene3D(const Content& content, Drawing& drawing)
    : content_(content), drawing_(drawing), generation_(next_scene_generation()) {}

void Scene3D::begin() {
  log_start_ = revision();
  log_.clear();
  // Backwards, so that a frame like the last one gives each model the slot that it had.
  for (; !passing_models_.empty(); passing_models_.pop_back()) remove_model(passing_models_.back());
  follow_replaced_assets();
  lights_.clear();
  billboards_.clear();
  lines_.clear();
  camera.view_size = to_vec2(content_.settings.view_size);
  drawing_.scene_3d = this;
}

void Scene3D::follow_replaced_assets() {
  std::size_t count = 0;
  bool replaced = false;
  for (const std::string_view kind : {"model", "texture", "shader"}) {
    for (const StoredAsset& stored : content_.stored(kind)) {
      if (count == known_assets_.size()) known_assets_.emplace_back();
      if (known_assets_[count] != stored.asset) {
        known_assets_[count] = stored.asset;
        replaced = true;
      }
      ++count;
    }
  }
  if (!replaced && count == known_assets_.size()) return;
  known_assets_.resize(count);
  generation_ = next_scene_generation();
  for (PlacedModel& placed : models_) {
    if (placed.asset == nullptr) continue;
    find_asset(placed, placed.look);
    if (placed.nodes.size() != placed.asset->nodes.size()) placed.nodes.clear();
    if (placed.morph_weights.size() != placed.asset->morph_weights.size()) {
      placed.morph_weights.clear();
    }
  }
}

void Scene3D::find_asset(PlacedModel& placed, const Model3D& look) const {
  if (const Result<> known = check_model(content_, look); !known) throw Fault(known.error());
  placed.asset = content_.find<ModelAsset>(look.asset);
  placed.root_node = look.node.empty() ? -1 : placed.asset->node_index(look.node);
}

void Scene3D::model(const Model3D& look, const Transform3D& place, ShownPose pose) {
  passing_models_.push_back(add_model(look, place, pose));
}

void Scene3D::light(const Light& source, const Transform3D& place) {
  if (!source.visible || !(source.intensity > 0)) return;
  lights_.push_back({source, place.position, place.rotation * Vec3{0, 0, -1}});
}

void Scene3D::billboard(Vec3 position, const BillboardStyle& style) {
  billboards_.push_back(
      {position, style,
       style.sheet.empty() ? AtlasRegion{} : drawing_.frame_region(style.sheet, style.frame)});
}

ModelId Scene3D::add_model(const Model3D& look, const Transform3D& place, ShownPose pose) {
  if (free_slots_.empty()) {
    free_slots_.push_back(static_cast<std::uint32_t>(models_.size()));
    models_.emplace_back();
  }
  const std::uint32_t slot = free_slots_.back();
  find_asset(models_[slot], look);
  models_[slot].look = look;
  free_slots_.pop_back();
  const auto id = static_cast<ModelId>(slot + 1);
  change_model(id, look, place, pose);
  return id;
}

void Scene3D::change_model(ModelId id, const Model3D& look, const Transform3D& place,
                           ShownPose pose) {
  const std::uint32_t slot = slot_of(id);
  PlacedModel& placed = models_[slot];
  if (look.asset != placed.look.asset || look.node != placed.look.node ||
      look.material.shader != placed.look.material.shader) {
    find_asset(placed, look);
  }
  const ModelAsset& asset = *placed.asset;
  TW_ASSERT(pose.nodes.empty() || pose.nodes.size() == asset.nodes.size(),
            "the pose is not one of '", asset.name, "'");
  TW_ASSERT(pose.morph_weights.empty() || pose.morph_weights.size() == asset.morph_weights.size(),
            "the morph weights are not those of '", asset.name, "'");
  placed.look = look;
  placed.place = Affine::of(place);
  placed.nodes.clear();
  if (!pose.nodes.empty()) place_nodes(asset, pose.nodes, placed.nodes);
  placed.morph_weights.assign(pose.morph_weights.begin(), pose.morph_weights.end());
  note_change(slot);
}

void Scene3D::remove_model(ModelId id) {
  const std::uint32_t slot = slot_of(id);
  models_[slot].asset = nullptr;
  free_slots_.push_back(slot);
  note_change(slot);
}

std::uint32_t Scene3D::slot_of(ModelId id) const {
  const std::uint32_t slot = static_cast<std::uint32_t>(id) - 1;
  TW_ASSERT(slot < models_.size() && models_[slot].asset != nullptr,
            "the model is not in this scene");
  return slot;
}

void Scene3D::note_change(std::uint32_t slot) {
  log_.push_back(slot);
  models_[slot].revision = revision();
}

std::vector<std::uint32_t> Scene3D::changed_since(std::uint64_t seen_revision) const {
  std::vector<std::uint32_t> slots;
  if (seen_revision < log_start_) {
    for (std::uint32_t slot = 0; slot < models_.size(); ++slot) {
      if (models_[slot].revision > seen_revision) slots.push_back(slot);
    }
    return slots;
  }
  for (std::size_t entry = seen_revision - log_start_; entry < log_.size(); ++entry) {
    if (models_[log_[entry]].revision == log_start_ + entry + 1) slots.push_back(log_[entry]);
  }
  return slots;
}

}  // namespace tw
