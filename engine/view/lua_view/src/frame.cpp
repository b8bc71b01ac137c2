#include <tickwork/audio/soundscape.hpp>
#include <tickwork/lua/function.hpp>
#include <tickwork/lua_game/lua_game.hpp>

#include "surroundings.hpp"

namespace tw::lua {
namespace {

using PlayerNumber = std::optional<int>;

struct ViewSoundTable : SoundTable {
  ViewSoundTable() { bus = "ui"; }
  TW_FIELDS(volume, pitch, pitch_spread, bus)
};

struct CameraTable {
  std::optional<Vec2> position;
  std::optional<float> zoom;
  std::optional<float> rotation;
  TW_FIELDS(position, zoom, rotation)
};

int checked(PlayerNumber player) {
  const int number = player.value_or(0);
  if (number < 0 || number >= max_players)
    fail("lua.bad_argument", {"there is no player ", number});
  return number;
}

void move_camera(const CameraTable& wanted) {
  ViewCamera& camera = frame_to_answer().camera;
  if (!(wanted.zoom.value_or(1) > 0)) fail("lua.bad_argument", {"a camera's zoom must be above 0"});
  camera.position = wanted.position.value_or(camera.position);
  camera.zoom = wanted.zoom.value_or(camera.zoom);
  camera.rotation = wanted.rotation.value_or(camera.rotation);
}

const Function frame_functions[] = {
    {"device.held(name, player)", "Of an action, or of a control such as \"mouse:left\".",
     [](Name name, PlayerNumber player) { return this_frame().input.held(name, checked(player)); },
     Side::view},
    {"device.pressed(name, player)", "True on exactly one frame for each press.",
     [](Name name, PlayerNumber player) {
       return this_frame().input.pressed(name, checked(player));
     },
     Side::view},
    {"device.axis(name, player)", "From -1 to 1.",
     [](Name name, PlayerNumber player) { return this_frame().input.axis(name, checked(player)); },
     Side::view},
    {"device.pointer()", "In pixels of the screen.", [] { return this_frame().input.pointer(); },
     Side::view},
    {"device.wheel()", "Notches turned in this frame.", [] { return this_frame().input.wheel(); },
     Side::view},
    {"device.prompt(action, player)", "What to press for it, on the device that was used last.",
     [](Name action, PlayerNumber player) {
       return String(std::string_view(this_frame().input.prompt(action, checked(player))));
     },
     Side::view},

    {"camera.move(camera)", "From `update`: changes the camera for this frame alone.", &move_camera,
     Side::view},
    {"camera.to_screen(point)", "Where a point of the world is on the screen.",
     [](Vec2 point) { return this_frame().camera.to_screen(point); }, Side::view},
    {"camera.to_world(point)", "The point of the world under one of the screen.",
     [](Vec2 point) { return this_frame().camera.to_world(point); }, Side::view},

    {"app.request(what)", "From `update`: asks this of the player program.",
     [](PlayerRequest what) { frame_to_answer().request(what); }, Side::view},
    {"app.idle()", "From `update`: the game only waits for the player, so live play may rest.",
     [] { frame_to_answer().idle = true; }, Side::view},
    {"app.hide_cursor()", "From `update`: for this frame.",
     [] { frame_to_answer().show_cursor = false; }, Side::view},
    {"app.play_sound(sound, options)", "A sound of the view's own, such as a click.",
     [](Name sound, const ViewSoundTable& options) { this_frame().sound.play(sound, options); },
     Side::view},
    {"app.volume(bus)", "The user's own setting, from 0 to 1.",
     [](std::string_view bus) { return this_frame().sound.volume(bus); }, Side::view},
    {"app.set_volume(bus, volume)", "It is kept with the user's files.",
     [](std::string_view bus, float volume) { this_frame().sound.set_volume(bus, volume); },
     Side::view},
};

}  // namespace
}  // namespace tw::lua
