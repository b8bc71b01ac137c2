#include <algorithm>

#include <tickwork/animation/animator.hpp>
#include <tickwork/entity/scene_member.hpp>

#include "bones.hpp"
#include "names.hpp"

namespace tw {
namespace {

constexpr std::size_t max_fading_clips = 8;

void check_and_start(Entity entity) {
  Animator& animator = entity.get(builtin::animator);
  const ModelAsset& model = detail::require_model(entity);
  const auto start = [&](ClipPlayer& player) {
    detail::require_playable(animator, model, player.clip);
    if (!is_finite(player.speed) || !(player.progress >= 0 && player.progress <= 1)) {
      fail("animation.bad_number",
           {"a clip has a speed of ", player.speed, " and a progress of ", player.progress},
           {"Give it a finite speed, and a progress from 0 to 1."});
    }
    if (player.speed < 0 && player.progress == 0) player.progress = 1;
  };
  start(animator);
  for (const auto& [name, blend] : animator.blends) detail::require_playable(animator, model, name);
  for (AnimationLayer& layer : animator.layers) {
    if (layer.name.empty() || &detail::require_layer(animator, layer.name) != &layer) {
      fail("animation.layer_name", {"the layer '", layer.name, "' has no name of its own"},
           {"Give each layer a different \"name\"."});
    }
    start(layer);
    for (const Name bone : layer.bones) static_cast<void>(detail::require_bone(model, bone));
  }
  for (const auto& [slot, bone] : animator.slots) detail::fill_slot(entity, slot);
  detail::place_slots(entity, animator, model);
}

Result<> place_animator(Entity entity) {
  try {
    check_and_start(entity);
    return {};
  } catch (const Fault& fault) {
    const AllowHeap allow;
    return failure(fault.diagnostic());
  }
}

ClipPlayer& player_of(Entity entity, Name layer) {
  Animator& animator = entity.get_or_add(builtin::animator);
  if (layer.empty()) return animator;
  return detail::require_layer(animator, layer);
}

/// Hands all that shows now to the list of those that fade out, so that the pose does not jump.
void begin_fade(ClipPlayer& player, int fade_ticks) {
  const float faded = player.fading.empty() ? 1
                                            : smoothstep(0, static_cast<float>(player.fade_ticks),
                                                         static_cast<float>(player.faded_ticks));
  for (FadingClip& old : player.fading) old.share *= 1 - faded;
  player.fading.push_back({static_cast<const ClipPlayback&>(player), faded});
  std::erase_if(player.fading, [&](const FadingClip& old) { return old.share <= 0; });
  if (player.fading.size() > max_fading_clips) {
    const auto faintest = std::ranges::min_element(player.fading, {}, &FadingClip::share);
    const float kept = 1 - faintest->share;
    player.fading.erase(faintest);
    for (FadingClip& old : player.fading) old.share /= kept;
  }
  if (fade_ticks <= 0) player.fading.clear();
  player.fade_ticks = fade_ticks;
  player.faded_ticks = 0;
}

}  // namespace

const Key<Animator> builtin::animator{detail::Builtin{}, "tw:animator"};
const detail::SceneMember animator_member(builtin::animator, &place_animator);

void play_clip(Entity entity, Name clip, const ClipOptions& options) {
  ClipPlayer& player = player_of(entity, options.layer);
  if (player.clip != clip) return restart_clip(entity, clip, options);
  player.speed = options.speed;
  player.loops = options.loops;
}

void restart_clip(Entity entity, Name clip, const ClipOptions& options) {
  ClipPlayer& player = player_of(entity, options.layer);
  detail::require_playable(entity.read(builtin::animator), detail::require_model(entity), clip);
  begin_fade(player, to_ticks(options.fade_seconds));
  static_cast<ClipPlayback&>(player) = {.clip = clip,
                                        .speed = options.speed,
                                        .loops = options.loops,
                                        .progress = options.speed < 0 ? 1.0 : 0.0};
}

void stop_clip(Entity entity, Name layer, float fade_seconds) {
  play_clip(entity, {}, {.fade_seconds = fade_seconds, .layer = layer});
}

void set_blend(Entity entity, Name blend, float value) {
  detail::require_blend(entity.get(builtin::animator), blend).value = value;
}

AnimationLayer& animation_layer(Entity entity, Name layer) {
  return detail::require_layer(entity.get(builtin::animator), layer);
}

bool ClipEnd::test(ConditionWait& wait) {
  auto& self = static_cast<ClipEnd&>(wait);
  const Animator* animator = self.entity_.try_read(builtin::animator);
  if (animator == nullptr) return true;
  const ClipPlayback* playing = animator;
  if (animator->clip != self.clip_) {
    const auto layer = std::ranges::find(animator->layers, self.clip_, &ClipPlayback::clip);
    if (layer == animator->layers.end()) {
      detail::require_playable(*animator, detail::require_model(self.entity_), self.clip_);
      return true;
    }
    playing = &*layer;
  }
  self.finished_ = playing->finished;
  return self.finished_;
}

}  // namespace tw
