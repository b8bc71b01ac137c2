#include <algorithm>
#include <array>

#include <tickwork/audio/sound_stream.hpp>
#include <tickwork/import_sound/import_sound.hpp>
#include <tickwork/json/json_reader.hpp>

#include "recording.hpp"

namespace tw {
namespace sound_import {
namespace {

constexpr int compress_after_seconds = 10;

/// The player's decoder is not the one that read the file, so each is tried with it here.
bool plays_whole(const SoundAsset& sound) {
  SoundStream stream(sound);
  std::array<std::int16_t, 4096> block{};
  while (stream.read(block) > 0) continue;
  return stream.position() == sound.frames;
}

bool store_vorbis(SoundAsset& sound, std::optional<std::string> file) {
  if (!file) return false;
  SoundAsset compressed = sound;
  compressed.encoding = SoundEncoding::vorbis;
  compressed.bytes = std::make_shared<const std::string>(std::move(*file));
  if (!plays_whole(compressed)) return false;
  sound = std::move(compressed);
  return true;
}

void run(Import& import) {
  ObjectReader settings(import.settings(), "the import settings of a sound", import.problems());
  const bool mono = settings.boolean("mono", false);
  std::optional<std::string> source = import.read_source();
  if (!source) return;
  const Result<Recording> recording = decode_recording(*source, mono);
  if (!recording) return import.report(recording.error());

  SoundAsset sound{.channels = recording->channels,
                   .rate_hz = recording->rate_hz,
                   .frames = recording->frames()};
  const int frames = static_cast<int>(sound.frames);
  const int loop_end = settings.integer(
      "loop_end", static_cast<int>(recording->loop_end_frame.value_or(frames)), 1, frames);
  sound.loop_end_frame = loop_end;
  sound.loop_start_frame = settings.integer(
      "loop_start", std::min(static_cast<int>(recording->loop_start_frame), loop_end - 1), 0,
      loop_end - 1);
  const bool compress = settings.boolean(
      "compress", recording->was_vorbis || frames > sound.rate_hz * compress_after_seconds);
  const float quality = settings.number("quality", 0.4F, 0, 1);
  settings.refuse_unknown_keys();
  if (!import.ok()) return;
  if (recording->was_cut_short) {
    import.report({.severity = Severity::warning,
                   .code = "sound.cut_short",
                   .message = concat({"the file ends early, after ", frames, " frames"}),
                   .remedy = "Copy or export it again."});
  }

  const bool keeps_file = recording->was_vorbis && !recording->was_cut_short &&
                          recording->channels == recording->source_channels;
  const bool stored = compress && ((keeps_file && store_vorbis(sound, std::move(source))) ||
                                   store_vorbis(sound, encode_vorbis(*recording, quality)));
  if (!stored) {
    sound.bytes = std::make_shared<const std::string>(
        reinterpret_cast<const char*>(recording->samples.data()), recording->samples.size() * 2);
  }
  import.add_output(SoundAsset::kind, write_cooked(sound));
  import.set_fact("channels", sound.channels);
  import.set_fact("rate", sound.rate_hz);
  import.set_fact("frames", frames);
}

constexpr std::array<std::string_view, 3> extensions{".wav", ".ogg", ".flac"};

}  // namespace
}  // namespace sound_import

const Importer sound_importer{.name = "sound",
                              .version = 1,
                              .extensions = sound_import::extensions,
                              .run = sound_import::run};

}  // namespace tw
