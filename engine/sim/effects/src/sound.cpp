#include <tickwork/content/content.hpp>
#include <tickwork/effects/effect.hpp>
#include <tickwork/effects/sound_state.hpp>
#include <tickwork/entity/scene_member.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/sound_asset/sound_asset.hpp>
#include <tickwork/state/current_world.hpp>

namespace tw {
namespace {

Result<> check_sound(Name sound, float volume, float pitch) {
  const Content& content = viewed_world().content();
  const bool known = content.find<SoundAsset>(sound) != nullptr;
  const bool in_range = volume >= 0 && volume <= 16 && pitch > 0 && pitch <= 16;
  if (known && in_range) return {};
  const AllowHeap for_the_message;
  if (!known) {
    return failure({.code = "sound.unknown",
                    .message = concat({"the game has no sound '", sound, "'"}),
                    .remedy = content.suggest(SoundAsset::kind, sound.text())});
  }
  return failure({.code = "sound.bad_number",
                  .message = concat({"'", sound, "' has volume ", volume, " and pitch ", pitch}),
                  .remedy = "Keep both at most 16, the volume from 0, and the pitch above 0."});
}

void require_sound(Name sound, float volume, float pitch) {
  const Result<> checked = check_sound(sound, volume, pitch);
  if (!checked) fail(checked.error().code, {checked.error().message}, {checked.error().remedy});
}

/// From -1 to 1. It is not from `tw::random`, whose streams are hashed.
float variation(Name sound, Entity source) {
  const std::uint64_t bits = hash_combine(
      hash_combine(sound.id(), static_cast<std::uint64_t>(current_tick())), source.raw());
  return (static_cast<float>(bits >> 48U) / 32768) - 1;
}

}  // namespace

const Key<SoundSource> builtin::sound{detail::Builtin{}, "tw:sound"};

namespace {

const detail::SceneMember sound_member(builtin::sound, [](Entity entity) {
  const SoundSource& source = entity.read(builtin::sound);
  return check_sound(source.sound, source.volume, source.pitch);
});

}  // namespace

Effect sound_effect(Name sound, const SoundOptions& options) {
  const float spread = clamp(options.pitch_spread, 0.0F, 0.9F);
  require_sound(sound, options.volume, options.pitch);
  Effect effect{.kind = "sound",
                .name = sound,
                .strength = options.volume,
                .rate = options.pitch * (1 + (spread * variation(sound, options.from))),
                .range = options.range,
                .group = options.bus,
                .player = options.player,
                .when_confirmed = options.when_confirmed};
  if (options.from) {
    place_at(effect, options.from);
  } else if (options.at) {
    effect.place = EffectPlace::in_2d;
    effect.position = {options.at->x, options.at->y, 0};
  } else if (options.at_3d) {
    effect.place = EffectPlace::in_3d;
    effect.position = *options.at_3d;
  }
  return effect;
}

void play_sound(Name sound, const SoundOptions& options) {
  emit_effect(sound_effect(sound, options));
}

void play_music(Name track, const MusicOptions& options) {
  require_sound(track, options.volume, 1);
  auto& state = shared<SoundState>();
  state.music = track;
  state.music_options = options;
}

void stop_music(float fade_seconds) {
  auto& state = shared<SoundState>();
  state.music = {};
  state.music_options.fade_seconds = fade_seconds;
}

void set_bus(Name bus, const BusMix& mix) { shared<SoundState>().buses[bus] = mix; }

}  // namespace tw
