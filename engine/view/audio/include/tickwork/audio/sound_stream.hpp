#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include <tickwork/sound_asset/sound_asset.hpp>

namespace tw {

/// Reads a sound's samples in order, decoding no more than it is asked for.
class SoundStream {
public:
  /// A sound that cannot be decoded reads as an empty one.
  explicit SoundStream(SoundAsset sound);

  /// Fills whole frames, and returns how many. 0 is the end.
  [[nodiscard]] std::size_t read(std::span<std::int16_t> samples);
  void seek(std::int64_t frame);
  [[nodiscard]] std::int64_t position() const { return position_; }
  [[nodiscard]] const SoundAsset& sound() const { return sound_; }

private:
  struct Close {
    void operator()(void* decoder) const;
  };

  SoundAsset sound_;
  std::unique_ptr<void, Close> vorbis_;
  std::int64_t position_ = 0;
};

/// The same sound, as `pcm16`. What could not be decoded is silence.
[[nodiscard]] SoundAsset decompress(const SoundAsset& sound);

}  // namespace tw
