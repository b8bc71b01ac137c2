#include <tickwork/content/content.hpp>
#include <tickwork/entity/scene.hpp>
#include <tickwork/input/tick_input.hpp>
#include <tickwork/state/controls.hpp>
#include <tickwork/state/distribution_pool.hpp>
#include <tickwork/state/world.hpp>

#include "functions.hpp"
#include "values.hpp"

namespace tw::lua {
namespace {

Controls controls_of(int player) {
  if (player < 0 || player >= max_players) {
    fail("lua.wrong_type", {"there is no player ", player},
         {"They count from 0 to ", max_players - 1, "."});
  }
  return controls(player);
}

int draw_number(lua_State* state) {
  lua_settop(state, 3);
  const auto stream = argument<Name>(state, 1);
  if (lua_isnil(state, 2) && lua_isnil(state, 3)) return give(state, random(stream).unit());
  if (!(argument<double>(state, 2) <= argument<double>(state, 3))) {
    fail_wrong_type(state, 3, {"high"}, "at least `low`");
  }
  if (lua_isinteger(state, 2) == 0 || lua_isinteger(state, 3) == 0) {
    const auto low = argument<float>(state, 2);
    return give(state, random(stream).between(low, argument<float>(state, 3)));
  }
  const int low = argument<int>(state, 2);
  return give(state, random(stream).between(low, argument<int>(state, 3)));
}

int read_data(lua_State* state) {
  const auto name = argument<Name>(state, 1);
  const Content& content = viewed_world().content();
  const Json* data = content.data(name);
  if (data == nullptr) {
    fail("lua.unknown_data", {"the project has no data file '", name, "'"},
         {content.suggest(AssetKind::data, name.text())});
  }
  push_json(state, *data);
  return 1;
}

int add_to_trace(lua_State* state) {
  luaL_checkany(state, 1);
  luaL_tolstring(state, 1, nullptr);
  trace({text_at(state, -1)});
  return 0;
}

int copy_value(lua_State* state) {
  lua_settop(state, 1);
  push_plain(state, 1);
  return 1;
}

const Function world_functions[] = {
    {"tick()", "The number of the tick that is running, or that ran last.",
     [] { return current_tick(); }},
    {"tick_seconds()", "The length of a tick.", [] { return tick_seconds(); }},
    {"to_ticks(seconds)", "The nearest whole number, and at least one for any time above zero.",
     [](float seconds) { return to_ticks(seconds); }},
    {"change_scene(scene)", "At the end of this tick.", [](Name scene) { change_scene(scene); },
     Side::game},
    {"current_scene()", "Its name.", [] { return current_scene(); }},
    {"random(stream: string, low?: number, high?: number) -> number",
     "From 0 up to 1, or from `low` to `high`: a whole number if both are.",
     binding::Raw{&draw_number}, Side::game},
    {"data(name: string) -> any", "A copy of one of the project's data files.",
     binding::Raw{&read_data}},
    {"trace(note: any)", "Adds a note to the trace, if there is one.", binding::Raw{&add_to_trace}},
    {"copy(value: any) -> any", "A deep copy, in which each reference has become plain tables.",
     binding::Raw{&copy_value}},
    {"DistributionPool:draw()", "The next outcome of the cycle.",
     [](DistributionPool& pool) { return pool.draw(); }, Side::game},
    {"DistributionPool:peek()", "What `draw` would give.",
     [](const DistributionPool& pool) { return pool.peek(); }},

    {"input.present(player)", "Players count from 0.",
     [](int player) { return controls_of(player).present(); }},
    {"input.held(player, button)", "By its name in project.json.",
     [](int player, Name button) { return controls_of(player).held(button); }},
    {"input.pressed(player, button)", "True on exactly one tick for each press.",
     [](int player, Name button) { return controls_of(player).pressed(button); }},
    {"input.released(player, button)", "True on exactly one tick for each release.",
     [](int player, Name button) { return controls_of(player).released(button); }},
    {"input.any_pressed(player)", "Of all the buttons.",
     [](int player) { return controls_of(player).any_pressed(); }},
    {"input.axis(player, axis)", "From -1 to 1.",
     [](int player, Name axis) { return controls_of(player).axis(axis); }},
    {"input.stick(player, x_axis, y_axis)", "Two axes as a vector no longer than 1.",
     [](int player, Name x, Name y) { return controls_of(player).stick(x, y); }},
    {"input.pointer(player)", "In pixels of the logical view.",
     [](int player) { return controls_of(player).pointer(); }},
    {"input.motion(player)", "All mouse motion since the last tick.",
     [](int player) { return controls_of(player).motion(); }},
};

}  // namespace

void link_world_functions() {}

}  // namespace tw::lua
