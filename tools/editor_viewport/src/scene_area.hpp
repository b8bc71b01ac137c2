#pragma once

#include <tickwork/editor_stage/stage_picture.hpp>

#include "manipulator.hpp"
#include "navigator.hpp"

namespace tw::editor::viewport {

/// Shows the scene in a widget, and takes that widget's input.
class SceneArea {
public:
  SceneArea(EditingBench& bench, ui::Widget& widget);
  ~SceneArea();
  SceneArea(const SceneArea&) = delete;
  SceneArea& operator=(const SceneArea&) = delete;

  /// The picture is composed again for the next frame. Other frames reuse it.
  void invalidate();
  [[nodiscard]] Manipulator& manipulator() { return manipulator_; }
  /// Why the last picture is incomplete, or empty text.
  [[nodiscard]] const std::string& trouble() const { return trouble_; }

  std::function<void()> on_composed;

private:
  /// All that the picture depends on, apart from its handles.
  struct Backdrop {
    std::uint64_t stage_revision = 0;
    bool is_live = false;
    Viewpoint view;
    float grid_step = 0;  ///< 0 for no grid.
    bool colliders = false;
    bool icons = false;

    bool operator==(const Backdrop&) const = default;
  };

  /// In pixels of the window.
  [[nodiscard]] Rect pixel_area() const;
  [[nodiscard]] Vec2 pixel_of(Vec2 position) const;
  [[nodiscard]] bool handle(const ui::Event& event);
  void paint(ui::Painter& painter);
  void compose();
  void draw_backdrop(const Stage& written, const Stage& shown);

  EditingBench& bench_;
  ui::Widget& widget_;
  Navigator navigator_;
  Manipulator manipulator_;
  std::shared_ptr<StageAssets> assets_;
  std::unique_ptr<StagePicture> picture_;
  Backdrop backdrop_;
  std::string trouble_;
  std::uint64_t revision_ = 0;
  bool is_stale_ = true;
};

}  // namespace tw::editor::viewport
