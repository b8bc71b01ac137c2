#include "scene_area.hpp"

#include <tickwork/ui/painter.hpp>
#include <tickwork/ui/ui.hpp>

#include "dropping.hpp"

namespace tw::editor::viewport {

SceneArea::SceneArea(EditingBench& bench, ui::Widget& widget)
    : bench_(bench), widget_(widget), navigator_(bench, widget), manipulator_(bench) {
  widget.set_focusable(true);
  widget.on_event = [this](const ui::Event& event) { return handle(event); };
  widget.on_paint = [this](ui::Painter& painter) { paint(painter); };
  widget.accepts_drop = [this](const ui::DragData& data) { return can_drop(bench_, data); };
  widget.on_drop = [this](const ui::DragData& data, Vec2 position) {
    widget_.focus();
    drop_at(bench_, data, pixel_of(position));
  };
}

SceneArea::~SceneArea() {
  widget_.on_event = {};
  widget_.on_paint = {};
  widget_.accepts_drop = {};
  widget_.on_drop = {};
}

void SceneArea::invalidate() {
  is_stale_ = true;
  if (widget_.shown()) widget_.redraw();
}

Rect SceneArea::pixel_area() const {
  const auto whole = [&](Vec2 point) {
    return to_vec2(floor_to_int((point * widget_.ui()->scale()) + Vec2{0.5F, 0.5F}));
  };
  return Rect::from_corners(whole(widget_.area().min()), whole(widget_.area().max()));
}

Vec2 SceneArea::pixel_of(Vec2 position) const {
  return (position * widget_.ui()->scale()) - pixel_area().min();
}

bool SceneArea::handle(const ui::Event& event) {
  using Kind = ui::Event::Kind;
  if (event.kind == Kind::drag_over || event.kind == Kind::drop || widget_.ui() == nullptr)
    return false;
  if (event.kind == Kind::press) widget_.focus();
  const Vec2 pixel = pixel_of(event.position);
  return navigator_.handle(event, pixel) || manipulator_.handle(event, pixel);
}

void SceneArea::paint(ui::Painter& painter) {
  const Rect area = pixel_area();
  const float scale = painter.ui().scale();
  if (area.width < 1 || area.height < 1) return;
  if (is_stale_ || bench_.view.size != area.size() || bench_.view.ui_scale != scale) {
    bench_.fit(area.size(), scale);
    compose();
  }
  DrawList& list = painter.canvas().list();
  list.append(painter.layer()) = {.corner = area.min() / scale,
                                  .across = {area.width / scale, 0},
                                  .down = {0, area.height / scale},
                                  .source = {0, 0, static_cast<std::uint16_t>(area.width),
                                             static_cast<std::uint16_t>(area.height),
                                             static_cast<std::uint16_t>(list.insets.size())},
                                  .flags = Quad::textured | Quad::inset | Quad::snap,
                                  .color = {255, 255, 255, 255}};
  list.insets.push_back({&picture_->drawing(), revision_});
}

void SceneArea::draw_backdrop(const Stage& written, const Stage& shown) {
  if (assets_ != bench_.assets()) {
    assets_ = bench_.assets();
    picture_ = std::make_unique<StagePicture>(assets_);
  }
  const Result<> drawn =
      picture_->draw(shown, backdrop_.view, backdrop_.is_live ? bench_.edit_mode.seconds() : 0);
  trouble_ = drawn ? "" : drawn.error().message;
  // A prefab gets its light from whatever scene it is put in.
  const Document* document = bench_.editor.document();
  if (document != nullptr && document->kind == DocumentKind::prefab) picture_->add_sun_if_unlit();
  if (backdrop_.grid_step > 0) picture_->add_grid(backdrop_.grid_step);
  if (backdrop_.colliders) picture_->add_colliders(written);
  if (backdrop_.icons) picture_->add_icons(written);
}

void SceneArea::compose() {
  const Stage& written = bench_.stage();
  const Stage& shown = bench_.shown_stage();
  const Backdrop wanted{.stage_revision = bench_.stage_revision(),
                        .is_live = &shown != &written,
                        .view = bench_.view,
                        .grid_step = bench_.settings.grid ? bench_.steps().distance : 0,
                        .colliders = bench_.settings.colliders,
                        .icons = bench_.settings.icons};
  if (std::exchange(backdrop_, wanted) != wanted) draw_backdrop(written, shown);

  picture_->begin_handles();
  for (const std::string& id : bench_.editor.selection().entities)
    picture_->add_selection(shown.find(id) != Entity() ? shown : written, id);
  if (const std::optional<Gizmo> gizmo = bench_.gizmo()) {
    const GizmoChange* change = manipulator_.change();
    if (change == nullptr || change->gizmo.tool == gizmo->tool)
      picture_->add_gizmo(*gizmo, manipulator_.lit_handle(), change != nullptr);
  }
  if (manipulator_.box()) picture_->add_selecting_box(*manipulator_.box());
  picture_->add_compass();
  ++revision_;
  is_stale_ = false;
  on_composed();
}

}  // namespace tw::editor::viewport
