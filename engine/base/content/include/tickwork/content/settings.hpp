#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <tickwork/core/diagnostic.hpp>
#include <tickwork/hash/name.hpp>
#include <tickwork/math/color.hpp>
#include <tickwork/math/vec.hpp>

namespace tw {

/// As much as a tick's input can carry.
inline constexpr int max_project_players = 8;
inline constexpr int max_button_actions = 32;
inline constexpr int max_axis_actions = 8;

/// A control on a device, as typed: "key:w", "-key:a", "pad:left_x", "key:up@2". The view reads and
/// checks the text; gameplay never does.
struct BindingText {
  std::string text;
  Place place;
};

enum class ActionKind : std::uint8_t { button, axis };

/// Something a player can do, whichever device does it.
struct Action {
  Name name;
  ActionKind kind = ActionKind::button;
  /// Its bit or axis in a tick's input. Buttons and axes each count from 0, in the project's order.
  int index = 0;
  std::vector<BindingText> bindings;
  /// How often random input uses it, from 0 (never) to 1. Low for "pause", 0 for "quit".
  float random_weight = 1;
};

/// An entity key that a designer declared in project.json.
struct DeclaredKey {
  Name name;
  /// One of `declared_key_types`.
  std::string type;
  std::string description;
  Place place;
};

inline constexpr std::string_view declared_key_types[] = {
    "bool", "int", "float", "name", "vec2", "vec3", "ivec2", "rect", "color", "entity"};

enum class NetMode : std::uint8_t { rollback, lockstep };
/// How a peer gets into a match that has begun. `automatic` is by replay, and by save in a long
/// one.
enum class LateJoin : std::uint8_t { automatic, replay, save, off };

inline constexpr int max_input_delay_ticks = 60;
inline constexpr int max_rollback_ticks = 60;
inline constexpr int max_match_spectators = 32;

/// How the game is played over a network. No result of a tick depends on these.
struct NetworkSettings {
  NetMode mode = NetMode::rollback;
  /// Below 0 leaves it to the engine: 2 for rollback, and what the links need for lock-step.
  int input_delay_ticks = -1;
  int rollback_ticks = 24;  ///< How far prediction may run past the last confirmed tick.
  LateJoin late_join = LateJoin::automatic;
  int max_spectators = 8;
  int timeout_seconds = 10;
  bool relay = false;  ///< Everything goes through the host.
};

/// What project.json says, apart from actions and keys.
struct Settings {
  std::string name = "Untitled";
  int tick_rate = 60;  ///< Ticks a second.
  Name start_scene;
  Place start_scene_place;
  int world_memory_mb = 64;
  int players = 1;      ///< How many are present when `--players` does not say.
  int max_players = 1;  ///< How many may join.

  IVec2 view_size{640, 360};  ///< In logical pixels, which the window scales.
  bool pixel_art = true;      ///< Draw sprites unsmoothed.
  Color background = Color::rgb(0x101018);

  std::vector<BindingText> rewind_bindings;  ///< Held to run time backwards. Empty for no rewind.
  int rewind_seconds = 60;

  NetworkSettings network;
};

}  // namespace tw
