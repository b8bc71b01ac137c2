#include <tickwork/core/bytes.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/sound_asset/sound_asset.hpp>

namespace tw {
namespace {

constexpr std::uint64_t sound_format = 1;
constexpr std::uint64_t max_sound_frames = std::uint64_t{1} << 31U;

}  // namespace

std::string write_cooked(const SoundAsset& sound) {
  std::string out;
  put_varint(out, sound_format);
  put_varint(out, static_cast<std::uint64_t>(sound.encoding));
  for (const std::int64_t number : {std::int64_t{sound.channels}, std::int64_t{sound.rate_hz},
                                    sound.frames, sound.loop_end_frame, sound.loop_start_frame}) {
    put_varint(out, static_cast<std::uint64_t>(number));
  }
  put_text(out, *sound.bytes);
  return out;
}

Result<SoundAsset> read_cooked_sound(Name name, std::string_view bytes) {
  ByteCursor in(bytes);
  if (in.varint() != sound_format) in.refuse();
  SoundAsset sound{.name = name};
  sound.encoding = static_cast<SoundEncoding>(in.varint(1));
  sound.channels = static_cast<int>(in.varint(2));
  sound.rate_hz = static_cast<int>(in.varint(max_sound_rate_hz));
  const std::uint64_t frames = in.varint(max_sound_frames);
  const std::uint64_t loop_end = in.varint(frames);
  sound.frames = static_cast<std::int64_t>(frames);
  sound.loop_end_frame = static_cast<std::int64_t>(loop_end);
  sound.loop_start_frame = static_cast<std::int64_t>(in.varint(loop_end));
  const std::string_view samples = in.text();
  const bool whole =
      sound.encoding != SoundEncoding::pcm16 || samples.size() == frames * sound.channels * 2;
  if (!in.ok() || !whole || sound.channels == 0 || sound.rate_hz == 0 ||
      sound.loop_start_frame == sound.loop_end_frame) {
    return failure({.code = "sound.damaged",
                    .message = concat({"the cooked sound '", name, "' is damaged"}),
                    .remedy = "Build the game again.",
                    .asset = std::string(name.text())});
  }
  sound.bytes = std::make_shared<const std::string>(samples);
  return sound;
}

}  // namespace tw
