#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include <tickwork/sound_asset/sound_asset.hpp>

namespace tw {

inline constexpr int mixer_rate_hz = 48'000;
inline constexpr std::size_t max_voices = 64;

/// Zero means none.
enum class VoiceId : std::uint64_t {};

struct VoiceMix {
  float left = 1;
  float right = 1;
  float pitch = 1;
  float muffle = 0;
  bool paused = false;
};

struct VoiceOptions {
  bool loops = false;
  float fade_in_seconds = 0;
};

class Voice;

/// Adds up voices into stereo. One thread may `render` while another makes the other calls.
class Mixer {
public:
  Mixer();
  ~Mixer();

  /// With every voice in use, it takes the place of the quietest that does not loop, if that is no
  /// louder. Otherwise it gives no voice.
  VoiceId start(const SoundAsset& sound, const VoiceMix& mix, const VoiceOptions& options = {});
  /// Changes glide, so that they do not click. False if the voice has ended.
  bool adjust(VoiceId voice, const VoiceMix& mix);
  void stop(VoiceId voice, float fade_seconds);
  [[nodiscard]] std::size_t voice_count() const;

  /// Overwrites left and right samples in turn, which stay from -1 to 1.
  void render(std::span<float> samples);

private:
  [[nodiscard]] Voice* find(VoiceId voice) const;
  void limit(std::span<float> samples);

  mutable std::mutex mutex_;
  std::vector<std::unique_ptr<Voice>> voices_;
  std::uint64_t last_id_ = 0;
  float limiter_gain_ = 1;
};

}  // namespace tw
