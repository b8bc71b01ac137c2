#pragma once

#include <optional>

#include <tickwork/audio/soundscape.hpp>
#include <tickwork/platform/speaker.hpp>

#include "user_files.hpp"

namespace tw::window {

/// For as long as it lasts, a soundscape is heard at the user's volumes. It keeps any change to
/// them when it ends. Having no speaker is only a warning.
class SoundOutput {
public:
  SoundOutput(Soundscape& sound, UserFiles& user_files, bool audible);
  ~SoundOutput();
  SoundOutput(const SoundOutput&) = delete;
  SoundOutput& operator=(const SoundOutput&) = delete;

private:
  Soundscape& sound_;
  UserFiles& user_files_;
  std::map<std::string, float, std::less<>> kept_volumes_;
  std::optional<Speaker> speaker_;
};

}  // namespace tw::window
