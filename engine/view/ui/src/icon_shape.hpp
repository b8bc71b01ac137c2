#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <tickwork/canvas/picture.hpp>
#include <tickwork/math/vec.hpp>

namespace tw::ui {

/// Outlines on a grid of 16 by 16.
struct IconShape {
  struct Outline {
    std::vector<Vec2> points;
    bool filled = false;
  };

  std::vector<Outline> outlines;
};

/// Nothing if the path is malformed. docs/ui.md lists its commands.
[[nodiscard]] std::optional<IconShape> parse_icon(std::string_view path);
/// White, with smooth edges.
[[nodiscard]] Picture rasterise_icon(const IconShape& shape, int side_pixels);

}  // namespace tw::ui
