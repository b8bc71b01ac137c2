#include "editing_bench.hpp"

#include <tickwork/editor_stage/picking.hpp>
#include <tickwork/state/current_world.hpp>

namespace tw::editor::viewport {
namespace {

std::vector<DocumentEntity> entities_of(const Document* document) {
  if (document == nullptr) return {};
  std::vector<DocumentEntity> entities{{&document->root().id, nullptr, &document->root().body}};
  entities.reserve(document->entity_count() + 1);
  document->for_each(
      [&](const Node& node) { entities.push_back({&node.id, &node.parent->id, &node.body}); });
  return entities;
}

/// So that a point or a speck is framed with some surroundings.
Box3 with_room(Box3 box, Space space) {
  if (box.empty()) box.include({});
  const float least = space == Space::two_d ? 48 : 1;
  if (length(box.size()) >= least / 4) return box;
  const Vec3 reach{least, least, least};
  return {box.center() - reach, box.center() + reach};
}

std::string label_of(GizmoTool tool, const std::vector<Held>& held, const Document& document) {
  constexpr std::array verbs{"Move ", "Rotate ", "Scale "};
  const std::string& id = held.front().id;
  const Node* node = document.find(id);
  const std::string name = id.empty() ? document.name() : node != nullptr ? node->title() : id;
  return verbs.at(static_cast<std::size_t>(tool)) +
         (held.size() == 1 ? name : concat({held.size(), " entities"}));
}

}  // namespace

EditingBench::EditingBench(Editor& owner, ViewportOptions options)
    : editor(owner),
      content(ProjectContent::of(owner)),
      edit_mode(owner, content, std::move(options)) {
  content.on_change([this] { changed(); });
  edit_mode.on_change = [this] {
    if (Stage* live = edit_mode.stage()) apply_previews(*live);
    ++stage_revision_;
    changed();
  };
}

void EditingBench::hear(const Changes& changes) {
  const bool is_edited = changes.document || changes.structure || !changes.entities.empty();
  is_stale_ = is_stale_ || changes.document || changes.structure;
  stale_ids_.insert(changes.entities.begin(), changes.entities.end());
  if (changes.document) change_document();
  edit_mode.hear(changes);
  const std::vector<std::string>& selected = editor.selection().entities;
  if (changes.selection && selected.size() == 1 && !is_dragging) {
    if (const std::optional<Space> space = stage().space_of(selected.front())) set_space(*space);
  }
  if (is_edited || changes.selection || changes.schema) changed();
}

void EditingBench::change_document() {
  const std::string path = editor.document() != nullptr ? editor.document()->path : "";
  if (path == path_) return;
  lookouts_[path_].view = view;
  path_ = path;
  const Viewpoint before = std::exchange(view, lookouts_[path_].view);
  view.size = before.size;
  view.ui_scale = before.ui_scale;
  if (!lookouts_[path_].has_space) view.space = before.space;
  previews_.clear();
  stage_.reset();
}

Stage& EditingBench::stage() {
  if (stage_ == nullptr || content_revision_ != content.revision()) {
    content_revision_ = content.revision();
    stage_ = std::make_unique<Stage>(content.assets());
    is_stale_ = true;
  }
  if (!is_stale_ && stale_ids_.empty()) return *stage_;
  const Document* document = editor.document();
  if (std::exchange(is_stale_, false) || document == nullptr) {
    stage_->show(entities_of(document));
  } else {
    for (const std::string& id : stale_ids_) {
      if (const Node* node = id.empty() ? &document->root() : document->find(id))
        stage_->revise(id, node->body);
    }
  }
  stale_ids_.clear();
  apply_previews(*stage_);
  ++stage_revision_;
  return *stage_;
}

Stage& EditingBench::shown_stage() {
  return edit_mode.stage() != nullptr ? *edit_mode.stage() : stage();
}

void EditingBench::fit(Vec2 size_pixels, float ui_scale) {
  view.size = size_pixels;
  view.ui_scale = ui_scale;
  if (content.folder().empty()) return;
  Lookout& lookout = lookouts_[path_];
  if (!std::exchange(lookout.has_space, true))
    view.space = stage().main_space().value_or(view.space);
  if (std::exchange(lookout.is_framed.at(static_cast<std::size_t>(view.space)), true)) return;
  frame_all();
  approach_camera(stage(), view);
}

void EditingBench::set_space(Space space) {
  lookouts_[path_].has_space = true;
  if (std::exchange(view.space, space) == space) return;
  fit(view.size, view.ui_scale);
  changed();
}

void EditingBench::frame_selection() {
  if (editor.selection().entities.empty()) return frame_all();
  Box3 box = bounds_of(shown_stage(), view.space, editor.selection().entities);
  if (box.empty()) box = bounds_of(stage(), view.space, editor.selection().entities);
  view.frame(with_room(box, view.space), 0.6F);
  changed();
}

void EditingBench::frame_all() {
  Box3 box = bounds_of(stage(), view.space, std::array<std::string, 1>());
  const bool is_scene =
      editor.document() == nullptr || editor.document()->kind == DocumentKind::scene;
  if (is_scene && view.space == Space::two_d) {
    const Rect seen = game_camera(stage()).visible_area();
    if (box.size() == Vec3{}) box = {};
    for (const Vec2 corner : {seen.min(), seen.max()}) box.include({corner.x, corner.y, 0});
  } else if (is_scene) {
    for (const float side : {-3.0F, 3.0F}) box.include({side, 0, side});
  }
  view.frame(with_room(box, view.space), is_scene ? 0.92F : 0.6F);
  changed();
}

SnapSteps EditingBench::steps_in_force(bool inverted) {
  if (settings.snaps != inverted) return steps();
  const bool is_pixel_art = view.space == Space::two_d && assets()->content().settings.pixel_art;
  return {.distance = is_pixel_art ? 1.0F : 0.0F};
}

std::vector<Held> EditingBench::movable() {
  const Stage& staged = stage();
  const ReadScope scope(staged.world());
  std::vector<std::pair<const std::string*, Entity>> candidates;
  std::set<Entity> chosen;
  for (const std::string& id : editor.selection().entities) {
    const Entity entity = staged.find(id);
    if (!entity.alive() || staged.space_of(id).value_or(view.space) != view.space) continue;
    if (chosen.insert(entity).second) candidates.emplace_back(&id, entity);
  }
  std::vector<Held> held;
  for (const auto& [id, entity] : candidates) {
    Entity above = entity.parent();
    while (above != Entity() && !chosen.contains(above)) above = above.parent();
    if (above == Entity()) held.push_back({*id, *staged.stance_of(*id, view.space)});
  }
  return held;
}

std::optional<Gizmo> EditingBench::gizmo() {
  const std::vector<Held> held = movable();
  if (held.empty()) return std::nullopt;
  Gizmo made{.tool = settings.tool};
  for (const Held& each : held)
    made.origin += each.stance.world.position / static_cast<float>(held.size());
  // A transform can stretch only along its own axes.
  if (settings.own_axes || settings.tool == GizmoTool::scale)
    made.axes = held.back().stance.world.rotation;
  return made;
}

void EditingBench::apply_previews(Stage& onto) const {
  for (const auto& [id, each] : previews_) onto.preview(id, each.space, each.local);
}

void EditingBench::preview(const std::vector<Held>& held, const GizmoChange& change) {
  for (const Held& each : held)
    previews_[each.id] = {view.space, change.applied_to(each.stance, view.space)};
  apply_previews(stage());
  edit_mode.on_change();
}

void EditingBench::commit(const std::vector<Held>& held, const GizmoChange& change) {
  preview(held, change);
  Json operations = Json::array();
  for (const Held& each : held) {
    // Someone else may have removed it during the drag.
    if (stage().find(each.id) == Entity()) continue;
    const Json members =
        changed_members(each.stance.local, previews_.at(each.id).local, view.space);
    for (const JsonMember& member : members.members()) {
      Json& operation = operations.push_back(
          Json::object({{"op", "set"}, {"path", member.key}, {"value", member.value}}));
      if (!each.id.empty()) operation.set("entity", each.id);
    }
  }
  if (operations.size() == 0) return end_previews();
  ++unanswered_edits_;
  editor.edit(label_of(change.gizmo.tool, held, *editor.document()), std::move(operations),
              [this](const Json& /*result*/) {
                --unanswered_edits_;
                end_previews();
              });
}

void EditingBench::cancel(const std::vector<Held>& held) {
  if (!previews_.empty()) preview(held, {});
  end_previews();
}

void EditingBench::end_previews() {
  if (unanswered_edits_ > 0 || is_dragging) return;
  const Stage& staged = stage();
  for (const auto& [id, each] : previews_) {
    if (const Stage::Node* owner = staged.owner_of(staged.find(id))) stale_ids_.insert(owner->id);
  }
  previews_.clear();
  edit_mode.reload();
  changed();
}

}  // namespace tw::editor::viewport
