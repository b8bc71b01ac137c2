#include <algorithm>
#include <cmath>

#include <tickwork/audio/mixer.hpp>

#include "voice.hpp"

namespace tw {
namespace {

constexpr float limiter_recovery_per_frame = 5.0F / mixer_rate_hz;

/// One bad number from a game would otherwise silence every voice.
VoiceMix made_safe(VoiceMix mix) {
  for (float* number : {&mix.left, &mix.right, &mix.pitch, &mix.muffle}) {
    *number = *number > 0 ? std::min(*number, 16.0F) : 0;
  }
  return mix;
}

}  // namespace

Mixer::Mixer() = default;
Mixer::~Mixer() = default;

VoiceId Mixer::start(const SoundAsset& sound, const VoiceMix& mix, const VoiceOptions& options) {
  // Opening a stream takes a while, so the lock is not held yet.
  auto voice = std::make_unique<Voice>(sound, made_safe(mix), options);
  const std::lock_guard lock(mutex_);
  std::erase_if(voices_, [](const auto& each) { return each->ended(); });
  if (voices_.size() == max_voices) {
    const auto quietest = std::ranges::min_element(
        voices_, {}, [](const auto& each) { return std::pair(each->loops(), each->loudness()); });
    const bool louder = (*quietest)->loudness() > voice->loudness();
    if ((*quietest)->loops() || (louder && !options.loops)) return {};
    voices_.erase(quietest);
  }
  voice->id = VoiceId{++last_id_};
  return voices_.emplace_back(std::move(voice))->id;
}

Voice* Mixer::find(VoiceId voice) const {
  const auto found = std::ranges::find(voices_, voice, &Voice::id);
  return found != voices_.end() && !(*found)->ended() ? found->get() : nullptr;
}

bool Mixer::adjust(VoiceId voice, const VoiceMix& mix) {
  const std::lock_guard lock(mutex_);
  Voice* found = find(voice);
  if (found != nullptr) found->mix = made_safe(mix);
  return found != nullptr;
}

void Mixer::stop(VoiceId voice, float fade_seconds) {
  const std::lock_guard lock(mutex_);
  if (Voice* found = find(voice)) found->fade_out(fade_seconds > 0 ? fade_seconds : 0);
}

std::size_t Mixer::voice_count() const {
  const std::lock_guard lock(mutex_);
  return std::ranges::count_if(voices_, [](const auto& each) { return !each->ended(); });
}

void Mixer::render(std::span<float> samples) {
  std::ranges::fill(samples, 0.0F);
  const std::lock_guard lock(mutex_);
  for (const auto& voice : voices_) voice->add_to(samples);
  limit(samples);
}

void Mixer::limit(std::span<float> samples) {
  for (std::size_t at = 0; at + 1 < samples.size(); at += 2) {
    const float peak = std::max(std::abs(samples[at]), std::abs(samples[at + 1]));
    limiter_gain_ += (1 - limiter_gain_) * limiter_recovery_per_frame;
    if (peak * limiter_gain_ > 1) limiter_gain_ = 0.999F / peak;
    samples[at] *= limiter_gain_;
    samples[at + 1] *= limiter_gain_;
  }
}

}  // namespace tw
