#include <algorithm>
#include <climits>
#include <cstring>
#include <vector>

#include <tickwork/audio/sound_stream.hpp>

#define STB_VORBIS_HEADER_ONLY
#define STB_VORBIS_NO_STDIO
#include <stb/stb_vorbis.h>

namespace tw {

void SoundStream::Close::operator()(void* decoder) const {
  stb_vorbis_close(static_cast<stb_vorbis*>(decoder));
}

SoundStream::SoundStream(SoundAsset sound) : sound_(std::move(sound)) {
  const std::string& bytes = *sound_.bytes;
  if (sound_.encoding != SoundEncoding::vorbis || bytes.size() > INT_MAX) return;
  int error = 0;
  vorbis_.reset(stb_vorbis_open_memory(reinterpret_cast<const unsigned char*>(bytes.data()),
                                       static_cast<int>(bytes.size()), &error, nullptr));
}

std::size_t SoundStream::read(std::span<std::int16_t> samples) {
  const int channels = sound_.channels;
  std::size_t frames = std::min<std::size_t>(samples.size() / channels, sound_.frames - position_);
  if (frames == 0) return 0;
  if (sound_.encoding == SoundEncoding::pcm16) {
    std::memcpy(samples.data(), sound_.bytes->data() + (position_ * channels * 2),
                frames * channels * 2);
  } else if (vorbis_ != nullptr) {
    frames = stb_vorbis_get_samples_short_interleaved(static_cast<stb_vorbis*>(vorbis_.get()),
                                                      channels, samples.data(),
                                                      static_cast<int>(frames * channels));
  } else {
    frames = 0;
  }
  position_ += static_cast<std::int64_t>(frames);
  return frames;
}

void SoundStream::seek(std::int64_t frame) {
  position_ = std::clamp<std::int64_t>(frame, 0, sound_.frames);
  auto* decoder = static_cast<stb_vorbis*>(vorbis_.get());
  if (decoder == nullptr) return;
  const int found = position_ == 0 ? stb_vorbis_seek_start(decoder)
                                   : stb_vorbis_seek(decoder, static_cast<unsigned>(position_));
  if (found == 0) position_ = sound_.frames;
}

SoundAsset decompress(const SoundAsset& sound) {
  if (sound.encoding == SoundEncoding::pcm16) return sound;
  std::vector<std::int16_t> samples(sound.frames * sound.channels);
  static_cast<void>(SoundStream(sound).read(samples));
  SoundAsset plain = sound;
  plain.encoding = SoundEncoding::pcm16;
  plain.bytes = std::make_shared<const std::string>(reinterpret_cast<const char*>(samples.data()),
                                                    samples.size() * 2);
  return plain;
}

}  // namespace tw
