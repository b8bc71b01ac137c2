#include <tickwork/lua/function.hpp>
#include <tickwork/lua_game/lua_game.hpp>
#include <tickwork/particles/particles.hpp>

namespace tw::lua {
namespace {

struct BurstTable {
  Entity from;
  std::optional<Vec2> at;
  Vec2 direction;
  Color color;
  float scale = 1;
  float amount = 1;
  int player = -1;
  bool when_confirmed = false;
  TW_FIELDS(from, at, direction, color, scale, amount, player, when_confirmed)
};

const Function effect_functions[] = {
    {"sound.play(sound, options)", "Plays it once. A rollback neither repeats nor loses it.",
     [](Name sound, const SoundTable& options) { play_sound(sound, options); }, Side::game},
    {"sound.play_music(track, options)", "Fades to this track, unless it is the one that plays.",
     [](Name track, const MusicOptions& options) { play_music(track, options); }, Side::game},
    {"sound.stop_music(fade_seconds)", "Fades the music out, by default over a second.",
     [](std::optional<float> seconds) { stop_music(seconds.value_or(1)); }, Side::game},
    {"sound.set_bus(bus, mix)", "Sets the volume and muffling of all that is on the bus.",
     [](Name bus, const BusMix& mix) { set_bus(bus, mix); }, Side::game},

    {"particles.burst(style, options)",
     "Fires a .particles.json once, from an entity or at a point.",
     [](Name style, const BurstTable& options) {
       burst(style, {.from = options.from,
                     .at = options.at,
                     .direction = {options.direction.x, options.direction.y, 0},
                     .color = options.color,
                     .scale = options.scale,
                     .amount = options.amount,
                     .player = options.player,
                     .when_confirmed = options.when_confirmed});
     },
     Side::game},
    {"Entity:emit_particles(style)", "Starts a stream, which `entity.particles` then controls.",
     [](Entity entity, Name style) { emit_particles(entity, style); }, Side::game},
};

}  // namespace
}  // namespace tw::lua
