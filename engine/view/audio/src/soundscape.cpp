#include <algorithm>

#include <tickwork/audio/sound_stream.hpp>
#include <tickwork/audio/soundscape.hpp>
#include <tickwork/content/content.hpp>
#include <tickwork/effects/sound_state.hpp>
#include <tickwork/entity/query.hpp>
#include <tickwork/state/world.hpp>

namespace tw {
namespace {

constexpr float quick_fade_seconds = 0.04F;
/// Longer sounds are decoded as they play.
constexpr int max_cached_seconds = 4;
constexpr std::size_t max_cached_bytes = std::size_t{32} << 20U;

/// "effects/weapons", then "effects", then "master".
template <class Visit>
void for_each_enclosing(std::string_view bus, Visit visit) {
  while (!bus.empty() && bus != "master") {
    visit(bus);
    const std::size_t slash = bus.rfind('/');
    bus = bus.substr(0, slash == std::string_view::npos ? 0 : slash);
  }
  visit("master");
}

bool is_too_late(const World& world, const Effect& sound) {
  return !sound.when_confirmed && world.tick() - sound.tick > world.ticks_per_second() / 2;
}

}  // namespace

void Soundscape::play(Name sound, const SoundOptions& options) {
  asked_by_view_.push_back(sound_effect(sound, options));
}

void Soundscape::set_volume(std::string_view bus, float volume) {
  volumes_[std::string(bus)] = volume > 0 ? min(volume, 1.0F) : 0;
}

float Soundscape::volume(std::string_view bus) const {
  const auto found = volumes_.find(bus);
  return found != volumes_.end() ? found->second : 1;
}

VoiceMix Soundscape::mix_for(const Moment& moment, const Heard& heard) const {
  const Effect& sound = heard.sound;
  const bool of_game = heard.role == Role::once || heard.role == Role::loop;
  VoiceMix mix{.pitch = sound.rate, .paused = of_game && moment.time.paused};
  float gain = sound.strength;
  const auto* state = moment.world.find_part<SoundState>();
  for_each_enclosing(sound.group.text(), [&](std::string_view bus) {
    gain *= volume(bus);
    if (state == nullptr) return;
    for (const auto& [name, set] : state->buses) {
      if (name.text() != bus) continue;
      gain *= set.volume;
      mix.muffle = max(mix.muffle, set.muffle);
      mix.paused = mix.paused || set.paused;
    }
  });
  if (moment.time.rewinding && heard.role != Role::of_view) {
    mix.pitch *= 0.7F;
    mix.muffle = max(mix.muffle, 0.7F);
  }
  const StereoGain place = heard_by(moment.listener, sound.place, sound.position, sound.range);
  mix.left = gain * place.left;
  mix.right = gain * place.right;
  return mix;
}

const SoundAsset& Soundscape::ready_to_play(const SoundAsset& sound) {
  if (sound.encoding == SoundEncoding::pcm16 || sound.frames > sound.rate_hz * max_cached_seconds) {
    return sound;  // NOLINT(bugprone-return-const-ref-from-parameter): the content owns it.
  }
  if (const auto found = decoded_.find(sound.bytes); found != decoded_.end()) return found->second;
  if (decoded_bytes_ > max_cached_bytes) {
    decoded_.clear();
    decoded_bytes_ = 0;
  }
  const SoundAsset& plain = decoded_[sound.bytes] = decompress(sound);
  decoded_bytes_ += plain.bytes->size();
  return plain;
}

void Soundscape::start(const Moment& moment, Heard heard, const VoiceOptions& options) {
  const auto* sound = moment.world.content().find<SoundAsset>(heard.sound.name);
  const VoiceMix mix = mix_for(moment, heard);
  const bool out_of_earshot = heard.role != Role::music && mix.left + mix.right <= 0;
  if (sound == nullptr || out_of_earshot) return;
  heard.voice = mixer_.start(ready_to_play(*sound), mix, options);
  if (heard.voice != VoiceId{}) heard_.push_back(heard);
}

void Soundscape::follow_loops(const Moment& moment) {
  for (Heard& heard : heard_) heard.wanted = heard.wanted && heard.role != Role::loop;
  query(builtin::sound).read([&](Entity entity, const SoundSource& source) {
    if (!source.playing) return;
    Heard now{.role = Role::loop,
              .sound = sound_effect(source.sound, {.volume = source.volume,
                                                   .pitch = source.pitch,
                                                   .bus = source.bus,
                                                   .from = entity,
                                                   .range = source.range})};
    if (!source.positional) now.sound.place = EffectPlace::nowhere;
    const auto known = std::ranges::find_if(heard_, [&](const Heard& heard) {
      return heard.role == Role::loop && heard.sound.source == entity &&
             heard.sound.name == source.sound;
    });
    if (known == heard_.end()) {
      start(moment, now, {.loops = true, .fade_in_seconds = quick_fade_seconds});
      return;
    }
    known->sound = now.sound;
    // One that cannot be heard gives up its voice.
    const VoiceMix mix = mix_for(moment, now);
    known->wanted = mix.left + mix.right > 0;
  });
}

void Soundscape::follow_music(const Moment& moment) {
  const auto* state = moment.world.find_part<SoundState>();
  const Name track = state != nullptr ? state->music : Name();
  const MusicOptions options = state != nullptr ? state->music_options : MusicOptions();
  const bool changed = track != std::exchange(music_, track);
  const bool was_playing = std::ranges::count(heard_, Role::music, &Heard::role) > 0;
  std::erase_if(heard_, [&](Heard& heard) {
    if (heard.role != Role::music) return false;
    heard.sound.strength = options.volume;
    if (changed) mixer_.stop(heard.voice, options.fade_seconds);
    return changed;
  });
  if (!changed || track.empty()) return;
  start(
      moment,
      {.role = Role::music, .sound = {.name = track, .strength = options.volume, .group = "music"}},
      {.loops = options.loops, .fade_in_seconds = was_playing ? options.fade_seconds : 0});
}

void Soundscape::update(const World& world, const EffectChanges& effects, const Listener& listener,
                        SoundTime time) {
  const Moment moment{world, listener, time};
  for (Heard& heard : heard_) {
    if (std::ranges::count(effects.stopped, heard.effect_id) > 0) heard.wanted = false;
  }
  for (const auto& [id, effect] : effects.started) {
    if (effect.kind != Name("sound") || is_too_late(world, effect)) continue;
    start(moment, {.effect_id = id, .sound = effect});
  }
  for (const Effect& sound : std::exchange(asked_by_view_, {})) {
    start(moment, {.role = Role::of_view, .sound = sound});
  }
  follow_loops(moment);
  follow_music(moment);
  std::erase_if(heard_, [&](Heard& heard) {
    if (!heard.wanted) {
      mixer_.stop(heard.voice, quick_fade_seconds);
      return true;
    }
    if (heard.role != Role::loop && heard.sound.source) place_at(heard.sound, heard.sound.source);
    return !mixer_.adjust(heard.voice, mix_for(moment, heard));
  });
}

}  // namespace tw
