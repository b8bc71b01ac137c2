#include "blend.hpp"
#include "bones.hpp"
#include "names.hpp"

namespace tw {
namespace {

/// A clip's length is a rounded number, so a whole count of ticks may fall just short of its end.
constexpr double end_tolerance = 1e-6;

/// A stretch of one pass through a clip. It holds its start, and its end only if that is the
/// clip's.
struct Stretch {
  double from = 0;
  double to = 0;
  bool reaches_end = false;

  [[nodiscard]] bool holds(double progress, bool forwards) const {
    const double sign = forwards ? 1 : -1;
    if (sign * (progress - from) < -end_tolerance) return false;
    return reaches_end || sign * (progress - to) < -end_tolerance;
  }
};

class Advance {
public:
  Advance(Entity entity, const Animator& animator, const ModelAsset& model)
      : entity_(entity), animator_(animator), model_(model) {}

  void run(ClipPlayer& player) const {
    // They stay for the tick in which the fade ends, as views draw the moments before that.
    if (player.faded_ticks >= player.fade_ticks) {
      player.fading.clear();
    } else {
      ++player.faded_ticks;
    }
    for (FadingClip& old : player.fading) move(old, false);
    move(player, true);
  }

private:
  void move(ClipPlayback& playback, bool with_events) const {
    playback.last_step = 0;
    const detail::ClipPair pair = detail::find_clips(animator_, model_, playback.clip);
    if (pair.low == nullptr) return detail::require_playable(animator_, model_, playback.clip);
    const bool forwards = playback.speed > 0;
    if (!forwards && !(playback.speed < 0)) return;
    const double start = forwards ? 0 : 1;
    const double end = 1 - start;
    if (playback.finished && !playback.loops && playback.progress == end) return;
    if (playback.loops && playback.progress == end) playback.progress = start;

    const double length_ticks =
        static_cast<double>(pair.length_seconds()) * viewed_world().ticks_per_second();
    const double speed = tw::abs(playback.speed);
    const double step = (speed < length_ticks ? speed / length_ticks : 1) * (end - start);
    const auto pass = [&](Stretch stretch) {
      if (with_events) post_events(pair.stronger(), stretch, forwards);
      playback.progress = stretch.to;
    };
    const double from = playback.progress;
    const double beyond = (from + step - end) * (end - start);
    const bool reaches_end = beyond >= -end_tolerance;
    pass({.from = from, .to = reaches_end ? end : from + step, .reaches_end = reaches_end});
    playback.last_step = static_cast<float>(playback.loops ? step : playback.progress - from);
    playback.finished = playback.finished || reaches_end;
    if (playback.loops && beyond > end_tolerance) {
      pass({.from = start, .to = start + (beyond * (end - start))});
    }
  }

  void post_events(const ModelClip& clip, Stretch stretch, bool forwards) const {
    for (std::size_t count = 0; count < clip.events.size(); ++count) {
      const ClipEvent& event = clip.events[forwards ? count : clip.events.size() - 1 - count];
      const double length = clip.length_seconds;
      if (!stretch.holds(length > 0 ? event.seconds / length : 0, forwards)) continue;
      Entity listener = entity_;
      while (listener && !listener.owner().alive()) listener = listener.parent();
      if (listener) listener.post(AnimationEvent{event.name, clip.name, entity_});
    }
  }

  Entity entity_;
  const Animator& animator_;
  const ModelAsset& model_;
};

}  // namespace

void Animator::tw_refresh(void* animator, std::uint32_t entity) {
  Animator& self = *static_cast<Animator*>(animator);
  const Entity animated = Entity::from_raw(entity);
  const ModelAsset& model = detail::require_model(animated);
  const Advance advance(animated, self, model);
  advance.run(self);
  for (AnimationLayer& layer : self.layers) advance.run(layer);
  detail::place_slots(animated, self, model);
}

}  // namespace tw
