#pragma once

#include <functional>

#include <tickwork/platform/window.hpp>

#include "subject.hpp"

namespace tw::preview {

using Compose = std::function<const Drawing&(IVec2 size, const Viewpoint& viewpoint)>;

/// Dragging and the wheel move the viewpoint, Home puts it back, and Escape closes the window.
[[nodiscard]] Result<> run_window(const WindowOptions& options, const Compose& compose,
                                  const std::function<bool()>& keep_going);

}  // namespace tw::preview
