#pragma once

#include <cstdint>

#include <tickwork/entity/entity.hpp>
#include <tickwork/process/waits.hpp>
#include <tickwork/state/map.hpp>

// Plays the clips of an entity's 3D model. Clips move on once a tick, between the fixed and the
// late pass, unless the entity's mask pauses it. A name that the model lacks faults.

namespace tw {

/// One clip or blend, under way.
struct ClipPlayback {
  Name clip;        ///< Empty shows what lies below: earlier layers, or the model at rest.
  float speed = 1;  ///< Below 0, it plays backwards.
  bool loops = true;
  double progress = 0;    ///< From 0 at its start to 1 at its end.
  bool finished = false;  ///< It has been through once.
  float last_step = 0;    ///< How far the last tick took it.
  TW_FIELDS(clip, speed, loops, progress, finished, last_step)
};

struct FadingClip : ClipPlayback {
  float share = 1;  ///< Among those that are fading out together.
  TW_EXTENDS(ClipPlayback)
  TW_FIELDS(share)
};

/// The current clip, and those that it is taking over from.
struct ClipPlayer : ClipPlayback {
  Vector<FadingClip> fading;
  int fade_ticks = 0;
  int faded_ticks = 0;
  TW_EXTENDS(ClipPlayback)
  TW_FIELDS(fading, fade_ticks, faded_ticks)
};

/// A clip that is laid over the others.
struct AnimationLayer : ClipPlayer {
  Name name;
  Vector<Name> bones;  ///< It moves these and all below them. With none, it moves all.
  float weight = 1;
  TW_EXTENDS(ClipPlayer)
  TW_FIELDS(name, bones, weight)
};

/// Clips along a line, such as a stand, a walk and a run by speed. It is played like a clip, and
/// mixes the two that are nearest to `value`, in step with each other.
struct ClipBlend {
  Map<Name, float> clips;
  float value = 0;
  TW_FIELDS(clips, value)
};

struct Animator : ClipPlayer {
  Map<Name, ClipBlend> blends;
  Vector<AnimationLayer> layers;  ///< Later ones lie over earlier ones.
  Map<Name, Name> slots;          ///< Each proxy slot, and the bone that its entity follows.
  TW_EXTENDS(ClipPlayer)
  TW_FIELDS(blends, layers, slots)

  static void tw_refresh(void* animator, std::uint32_t entity);
};

namespace builtin {
extern const Key<Animator> animator;
}

/// Posted when a clip passes one of its events, to the entity's owner or else its nearest
/// ancestor's. A clip that is fading out posts none, and of a blend only the stronger clip does.
struct AnimationEvent {
  Name name;
  Name clip;
  Entity entity;
  TW_FIELDS(name, clip, entity)
};

struct ClipOptions {
  float fade_seconds = 0.15F;
  float speed = 1;
  bool loops = true;
  Name layer;  ///< Empty for the base.
};

/// Fades to a clip or blend. If it is the current one, only its speed and looping change, so this
/// may be called on every tick. The entity gets an animator if it has none.
void play_clip(Entity entity, Name clip, const ClipOptions& options = {});
/// The same, but always from the start.
void restart_clip(Entity entity, Name clip, const ClipOptions& options = {});
/// Fades a layer out, or with no layer fades to the model at rest.
void stop_clip(Entity entity, Name layer = {}, float fade_seconds = 0.15F);
void set_blend(Entity entity, Name blend, float value);
[[nodiscard]] AnimationLayer& animation_layer(Entity entity, Name layer);

/// Makes the entity in a slot follow a bone, and returns it. An empty slot gets a new child.
Entity follow_bone(Entity entity, Name slot, Name bone);
/// Where a bone is now, in the world. Views may ask.
[[nodiscard]] Transform3D bone_transform(Entity entity, Name bone);

/// What `clip_end` returns.
class [[nodiscard]] ClipEnd : public detail::Awaitable<ClipEnd>, detail::ConditionWait {
public:
  ClipEnd(Entity entity, Name clip)
      : ConditionWait{{{.kind = detail::WaitKind::condition}}, &test},
        entity_(entity),
        clip_(clip) {}

  [[nodiscard]] bool result() const { return finished_; }

  [[nodiscard]] bool await_ready() { return test(*this); }
  void begin(detail::Strand& strand) { start(strand); }
  bool await_resume() const { return finished_; }  // NOLINT(*-nodiscard)

private:
  static bool test(ConditionWait& wait);

  Entity entity_;
  Name clip_;
  bool finished_ = false;
};

/// Waits until the clip has been through once, and gives true. It gives false as soon as no layer
/// has it as its current clip, or the entity is dead.
inline ClipEnd clip_end(Entity entity, Name clip) { return {entity, clip}; }

}  // namespace tw
