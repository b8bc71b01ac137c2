#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/audio/listener.hpp>
#include <tickwork/audio/mixer.hpp>
#include <tickwork/effect_tracker/effect_tracker.hpp>
#include <tickwork/effects/sound.hpp>

namespace tw {

/// What time is doing, as far as it can be heard.
struct SoundTime {
  bool paused = false;     ///< Holds what gameplay started, apart from the music.
  bool rewinding = false;  ///< Slows and muffles all.
};

/// Keeps a mixer's voices in step with a world: its sounds, its entities' loops and its music.
class Soundscape {
public:
  /// For a view's own sounds, such as a menu's. It starts with the next `update`.
  void play(Name sound, const SoundOptions& options = {.bus = "ui"});

  /// The user's own setting for a bus, from 0 to 1. It multiplies what gameplay sets.
  void set_volume(std::string_view bus, float volume);
  [[nodiscard]] float volume(std::string_view bus) const;
  [[nodiscard]] const std::map<std::string, float, std::less<>>& volumes() const {
    return volumes_;
  }

  /// Once a frame, with the world current for reading.
  void update(const World& world, const EffectChanges& effects, const Listener& listener,
              SoundTime time = {});

  [[nodiscard]] Mixer& mixer() { return mixer_; }

private:
  enum class Role : std::uint8_t { once, of_view, loop, music };

  struct Heard {
    Role role = Role::once;
    std::uint64_t effect_id = 0;
    Effect sound;
    VoiceId voice{};
    bool wanted = true;
  };

  struct Moment {
    const World& world;
    const Listener& listener;
    SoundTime time;
  };

  void start(const Moment& moment, Heard heard, const VoiceOptions& options = {});
  void follow_loops(const Moment& moment);
  void follow_music(const Moment& moment);
  [[nodiscard]] VoiceMix mix_for(const Moment& moment, const Heard& heard) const;
  [[nodiscard]] const SoundAsset& ready_to_play(const SoundAsset& sound);

  Mixer mixer_;
  std::vector<Heard> heard_;
  std::vector<Effect> asked_by_view_;
  Name music_;
  std::map<std::string, float, std::less<>> volumes_;
  /// By their compressed bytes, which the key keeps alive.
  std::map<std::shared_ptr<const std::string>, SoundAsset> decoded_;
  std::size_t decoded_bytes_ = 0;
};

}  // namespace tw
