#pragma once

#include <tickwork/animation/animator.hpp>
#include <tickwork/model_asset/model_asset.hpp>

namespace tw::detail {

/// What a playback's name stands for. A plain clip is both of the two. Both are null for a name
/// that is empty or unknown.
struct ClipPair {
  const ModelClip* low = nullptr;
  const ModelClip* high = nullptr;
  float high_share = 0;

  [[nodiscard]] float length_seconds() const {
    return tw::lerp(low->length_seconds, high->length_seconds, high_share);
  }
  [[nodiscard]] const ModelClip& stronger() const { return high_share > 0.5F ? *high : *low; }
};

[[nodiscard]] ClipPair find_clips(const Animator& animator, const ModelAsset& model, Name name);

}  // namespace tw::detail
