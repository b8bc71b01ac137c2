#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include <tickwork/core/result.hpp>
#include <tickwork/hash/name.hpp>

namespace tw {

enum class SoundEncoding : std::uint8_t {
  pcm16,   ///< Little-endian samples, with the channels in turn.
  vorbis,  ///< A whole Ogg file, which is decoded as it plays.
};

inline constexpr int max_sound_rate_hz = 384'000;

struct SoundAsset {
  static constexpr std::string_view kind = "sound";

  Name name;
  SoundEncoding encoding = SoundEncoding::pcm16;
  int channels = 1;  ///< 1 or 2.
  int rate_hz = 48'000;
  std::int64_t frames = 0;
  /// A loop plays from 0 to its end, and then from its start to its end again.
  std::int64_t loop_start_frame = 0;
  std::int64_t loop_end_frame = 0;
  /// Shared, so that a voice can play on while the content is reloaded.
  std::shared_ptr<const std::string> bytes;
};

[[nodiscard]] std::string write_cooked(const SoundAsset& sound);
[[nodiscard]] Result<SoundAsset> read_cooked_sound(Name name, std::string_view bytes);

}  // namespace tw
