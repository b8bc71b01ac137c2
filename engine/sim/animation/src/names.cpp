#include "names.hpp"

#include <algorithm>
#include <vector>

#include <tickwork/content/content.hpp>
#include <tickwork/scenery/scenery.hpp>

namespace tw::detail {
namespace {

template <class Items, class NameOf>
std::string suggest_from(const Items& items, NameOf name_of, Name wrong, std::string_view if_none) {
  const AllowHeap allow;
  std::vector<std::string_view> names;
  for (const auto& item : items) {
    if (!(item.*name_of).empty()) names.push_back((item.*name_of).text());
  }
  return names.empty() ? std::string(if_none) : suggest_name(wrong.text(), names);
}

void require_model_clip(const ModelAsset& model, Name clip) {
  if (model.clip(clip) != nullptr) return;
  fail("animation.unknown_clip", {"the model '", model.name, "' has no clip '", clip, "'"},
       {suggest_from(model.clips, &ModelClip::name, clip, "Export it with its animations.")});
}

}  // namespace

const ModelAsset& require_model(Entity entity) {
  const Model3D* shown = entity.try_read(builtin::model);
  if (shown == nullptr) {
    const AllowHeap allow;
    fail("animation.no_model", {to_string(entity), " is animated, but has no model"},
         {"Give the same entity a \"model\"."});
  }
  const Content& content = viewed_world().content();
  if (const auto* model = content.find<ModelAsset>(shown->asset)) return *model;
  fail("animation.unknown_model", {"the project has no model '", shown->asset, "' to animate"},
       {content.suggest(ModelAsset::kind, shown->asset.text())});
}

std::uint32_t require_bone(const ModelAsset& model, Name bone) {
  const int index = bone.empty() ? -1 : model.node_index(bone);
  if (index >= 0) return static_cast<std::uint32_t>(index);
  fail("animation.unknown_bone", {"the model '", model.name, "' has no bone '", bone, "'"},
       {suggest_from(model.nodes, &ModelNode::name, bone, "Name its nodes, and export it again.")});
}

void require_playable(const Animator& animator, const ModelAsset& model, Name name) {
  if (name.empty()) return;
  const auto blend = animator.blends.find(name);
  if (blend == animator.blends.end()) return require_model_clip(model, name);
  if (blend->second.clips.empty()) {
    fail("animation.empty_blend", {"the blend '", name, "' has no clips"},
         {R"(List them with their places, as "clips": {"idle": 0, "run": 5}.)"});
  }
  for (const auto& [clip, place] : blend->second.clips) {
    require_model_clip(model, clip);
    if (is_finite(place)) continue;
    fail("animation.bad_number", {"the blend '", name, "' has '", clip, "' at ", place},
         {"Give it a finite number."});
  }
}

ClipBlend& require_blend(Animator& animator, Name blend) {
  const auto found = animator.blends.find(blend);
  if (found != animator.blends.end()) return found->second;
  fail("animation.unknown_blend", {"the animator has no blend '", blend, "'"},
       {suggest_from(animator.blends, &std::pair<const Name, ClipBlend>::first, blend,
                     "Describe it under the animator's \"blends\".")});
}

AnimationLayer& require_layer(Animator& animator, Name layer) {
  const auto found = std::ranges::find(animator.layers, layer, &AnimationLayer::name);
  if (found != animator.layers.end()) return *found;
  fail("animation.unknown_layer", {"the animator has no layer '", layer, "'"},
       {suggest_from(animator.layers, &AnimationLayer::name, layer,
                     "Describe it under the animator's \"layers\".")});
}

}  // namespace tw::detail
