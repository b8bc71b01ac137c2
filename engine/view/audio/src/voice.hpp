#pragma once

#include <array>

#include <tickwork/audio/mixer.hpp>
#include <tickwork/audio/sound_stream.hpp>

namespace tw {

/// One sound as it plays: resampled, filtered and faded.
class Voice {
public:
  Voice(const SoundAsset& sound, const VoiceMix& first_mix, const VoiceOptions& options);

  void add_to(std::span<float> samples);
  void fade_out(float seconds);

  [[nodiscard]] bool ended() const { return frames_past_end_ > 2 || (stopping() && fade_ <= 0); }
  [[nodiscard]] bool loops() const { return loops_ && !stopping(); }
  [[nodiscard]] float loudness() const { return stopping() ? 0 : mix.left + mix.right; }

  VoiceId id{};
  VoiceMix mix;

private:
  using Frame = std::array<float, 2>;

  [[nodiscard]] bool stopping() const { return fade_step_ < 0; }
  void take_frame();
  void refill();

  SoundStream stream_;
  bool loops_;
  std::array<std::int16_t, 1024> decoded_{};
  std::size_t next_sample_ = 0;
  std::size_t sample_count_ = 0;
  int frames_past_end_ = 0;
  std::array<Frame, 4> recent_{};  ///< The playing position is between the middle two.
  float phase_ = 0;
  Frame gain_;
  Frame filtered_{};
  float fade_;
  float fade_step_;
};

}  // namespace tw
