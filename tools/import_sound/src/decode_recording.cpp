#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <memory>

#include <sndfile.h>

#include <tickwork/core/text.hpp>
#include <tickwork/sound_asset/sound_asset.hpp>

#include "recording.hpp"

namespace tw::sound_import {
namespace {

/// An hour and a half at 48 kHz.
constexpr sf_count_t max_frames = sf_count_t{1} << 28U;

struct MemoryFile {
  std::string_view bytes;
  sf_count_t position = 0;

  static MemoryFile& of(void* self) { return *static_cast<MemoryFile*>(self); }
};

SF_VIRTUAL_IO memory_io() {
  return {.get_filelen = [](void* self) -> sf_count_t {
            return std::ssize(MemoryFile::of(self).bytes);
          },
          .seek = [](sf_count_t offset, int whence, void* self) -> sf_count_t {
            MemoryFile& file = MemoryFile::of(self);
            if (whence == SEEK_CUR) offset += file.position;
            if (whence == SEEK_END) offset += std::ssize(file.bytes);
            return file.position = std::clamp<sf_count_t>(offset, 0, std::ssize(file.bytes));
          },
          .read = [](void* into, sf_count_t count, void* self) -> sf_count_t {
            MemoryFile& file = MemoryFile::of(self);
            const auto copied = static_cast<sf_count_t>(
                file.bytes.copy(static_cast<char*>(into), count, file.position));
            file.position += copied;
            return copied;
          },
          .write = nullptr,
          .tell = [](void* self) { return MemoryFile::of(self).position; }};
}

auto bad_sound(std::string_view code, TextPieces message, std::string_view remedy) {
  return failure(
      {.code = std::string(code), .message = concat(message), .remedy = std::string(remedy)});
}

std::int16_t to_sample(float value) {
  return std::isnan(value) ? 0
                           : static_cast<std::int16_t>(
                                 std::lround(std::clamp(value * 32768, -32768.0F, 32767.0F)));
}

/// How much of each channel goes left and right.
std::vector<std::array<float, 2>> fold_down(int channels, bool vorbis_order) {
  if (channels == 1) return {{1, 1}};
  if (channels == 2) return {{1, 0}, {0, 1}};
  constexpr std::array<float, 2> left{0.41F, 0};
  constexpr std::array<float, 2> right{0, 0.41F};
  constexpr std::array<float, 2> middle{0.29F, 0.29F};
  constexpr std::array<float, 2> bass{0, 0};
  if (channels == 4) return {left, right, left, right};
  if (channels == 6 && vorbis_order) return {left, middle, right, {0.29F, 0}, {0, 0.29F}, bass};
  if (channels == 6) return {left, right, middle, bass, {0.29F, 0}, {0, 0.29F}};
  return std::vector(channels, std::array{1.0F / channels, 1.0F / channels});
}

void read_samples(SNDFILE* file, const SF_INFO& info, Recording& into) {
  const auto shares = fold_down(info.channels, (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG);
  constexpr sf_count_t block_frames = 4096;
  std::vector<float> block(block_frames * info.channels);
  while (into.frames() <= max_frames) {
    const sf_count_t count = sf_readf_float(file, block.data(), block_frames);
    if (count <= 0) return;
    for (const float* sample = block.data(); sample != block.data() + (count * info.channels);) {
      float left = 0;
      float right = 0;
      for (const auto& share : shares) {
        left += share[0] != 0 ? *sample * share[0] : 0;
        right += share[1] != 0 ? *sample * share[1] : 0;
        ++sample;
      }
      into.samples.push_back(to_sample(into.channels == 1 ? (left + right) / 2 : left));
      if (into.channels == 2) into.samples.push_back(to_sample(right));
    }
  }
}

/// libsndfile reads what is there of a file that ends early, and says so only in its log.
bool log_says_cut_short(SNDFILE* file) {
  std::array<char, 8192> log{};
  sf_command(file, SFC_GET_LOG_INFO, log.data(), log.size() - 1);
  const std::string_view text = log.data();
  const std::size_t data = text.find("\ndata : ");
  const std::string_view line =
      data == std::string_view::npos ? "" : text.substr(data, text.find('\n', data + 1) - data);
  return line.find("should be") != std::string_view::npos;
}

}  // namespace

Result<Recording> decode_recording(std::string_view bytes, bool to_mono) {
  constexpr std::string_view export_again = "Export it again, as WAV or Ogg Vorbis.";
  MemoryFile memory{bytes};
  SF_VIRTUAL_IO io = memory_io();
  SF_INFO info{};
  const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file(
      sf_open_virtual(&io, SFM_READ, &info, &memory), sf_close);
  if (file == nullptr) {
    return bad_sound("sound.unreadable",
                     {"this is not a sound that can be read: ", sf_strerror(nullptr)},
                     export_again);
  }
  if (info.samplerate > max_sound_rate_hz) {
    return bad_sound("sound.too_large",
                     {"its rate is ", info.samplerate, " Hz, of ", max_sound_rate_hz, " allowed"},
                     "Resample it to 48000 Hz.");
  }
  const bool length_known = info.frames != SF_COUNT_MAX;
  Recording recording{.channels = to_mono || info.channels == 1 ? 1 : 2,
                      .rate_hz = info.samplerate,
                      .source_channels = info.channels,
                      .was_vorbis = (info.format & SF_FORMAT_SUBMASK) == SF_FORMAT_VORBIS};
  if (!length_known || info.frames <= max_frames) read_samples(file.get(), info, recording);
  if ((length_known ? info.frames : recording.frames()) > max_frames) {
    return bad_sound("sound.too_large", {"it has more than ", max_frames, " frames"},
                     "Split it into shorter sounds.");
  }
  if (recording.samples.empty()) {
    return bad_sound("sound.empty", {"the sound has no samples"}, export_again);
  }
  recording.was_cut_short = recording.frames() < info.frames || log_says_cut_short(file.get());
  SF_INSTRUMENT instrument{};
  if (sf_command(file.get(), SFC_GET_INSTRUMENT, &instrument, sizeof instrument) == SF_TRUE &&
      instrument.loop_count > 0 && instrument.loops[0].start < instrument.loops[0].end &&
      instrument.loops[0].end <= recording.frames()) {
    recording.loop_start_frame = instrument.loops[0].start;
    recording.loop_end_frame = instrument.loops[0].end;
  }
  return recording;
}

}  // namespace tw::sound_import
