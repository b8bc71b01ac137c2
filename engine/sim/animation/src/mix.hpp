#pragma once

#include <cstdint>
#include <span>

#include <tickwork/animation/animator.hpp>
#include <tickwork/model_asset/model_asset.hpp>

namespace tw::detail {

/// Every clip that shows at one moment. Bones for gameplay and poses for views both come from
/// here, so what is held in a hand is drawn in it.
class ClipMix {
public:
  ClipMix(const ModelAsset& model, const Animator& animator, float fraction);
  ClipMix(const ModelAsset& model, const ModelClip* clip, float seconds);

  [[nodiscard]] NodePose node_pose(std::uint32_t node) const;
  /// In the model's space.
  [[nodiscard]] Transform3D node_transform(std::uint32_t node) const;
  /// `weights` holds those of the node's mesh at rest, and is changed.
  void apply_morphs(std::uint32_t node, std::span<float> weights) const;

private:
  struct Sample {
    const ModelClip* clip = nullptr;  ///< Null for what lies below.
    float seconds = 0;
    float share = 0;
  };
  struct Layer {
    Vector<Sample> samples;  ///< Their shares add up to 1.
    Vector<int> bones;
    float weight = 1;
  };

  [[nodiscard]] Layer layer_of(const Animator& animator, const ClipPlayer& player,
                               float fraction) const;
  [[nodiscard]] bool moves(const Layer& layer, std::uint32_t node) const;

  const ModelAsset& model_;
  Vector<Layer> layers_;
};

}  // namespace tw::detail
