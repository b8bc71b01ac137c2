#include "sound_output.hpp"

#include "warn.hpp"

namespace tw::window {

SoundOutput::SoundOutput(Soundscape& sound, UserFiles& user_files, bool audible)
    : sound_(sound), user_files_(user_files) {
  for (const Diagnostic& warning : user_files.read_volumes(sound)) warn(warning);
  kept_volumes_ = sound.volumes();
  if (!audible) return;
  Result<Speaker> speaker = Speaker::open(
      mixer_rate_hz, [&mixer = sound.mixer()](std::span<float> samples) { mixer.render(samples); });
  if (speaker) {
    speaker_.emplace(std::move(*speaker));
  } else {
    warn(speaker.error());
  }
}

SoundOutput::~SoundOutput() {
  if (sound_.volumes() == kept_volumes_) return;
  if (const Result<> written = user_files_.write_volumes(sound_); !written) warn(written.error());
}

}  // namespace tw::window
