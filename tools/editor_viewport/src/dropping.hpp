#pragma once

#include <tickwork/ui/event.hpp>

#include "editing_bench.hpp"

namespace tw::editor::viewport {

[[nodiscard]] bool can_drop(const EditingBench& bench, const ui::DragData& data);
/// Makes an entity under the pixel, for an asset or for each file, which is imported first. The
/// view turns to the space that the entity is in.
void drop_at(EditingBench& bench, const ui::DragData& data, Vec2 pixel);

}  // namespace tw::editor::viewport
