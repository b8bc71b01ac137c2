#include "mix.hpp"

#include <algorithm>

#include "blend.hpp"
#include "track.hpp"

namespace tw::detail {
namespace {

std::span<const ClipTrack> tracks_of(const ModelClip* clip, std::uint32_t node) {
  if (clip == nullptr) return {};
  return std::ranges::equal_range(clip->tracks, node, {}, &ClipTrack::node);
}

NodePose read_node(const ModelClip* clip, float seconds, std::uint32_t node, NodePose pose) {
  for (const ClipTrack& track : tracks_of(clip, node)) {
    const TrackReading reading(track, seconds);
    if (track.target == TrackTarget::position) pose.position = reading.vector();
    if (track.target == TrackTarget::rotation) pose.rotation = reading.rotation();
    if (track.target == TrackTarget::scale) pose.scale = reading.vector();
  }
  return pose;
}

NodePose between(const NodePose& from, const NodePose& to, float fraction) {
  if (fraction >= 1) return to;
  return {.position = lerp(from.position, to.position, fraction),
          .rotation = nlerp(from.rotation, to.rotation, fraction),
          .scale = lerp(from.scale, to.scale, fraction)};
}

float progress_at(const ClipPlayback& playback, float fraction) {
  const float progress =
      static_cast<float>(playback.progress) - (playback.last_step * (1 - fraction));
  const bool inside = progress >= 0 && progress <= 1;
  return inside || !playback.loops ? progress : tw::wrap(progress, 1);
}

}  // namespace

ClipMix::ClipMix(const ModelAsset& model, const Animator& animator, float fraction)
    : model_(model) {
  layers_.push_back(layer_of(animator, animator, fraction));
  for (const AnimationLayer& upper : animator.layers) {
    if (!(upper.weight > 0) || (upper.clip.empty() && upper.fading.empty())) continue;
    Layer& layer = layers_.emplace_back(layer_of(animator, upper, fraction));
    layer.weight = tw::min(upper.weight, 1.0F);
    for (const Name bone : upper.bones) layer.bones.push_back(model.node_index(bone));
  }
}

ClipMix::ClipMix(const ModelAsset& model, const ModelClip* clip, float seconds) : model_(model) {
  layers_.emplace_back().samples.push_back({.clip = clip, .seconds = seconds, .share = 1});
}

ClipMix::Layer ClipMix::layer_of(const Animator& animator, const ClipPlayer& player,
                                 float fraction) const {
  Layer layer;
  const auto add = [&](const ClipPlayback& playback, float share) {
    const float progress = progress_at(playback, fraction);
    const auto add_clip = [&](const ModelClip* clip, float part) {
      if (!(part > 0)) return;
      layer.samples.push_back({clip, clip != nullptr ? progress * clip->length_seconds : 0, part});
    };
    const ClipPair pair = find_clips(animator, model_, playback.clip);
    add_clip(pair.low, share * (1 - pair.high_share));
    add_clip(pair.high, share * pair.high_share);
  };
  const float faded_ticks = static_cast<float>(player.faded_ticks) - (1 - fraction);
  const float faded =
      player.fading.empty() ? 1 : smoothstep(0, static_cast<float>(player.fade_ticks), faded_ticks);
  for (const FadingClip& old : player.fading) add(old, old.share * (1 - faded));
  add(player, faded);
  return layer;
}

bool ClipMix::moves(const Layer& layer, std::uint32_t node) const {
  if (layer.bones.empty()) return true;
  for (int at = static_cast<int>(node); at >= 0;
       at = model_.nodes[static_cast<std::size_t>(at)].parent) {
    if (std::ranges::count(layer.bones, at) != 0) return true;
  }
  return false;
}

NodePose ClipMix::node_pose(std::uint32_t node) const {
  NodePose pose = model_.nodes[node].rest;
  for (const Layer& layer : layers_) {
    if (!moves(layer, node)) continue;
    NodePose mixed = pose;
    float total = 0;
    for (const Sample& sample : layer.samples) {
      total += sample.share;
      mixed =
          between(mixed, read_node(sample.clip, sample.seconds, node, pose), sample.share / total);
    }
    pose = between(pose, mixed, layer.weight);
  }
  return pose;
}

Transform3D ClipMix::node_transform(std::uint32_t node) const {
  Transform3D placed;
  for (int at = static_cast<int>(node); at >= 0;
       at = model_.nodes[static_cast<std::size_t>(at)].parent) {
    const NodePose pose = node_pose(static_cast<std::uint32_t>(at));
    placed = combine(
        Transform3D{.position = pose.position, .rotation = pose.rotation, .scale = pose.scale},
        placed);
  }
  return placed;
}

void ClipMix::apply_morphs(std::uint32_t node, std::span<float> weights) const {
  for (const Layer& layer : layers_) {
    if (!moves(layer, node)) continue;
    for (std::size_t target = 0; target < weights.size(); ++target) {
      const float below = weights[target];
      for (const Sample& sample : layer.samples) {
        for (const ClipTrack& track : tracks_of(sample.clip, node)) {
          if (track.target != TrackTarget::morph_weights) continue;
          const float value = TrackReading(track, sample.seconds).number(target);
          weights[target] += (value - below) * sample.share * layer.weight;
        }
      }
    }
  }
}

}  // namespace tw::detail
