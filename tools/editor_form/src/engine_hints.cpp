#include "engine_hints.hpp"

#include <algorithm>

#include <tickwork/core/text.hpp>

namespace tw::editor {
namespace {

constexpr std::string_view engine_angles[] = {
    "light.inner_angle",      "light.outer_angle",      "camera_3d.field_of_view",
    "character_2d.max_slope", "character_3d.max_slope", "environment.sky.rotation"};

struct RunningState {
  std::string_view member;  ///< The start of its name, so "body_" covers 2D and 3D.
  std::string_view fields;  ///< With a space on each side of each.
};

constexpr RunningState running_states[] = {
    {"sprite", " age_ticks "},
    {"body_", " force torque asleep "},
    {"character_",
     " on_ground on_wall on_ceiling ground ground_normal ground_velocity wall_normal air_ticks "
     "jumped drop_ticks "},
    {"joint_", " position rest "},
    {"animator", " progress finished last_step fading fade_ticks faded_ticks "},
    {"sensor", " sensed "},
    {"tile_map", " changes revision "}};

struct ShapeField {
  std::string_view field;
  std::string_view kinds;  ///< Those that use it, with a space on each side of each.
};

constexpr ShapeField shape_fields[] = {{"size", " box "},
                                       {"radius", " circle sphere capsule cylinder "},
                                       {"height", " capsule cylinder "},
                                       {"points", " convex chain "},
                                       {"model", " box convex mesh "}};

constexpr std::string_view required_assets[] = {"sprite.sheet", "model.asset", "sound.sound",
                                                "tile_map.map", "particles.style"};

bool is_in_shape(std::string_view path) {
  return path.starts_with("body_2d.shapes[") || path.starts_with("body_3d.shapes[");
}

}  // namespace

bool is_engine_angle(std::string_view path) {
  return std::ranges::count(engine_angles, path) > 0 ||
         (is_in_shape(path) && path.ends_with("].rotation"));
}

bool is_unused_by_shape(std::string_view record_path, std::string_view kind,
                        std::string_view field) {
  const auto* found = std::ranges::find(shape_fields, field, &ShapeField::field);
  return is_in_shape(record_path) && found != std::end(shape_fields) &&
         found->kinds.find(concat({" ", kind, " "})) == std::string_view::npos;
}

bool is_layer_mask(std::string_view path) {
  const std::string_view member = path.substr(0, path.rfind('.'));
  const bool has_layers = member == "footprint" || member == "sensor" ||
                          member.starts_with("body_") || member.starts_with("character_");
  return has_layers && (path.ends_with(".layers") || path.ends_with(".collides_with"));
}

bool is_required_asset(std::string_view path) {
  return std::ranges::count(required_assets, path) > 0;
}

bool is_running_state(std::string_view record_path, std::string_view field) {
  return std::ranges::any_of(running_states, [&](const RunningState& state) {
    return record_path.starts_with(state.member) &&
           state.fields.find(concat({" ", field, " "})) != std::string_view::npos;
  });
}

std::vector<std::string> usual_mask_flags() {
  return {"pausable",    "persistent",  "disabled",      "temporary", "critical",
          "player",      "enemy",       "npc",           "camera",    "ui",
          "interactive", "collectible", "environmental", "audio",     "visual_effects",
          "game_logic",  "game_menu",   "debugging"};
}

}  // namespace tw::editor
