#pragma once

#include <map>
#include <set>

#include <tickwork/editor_stage/gizmo.hpp>

#include "edit_mode_link.hpp"

namespace tw::editor::viewport {

struct ViewportSettings {
  GizmoTool tool = GizmoTool::move;
  bool own_axes = false;  ///< The gizmo turns with its entity.
  bool snaps = false;
  bool grid = true;
  bool colliders = true;
  bool icons = true;
  SnapSteps steps_2d{16, radians(15), 0.25F};
  SnapSteps steps_3d{0.5F, radians(15), 0.25F};
};

/// An entity that a gizmo is about to change, as it was.
struct Held {
  std::string id;
  Stance stance;
};

/// What the viewport shows and how, and its way of changing the document. It has no widgets.
class EditingBench {
public:
  EditingBench(Editor& owner, ViewportOptions options);

  void hear(const Changes& changes);

  /// The document as it is written, with any move that is under way.
  [[nodiscard]] Stage& stage();
  /// That, or what edit-mode behaviours have made of it.
  [[nodiscard]] Stage& shown_stage();
  /// Goes up when either of those changes.
  [[nodiscard]] std::uint64_t stage_revision() const { return stage_revision_; }
  [[nodiscard]] const std::shared_ptr<StageAssets>& assets() const { return content.assets(); }

  /// Tells it the size of the picture. A document is framed when it is first seen.
  void fit(Vec2 size_pixels, float ui_scale);
  void set_space(Space space);
  /// The selection, or with none everything.
  void frame_selection();
  void frame_all();

  [[nodiscard]] SnapSteps& steps() {
    return view.space == Space::two_d ? settings.steps_2d : settings.steps_3d;
  }
  /// Without snapping, pixel art still moves by whole pixels.
  [[nodiscard]] SnapSteps steps_in_force(bool inverted);
  /// The selected entities of this space, without those that move with a selected ancestor.
  [[nodiscard]] std::vector<Held> movable();
  /// Nothing if no entity is movable.
  [[nodiscard]] std::optional<Gizmo> gizmo();

  void preview(const std::vector<Held>& held, const GizmoChange& change);
  /// One undo step, or none if nothing has changed.
  void commit(const std::vector<Held>& held, const GizmoChange& change);
  void cancel(const std::vector<Held>& held);

  Editor& editor;
  ProjectContent& content;
  EditModeLink edit_mode;
  ViewportSettings settings;
  Viewpoint view;
  bool is_dragging = false;
  /// Call it after changing anything that is drawn.
  std::function<void()> changed = [] {};

private:
  struct Lookout {
    Viewpoint view;
    std::array<bool, 2> is_framed{};  ///< By space.
    bool has_space = false;
  };
  struct Preview {
    Space space = Space::two_d;
    Transform3D local;
  };

  void change_document();
  void apply_previews(Stage& onto) const;
  void end_previews();

  std::unique_ptr<Stage> stage_;
  std::uint64_t content_revision_ = 0;
  std::uint64_t stage_revision_ = 0;
  bool is_stale_ = true;
  std::set<std::string> stale_ids_;  ///< Where less than the whole stage is.
  std::string path_;
  std::map<std::string, Lookout> lookouts_;  ///< By document.
  /// They last until the edits have come back from the authoring service.
  std::map<std::string, Preview> previews_;
  int unanswered_edits_ = 0;
};

}  // namespace tw::editor::viewport
