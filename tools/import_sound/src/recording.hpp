#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/result.hpp>

namespace tw::sound_import {

/// A source file, decoded, with no more than two channels.
struct Recording {
  int channels = 1;
  int rate_hz = 0;
  std::vector<std::int16_t> samples;
  int source_channels = 1;
  bool was_vorbis = false;
  bool was_cut_short = false;
  std::int64_t loop_start_frame = 0;
  std::optional<std::int64_t> loop_end_frame;

  [[nodiscard]] std::int64_t frames() const { return std::ssize(samples) / channels; }
};

[[nodiscard]] Result<Recording> decode_recording(std::string_view bytes, bool to_mono);

/// An Ogg Vorbis file. Nothing, if Vorbis has no mode for the rate.
[[nodiscard]] std::optional<std::string> encode_vorbis(const Recording& recording, float quality);

}  // namespace tw::sound_import
