#include "voice.hpp"

#include <algorithm>
#include <cmath>

namespace tw {
namespace {

/// A change of gain takes about 5 ms.
constexpr float glide_per_frame = 200.0F / mixer_rate_hz;
constexpr float inaudible = 1e-4F;

float step_for(float seconds) { return 1 / std::max(seconds * mixer_rate_hz, 1.0F); }

/// Catmull-Rom, between `b` and `c`.
float between_samples(float a, float b, float c, float d, float t) {
  const float cubic = (3 * (b - c)) + d - a;
  const float square = (2 * a) - (5 * b) + (4 * c) - d;
  return b + (0.5F * t * (c - a + (t * (square + (t * cubic)))));
}

}  // namespace

Voice::Voice(const SoundAsset& sound, const VoiceMix& first_mix, const VoiceOptions& options)
    : mix(first_mix),
      stream_(sound),
      loops_(options.loops),
      gain_(mix.paused ? Frame{} : Frame{mix.left, mix.right}),
      fade_(options.fade_in_seconds > 0 ? 0 : 1),
      fade_step_(step_for(options.fade_in_seconds)) {
  for (int frame = 0; frame < 3; ++frame) take_frame();
}

void Voice::fade_out(float seconds) { fade_step_ = -step_for(seconds); }

void Voice::refill() {
  const SoundAsset& sound = stream_.sound();
  const std::int64_t end = loops_ ? sound.loop_end_frame : sound.frames;
  if (loops_ && stream_.position() >= end) stream_.seek(sound.loop_start_frame);
  const std::int64_t left = std::max<std::int64_t>(end - stream_.position(), 0);
  const std::size_t wanted = std::min<std::size_t>(decoded_.size(), left * sound.channels);
  sample_count_ = stream_.read(std::span(decoded_).first(wanted)) * sound.channels;
  next_sample_ = 0;
}

void Voice::take_frame() {
  if (next_sample_ == sample_count_) refill();
  Frame frame{};
  if (sample_count_ == 0) {
    ++frames_past_end_;
  } else {
    const std::size_t last = next_sample_ + stream_.sound().channels - 1;
    frame = {decoded_[next_sample_] / 32768.0F, decoded_[last] / 32768.0F};
    next_sample_ = last + 1;
  }
  recent_ = {recent_[1], recent_[2], recent_[3], frame};
}

void Voice::add_to(std::span<float> samples) {
  const Frame target = mix.paused ? Frame{} : Frame{mix.left, mix.right};
  if (mix.paused && gain_[0] + gain_[1] < inaudible) {
    if (stopping()) fade_ = 0;
    return;
  }
  const float speed = std::clamp(mix.pitch, 1.0F / 64, 16.0F) * stream_.sound().rate_hz /
                      static_cast<float>(mixer_rate_hz);
  // A one-pole filter, from wide open down to about 300 Hz.
  const float openness = std::pow(0.04F, std::clamp(mix.muffle, 0.0F, 1.0F));
  for (std::size_t at = 0; at + 1 < samples.size() && !ended(); at += 2) {
    fade_ = std::clamp(fade_ + fade_step_, 0.0F, 1.0F);
    for (std::size_t side = 0; side < 2; ++side) {
      const float sample = between_samples(recent_[0][side], recent_[1][side], recent_[2][side],
                                           recent_[3][side], phase_);
      // The tiny terms keep both filters out of denormal numbers, which are slow.
      filtered_[side] += ((sample - filtered_[side]) * openness) + 1e-20F;
      gain_[side] += ((target[side] - gain_[side]) * glide_per_frame) + 1e-20F;
      samples[at + side] += filtered_[side] * gain_[side] * fade_;
    }
    phase_ += speed;
    const int whole_frames = static_cast<int>(phase_);
    phase_ -= static_cast<float>(whole_frames);
    for (int frame = 0; frame < whole_frames; ++frame) take_frame();
  }
}

}  // namespace tw
