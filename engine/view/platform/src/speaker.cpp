#include <algorithm>
#include <array>

#include <SDL3/SDL.h>

#include <tickwork/core/text.hpp>
#include <tickwork/platform/speaker.hpp>

namespace tw {
namespace {

void SDLCALL feed_speaker(void* source, SDL_AudioStream* stream, int wanted_bytes,
                          int /*total_bytes*/) {
  constexpr int frame_bytes = 2 * sizeof(float);
  std::array<float, 1024> block{};
  for (int frames = (wanted_bytes + frame_bytes - 1) / frame_bytes; frames > 0;) {
    const int count = std::min<int>(frames, block.size() / 2);
    (*static_cast<Speaker::Source*>(source))(std::span(block).first(count * 2));
    SDL_PutAudioStreamData(stream, block.data(), count * frame_bytes);
    frames -= count;
  }
}

Diagnostic no_speaker() {
  return {.code = "sound.no_device",
          .message = concat({"there will be no sound: ", SDL_GetError()}),
          .remedy = "Check the system's sound output. --mute leaves it alone."};
}

}  // namespace

void Speaker::Close::operator()(void* stream) const {
  SDL_DestroyAudioStream(static_cast<SDL_AudioStream*>(stream));
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

Result<Speaker> Speaker::open(int rate_hz, Source source) {
  if (!SDL_InitSubSystem(SDL_INIT_AUDIO)) return failure(no_speaker());
  Speaker speaker;
  speaker.source_ = std::make_unique<Source>(std::move(source));
  const SDL_AudioSpec format{.format = SDL_AUDIO_F32, .channels = 2, .freq = rate_hz};
  SDL_AudioStream* stream = SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &format,
                                                      feed_speaker, speaker.source_.get());
  if (stream == nullptr) {
    Diagnostic problem = no_speaker();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return failure(std::move(problem));
  }
  speaker.stream_.reset(stream);
  SDL_ResumeAudioStreamDevice(stream);
  return speaker;
}

}  // namespace tw
