#pragma once

#include <optional>

#include <tickwork/entity/entity.hpp>

// Gameplay says what should be heard, and the player does the rest. No hash covers any of it. A
// name that the project lacks is a fault, even with no window.

namespace tw {

struct SoundOptions {
  float volume = 1;
  float pitch = 1;         ///< 2 is an octave up, and twice as fast.
  float pitch_spread = 0;  ///< 0.1 varies the pitch by up to a tenth, so that repeats do not drone.
  Name bus = "effects";    ///< "effects/weapons" is inside "effects".
  /// It comes from the first of these that is given, and follows `from` while that lives. With
  /// none, it has no place.
  Entity from;
  std::optional<Vec2> at;
  std::optional<Vec3> at_3d;
  /// Where it has faded to nothing. 0 means one and a half widths of the view, or 50 metres.
  float range = 0;
  int player = -1;  ///< If not -1, only this player's machine plays it.
  /// Waits until its tick can no longer be rolled back.
  bool when_confirmed = false;
};

void play_sound(Name sound, const SoundOptions& options = {});

/// Loops for as long as its entity has it: an engine, a waterfall. A scene's member "sound".
struct SoundSource {
  Name sound;
  float volume = 1;
  float pitch = 1;
  Name bus = "effects";
  float range = 0;
  bool positional = true;
  bool playing = true;
  TW_FIELDS(cosmetic(sound), cosmetic(volume), cosmetic(pitch), cosmetic(bus), cosmetic(range),
            cosmetic(positional), cosmetic(playing))
};

namespace builtin {
extern const Key<SoundSource> sound;
}

struct MusicOptions {
  float volume = 1;
  float fade_seconds = 1;  ///< From the music before.
  bool loops = true;
  TW_FIELDS(volume, fade_seconds, loops)
};

/// Plays on the bus "music". Naming the track that is playing only changes its volume.
void play_music(Name track, const MusicOptions& options = {});
void stop_music(float fade_seconds = 1);

struct BusMix {
  float volume = 1;
  float muffle = 0;  ///< From 0 to 1: as through a wall, or under water.
  bool paused = false;
  TW_FIELDS(volume, muffle, paused)
};

/// Applies to the buses inside it too, and "master" holds them all.
void set_bus(Name bus, const BusMix& mix);

}  // namespace tw
