#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include <tickwork/canvas/drawing.hpp>
#include <tickwork/editor_stage/gizmo.hpp>
#include <tickwork/scene_3d/scene_3d.hpp>

namespace tw {
class MapPainter;
}

namespace tw::editor {

/// A stage as the game would draw it, and the editor's lines and handles over that. Call `draw`
/// first, and then any of the others.
class StagePicture {
public:
  explicit StagePicture(std::shared_ptr<StageAssets> assets);
  ~StagePicture();
  StagePicture(const StagePicture&) = delete;
  StagePicture& operator=(const StagePicture&) = delete;

  /// The stage must have the same assets. After a failure the picture has what came before it.
  Result<> draw(const Stage& stage, const Viewpoint& view, double seconds = 0);
  /// Its lines are `step` apart, or a multiple of that if they would be too close to see.
  void add_grid(float step);
  /// Icons for lights, cameras and entities that draw nothing, and in 2D what the game will see.
  void add_icons(const Stage& stage);
  void add_colliders(const Stage& stage);
  /// Takes away what was added since the last call, and keeps the rest. So a new selection, or a
  /// handle that lights up, costs the same in a scene of any size.
  void begin_handles();
  /// A box around it, and a light's reach or a camera's view.
  void add_selection(const Stage& stage, std::string_view id);
  void add_gizmo(const Gizmo& gizmo, std::optional<GizmoHandle> lit, bool only_lit);
  void add_selecting_box(Rect area);
  /// Which way the axes point, in a corner.
  void add_compass();
  /// Hides the sky, and adds a sun if there is no light: for a thing that is shown alone.
  void light_evenly();
  void add_sun_if_unlit();

  [[nodiscard]] Drawing& drawing() { return drawing_; }

private:
  void draw_2d(const Stage& stage, double seconds);
  void draw_3d(double seconds);
  void add_grid_2d(float step);
  void add_grid_3d(float step);
  void add_game_frame(const Stage& stage);
  void add_reach(Entity entity);
  /// In the world, and over all that is drawn.
  void line(Vec3 from, Vec3 to, Color color, float width = 1);
  void ring(Vec3 center, Vec3 one, Vec3 other, Color color);

  std::shared_ptr<StageAssets> assets_;
  Drawing drawing_;
  Scene3D scene_;
  Canvas canvas_;  ///< The screen, and from `begin_handles` on the overlay.
  std::unique_ptr<MapPainter> maps_;
  Viewpoint view_;
};

}  // namespace tw::editor
