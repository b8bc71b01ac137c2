#pragma once

#include <string>
#include <string_view>
#include <vector>

// What the schema does not say about the engine's own scene members.

namespace tw::editor {

[[nodiscard]] bool is_engine_angle(std::string_view path);
/// Whether the engine works this field out as the game runs, so that a scene has no use for it.
[[nodiscard]] bool is_running_state(std::string_view record_path, std::string_view field);
/// Those that make sense in a scene.
[[nodiscard]] std::vector<std::string> usual_mask_flags();

/// Whether a collider's shape of this kind has no use for the field.
[[nodiscard]] bool is_unused_by_shape(std::string_view record_path, std::string_view kind,
                                      std::string_view field);
[[nodiscard]] bool is_layer_mask(std::string_view path);
[[nodiscard]] bool is_required_asset(std::string_view path);

}  // namespace tw::editor
