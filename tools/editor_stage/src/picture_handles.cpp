#include <algorithm>

#include <tickwork/editor_stage/stage_picture.hpp>

#include "colors.hpp"
#include "gizmo_axes.hpp"
#include "pen.hpp"

namespace tw::editor {
namespace {

void draw_axis_handle(const Pen& pen, GizmoTool tool, std::span<const Vec2> pixels, Color color) {
  if (tool == GizmoTool::rotate) {
    pen.path(pixels, color * Color::rgb(0x505050), 4.5F);
    pen.path(pixels, color, 2.5F);
    return;
  }
  const Vec2 tip = pixels.back();
  const Vec2 way = normalize(tip - pixels.front()) * pen.scale();
  pen.line(pixels.front(), tip - (way * 8), backing_color.with_alpha(0.35F), 4);
  pen.line(pixels.front(), tip - (way * 8), color, 2);
  if (tool == GizmoTool::move) {
    pen.arrow_head(tip + (way * 5), way, 14, color);
  } else {
    const Vec2 side = perpendicular(way) * 9;
    pen.fill(tip - (way * 8) - (side / 2), way * 9, side, color, color);
  }
}

}  // namespace

void StagePicture::begin_handles() {
  drawing_.overlay_list.clear();
  canvas_ = drawing_.overlay();
}

void StagePicture::add_gizmo(const Gizmo& gizmo, std::optional<GizmoHandle> lit, bool only_lit) {
  const Pen pen(canvas_, view_.ui_scale);
  for (const auto& [handle, pixels] : gizmo.shapes(view_)) {
    const bool is_center = handle == GizmoHandle::center;
    Color color = is_center ? Color{} : axis_colors[axis_index(handle)];
    if (handle == lit) color = lit_handle_color;
    if (only_lit && handle != lit && lit != GizmoHandle::center) continue;
    if (is_center) {
      pen.circle(pixels.front(), 8, backing_color.with_alpha(0.35F));
      pen.circle(pixels.front(), 7, color, 2);
    } else if (is_axis(handle)) {
      draw_axis_handle(pen, gizmo.tool, pixels, color);
    } else {
      pen.fill(pixels[0], pixels[1] - pixels[0], pixels[3] - pixels[0], color.with_alpha(0.4F),
               color);
    }
  }
}

void StagePicture::add_selecting_box(Rect area) {
  constexpr Color blue = axis_colors[2];
  canvas_.rect(area, {.color = blue.with_alpha(0.16F)});
  canvas_.rect(area, {.color = blue, .thickness = view_.ui_scale});
}

void StagePicture::add_compass() {
  if (view_.space == Space::two_d) return;
  const Pen pen(canvas_, view_.ui_scale);
  const Vec2 center{view_.size.x - (44 * pen.scale()), 44 * pen.scale()};
  const Quat to_view = inverse(view_.camera().rotation);
  std::array back_to_front{0, 1, 2};
  std::ranges::sort(back_to_front, {}, [&](int index) { return (to_view * unit_axis(index)).z; });
  pen.circle(center, 36, backing_color.with_alpha(0.4F));
  for (const int index : back_to_front) {
    const Vec3 seen = to_view * unit_axis(index);
    const Vec2 tip = center + (Vec2{seen.x, -seen.y} * 25 * pen.scale());
    pen.line(center, tip, axis_colors[index], 2);
    pen.circle(tip, 8, axis_colors[index]);
    const auto stroke = [&](Vec2 from, Vec2 to) {
      pen.line(tip + (from * pen.scale()), tip + (to * pen.scale()), Color::rgb(0x101216));
    };
    stroke({3, -4}, index == 1 ? Vec2{} : Vec2{-3, 4});
    stroke({-3, -4}, index == 0 ? Vec2{3, 4} : index == 1 ? Vec2{} : Vec2{3, -4});
    if (index == 1) stroke({}, {0, 4});
    if (index == 2) stroke({-3, 4}, {3, 4});
  }
}

}  // namespace tw::editor
