#include <tickwork/editor_stage/stage_picture.hpp>

#include "colors.hpp"

namespace tw::editor {
namespace {

/// The step, multiplied until its lines are far enough apart to see.
float visible_step(float step, float least, float factor) {
  for (step = max(step, 1e-3F); step < least;) step *= factor;
  return step;
}

}  // namespace

void StagePicture::add_grid(float step) {
  view_.space == Space::two_d ? add_grid_2d(step) : add_grid_3d(step);
}

void StagePicture::add_grid_2d(float step) {
  constexpr int lines_per_block = 4;
  step = visible_step(step, 14 * view_.ui_scale / view_.zoom, 2);
  const ViewCamera camera = view_.camera_2d();
  const Rect seen = camera.visible_area();
  const Color ground = drawing_.background;
  const Color ink = ground.r + ground.g + ground.b > 1.8F ? Color{0, 0, 0} : Color{};
  Canvas canvas = drawing_.screen();
  for (const bool upright : {true, false}) {
    const float low = upright ? seen.x : seen.y;
    const int first = ceil_to_int(low / step);
    const int count = ceil_to_int((upright ? seen.width : seen.height) / step);
    for (int index = 0; index < count; ++index) {
      const std::int64_t number = std::int64_t{first} + index;
      const float at = tw::round(((static_cast<float>(number) * step) - low) * view_.zoom);
      Color color = ink.with_alpha(number % lines_per_block == 0 ? 0.11F : 0.05F);
      if (number == 0) color = axis_colors[upright ? 1 : 0].with_alpha(0.55F);
      canvas.rect(upright ? Rect{at, 0, 1, view_.size.y} : Rect{0, at, view_.size.x, 1},
                  {.color = color});
    }
  }
}

void StagePicture::add_grid_3d(float step) {
  constexpr int lines_per_block = 5;
  constexpr int half_count = 40;
  constexpr int piece_cells = 4;
  step = visible_step(step, max(view_.distance, tw::abs(view_.focus.y)) / 40, lines_per_block);
  const IVec2 middle = floor_to_int(Vec2{view_.focus.x, view_.focus.z} / step);
  // A little under a floor at 0, which it would otherwise flicker through.
  const float height = -view_.distance / 400;
  for (const bool along_x : {true, false}) {
    const auto point = [&](int across, int along) {
      const Vec2 cell =
          to_vec2(middle) + to_vec2(along_x ? IVec2{along, across} : IVec2{across, along});
      return Vec3{cell.x * step, height, cell.y * step};
    };
    for (int across = -half_count; across <= half_count; ++across) {
      const std::int64_t number = std::int64_t{along_x ? middle.y : middle.x} + across;
      Color color = Color().with_alpha(number % lines_per_block == 0 ? 0.3F : 0.12F);
      if (number == 0) color = axis_colors[along_x ? 0 : 2].with_alpha(0.9F);
      // In pieces, which fade with distance.
      for (int along = -half_count; along < half_count; along += piece_cells) {
        const float out = length(to_vec2({across, along + (piece_cells / 2)})) / half_count;
        if (out >= 1) continue;
        scene_.line(point(across, along), point(across, along + piece_cells),
                    {.color = color.with_alpha(color.a * (1 - smoothstep(0.25F, 1, out))),
                     .thickness = view_.ui_scale * (number == 0 ? 1.5F : 1)});
      }
    }
  }
}

}  // namespace tw::editor
