#include <tickwork/editor_stage/picking.hpp>
#include <tickwork/editor_stage/stage_picture.hpp>
#include <tickwork/state/current_world.hpp>

#include "colors.hpp"
#include "extent.hpp"
#include "pen.hpp"

namespace tw::editor {
namespace {

void draw_icon(const Pen& pen, MarkKind kind, Vec2 center) {
  const auto at = [&](float x, float y) { return center + (Vec2{x, y} * pen.scale()); };
  pen.circle(center, kind == MarkKind::point ? 7 : mark_radius + 1,
             kind == MarkKind::problem ? Color::rgb(0xe5484d) : backing_color);
  switch (kind) {
    case MarkKind::point:
      pen.circle(center, 4.5F, Color::rgb(0xd8dee9), 1.5F);
      break;
    case MarkKind::light:
      pen.circle(center, 3.2F, lit_handle_color);
      for (int ray = 0; ray < 8; ++ray) {
        const Vec2 way = from_angle(tau * static_cast<float>(ray) / 8) * pen.scale();
        pen.line(center + (way * 5), center + (way * 8), lit_handle_color);
      }
      break;
    case MarkKind::camera:
      pen.fill(at(-6, -3.5F), at(8, 0) - center, at(0, 7) - center, camera_color, camera_color);
      pen.arrow_head(at(1, 0), {-1, 0}, 6, camera_color);
      break;
    case MarkKind::problem:
      pen.line(at(0, -6), at(0, 2), {}, 2);
      pen.circle(at(0, 5), 1.4F, {});
      break;
  }
}

}  // namespace

void StagePicture::add_icons(const Stage& stage) {
  const ReadScope scope(stage.world());
  if (view_.space == Space::two_d) add_game_frame(stage);
  const Pen pen(canvas_, view_.ui_scale);
  const ViewCamera3D camera = view_.camera();
  const Rect seen = Rect::from_corners({}, view_.size).grown(2 * mark_radius * view_.ui_scale);
  for (const Mark& mark : marks_of(stage, view_.space)) {
    const std::optional<Vec2> pixel = camera.to_screen(mark.position);
    if (pixel && seen.contains(*pixel)) draw_icon(pen, mark.kind, to_vec2(floor_to_int(*pixel)));
  }
}

void StagePicture::add_game_frame(const Stage& stage) {
  const ViewCamera game = game_camera(stage);
  const Vec2 size = game.view_size;
  std::array corners{Vec2{}, Vec2{size.x, 0}, size, Vec2{0, size.y}};
  for (Vec2& corner : corners) corner = view_.camera_2d().to_screen(game.to_world(corner));
  Pen(canvas_, view_.ui_scale).loop(corners, camera_color.with_alpha(0.75F));
}

}  // namespace tw::editor
