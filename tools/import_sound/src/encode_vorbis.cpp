#include <algorithm>

#include <vorbis/vorbisenc.h>

#include "recording.hpp"

namespace tw::sound_import {
namespace {

/// libsndfile would do this too, but gives each stream a random serial number.
class VorbisEncoder {
public:
  explicit VorbisEncoder(vorbis_info& info) {
    vorbis_analysis_init(&analysis_, &info);
    vorbis_block_init(&analysis_, &block_);
    ogg_stream_init(&stream_, 1);
    vorbis_comment comment{};
    vorbis_comment_init(&comment);
    ogg_packet headers[3]{};
    vorbis_analysis_headerout(&analysis_, &comment, &headers[0], &headers[1], &headers[2]);
    for (ogg_packet& header : headers) ogg_stream_packetin(&stream_, &header);
    take_pages(ogg_stream_flush);
    vorbis_comment_clear(&comment);
  }
  ~VorbisEncoder() {
    ogg_stream_clear(&stream_);
    vorbis_block_clear(&block_);
    vorbis_dsp_clear(&analysis_);
  }
  VorbisEncoder(const VorbisEncoder&) = delete;
  VorbisEncoder& operator=(const VorbisEncoder&) = delete;

  /// No frames end the stream.
  void add(const std::int16_t* samples, int frames, int channels) {
    float** planes = vorbis_analysis_buffer(&analysis_, frames);
    for (int at = 0; at < frames * channels; ++at) {
      planes[at % channels][at / channels] = samples[at] / 32768.0F;
    }
    vorbis_analysis_wrote(&analysis_, frames);
    while (vorbis_analysis_blockout(&analysis_, &block_) == 1) {
      vorbis_analysis(&block_, nullptr);
      vorbis_bitrate_addblock(&block_);
      for (ogg_packet packet{}; vorbis_bitrate_flushpacket(&analysis_, &packet) == 1;) {
        ogg_stream_packetin(&stream_, &packet);
      }
    }
    take_pages(frames > 0 ? ogg_stream_pageout : ogg_stream_flush);
  }

  std::string file;

private:
  void take_pages(int (*next_page)(ogg_stream_state*, ogg_page*)) {
    for (ogg_page page{}; next_page(&stream_, &page) != 0;) {
      file.append(reinterpret_cast<const char*>(page.header), page.header_len);
      file.append(reinterpret_cast<const char*>(page.body), page.body_len);
    }
  }

  vorbis_dsp_state analysis_{};
  vorbis_block block_{};
  ogg_stream_state stream_{};
};

}  // namespace

std::optional<std::string> encode_vorbis(const Recording& recording, float quality) {
  vorbis_info info{};
  vorbis_info_init(&info);
  std::optional<std::string> file;
  if (vorbis_encode_init_vbr(&info, recording.channels, recording.rate_hz, quality) == 0) {
    VorbisEncoder encoder(info);
    constexpr std::int64_t block_frames = 4096;
    for (std::int64_t at = 0; at < recording.frames(); at += block_frames) {
      encoder.add(&recording.samples[at * recording.channels],
                  static_cast<int>(std::min(block_frames, recording.frames() - at)),
                  recording.channels);
    }
    encoder.add(nullptr, 0, recording.channels);
    file = std::move(encoder.file);
  }
  vorbis_info_clear(&info);
  return file;
}

}  // namespace tw::sound_import
