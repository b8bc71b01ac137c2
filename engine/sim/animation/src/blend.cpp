#include "blend.hpp"

namespace tw::detail {

ClipPair find_clips(const Animator& animator, const ModelAsset& model, Name name) {
  if (name.empty()) return {};
  const auto found = animator.blends.find(name);
  if (found == animator.blends.end()) {
    const ModelClip* clip = model.clip(name);
    return {.low = clip, .high = clip};
  }
  const ClipBlend& blend = found->second;
  const float value = is_nan(blend.value) ? 0 : blend.value;
  const std::pair<const Name, float>* below = nullptr;
  const std::pair<const Name, float>* above = nullptr;
  for (const auto& point : blend.clips) {
    if (point.second <= value) {
      if (below == nullptr || point.second > below->second) below = &point;
    } else if (above == nullptr || point.second < above->second) {
      above = &point;
    }
  }
  if (below == nullptr) below = above;
  if (above == nullptr) above = below;
  if (below == nullptr) return {};
  ClipPair pair{.low = model.clip(below->first), .high = model.clip(above->first)};
  if (pair.low == nullptr || pair.high == nullptr) return {};
  if (below != above) pair.high_share = (value - below->second) / (above->second - below->second);
  return pair;
}

}  // namespace tw::detail
