#pragma once

#include <tickwork/effects/effect.hpp>
#include <tickwork/effects/sound.hpp>
#include <tickwork/state/map.hpp>

namespace tw {

/// What `play_music` and `set_bus` last said, for the view: `world.find_part<SoundState>()`.
struct SoundState {
  static constexpr std::string_view tw_name = "sound";
  static constexpr bool tw_cosmetic = true;

  Name music;
  MusicOptions music_options;
  Map<Name, BusMix> buses;
  TW_FIELDS(cosmetic(music), cosmetic(music_options), cosmetic(buses))
};

/// What `play_sound` would emit, after the same checks. It only reads the current world.
[[nodiscard]] Effect sound_effect(Name sound, const SoundOptions& options);

}  // namespace tw
