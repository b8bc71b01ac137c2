#pragma once

#include <tickwork/game_view/game_view.hpp>
#include <tickwork/ui_binding/expression.hpp>

namespace tw {

/// Follows a path that starts at one of `own`, at a model's root, or at a name of the engine's.
[[nodiscard]] Result<Json> frame_value(const ViewFrame& frame, const Json& own,
                                       std::span<const ui::PathStep> path);

}  // namespace tw
