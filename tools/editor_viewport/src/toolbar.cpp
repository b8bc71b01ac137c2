#include "toolbar.hpp"

#include <cmath>

#include <tickwork/ui_desktop/menu.hpp>

namespace tw::editor::viewport {

ViewportToolbar::ViewportToolbar(EditingBench& bench, ui::Widget& row) : bench_(bench), row_(row) {
  row.add_class("toolbar").set_clips(true);
  add_button("2d", "2D");
  add_button("3d", "3D");
  row.add<ui::Separator>();
  for (const char* const id : {"move", "rotate", "scale", "own_axes"}) add_button(id);
  row.add<ui::Separator>();
  add_button("snap").set_tooltip("Snap (hold Ctrl in a drag for the opposite)");
  step_ = &row.add<ui::NumberField>(0.0, ui::NumberRange{.min = 0.001, .max = 10000});
  step_->set_id("viewport.step").set_width(64);
  step_->on_commit = [this](double value) { set_step(value); };
  row.add<ui::Separator>();
  for (const char* const id : {"grid", "colliders", "icons"}) add_button(id);
  edit_mode_ = &add_button("edit_mode");
  row.add<ui::Spacer>();
  add_button("frame");
  view_menu_ = &row.add<ui::Button>("", [this] { open_view_menu(); });
  view_menu_->add_class("flat").set_id("viewport.view_menu").set_tooltip("Zoom and direction");
}

ui::Button& ViewportToolbar::add_button(std::string_view id, std::string_view text) {
  const ViewportAction& action = viewport_action(id);
  const auto run = [this, &action] { perform(action, bench_); };
  ui::Button& button = text.empty() ? row_.add<ui::IconButton>(action.icon, "", run)
                                    : row_.add<ui::Button>(text, run);
  if (!text.empty()) button.add_class("flat").set_focusable(false);
  button.set_id(concat({"viewport.", id}));
  button.set_tooltip(action.shortcut.empty() ? std::string(action.title)
                                             : concat({action.title, " (", action.shortcut, ")"}));
  if (action.is_on != nullptr) switches_.emplace_back(&action, &button);
  return button;
}

void ViewportToolbar::set_step(double value) {
  const auto step = static_cast<float>(value);
  const GizmoTool tool = bench_.settings.tool;
  if (tool == GizmoTool::move) bench_.steps().distance = step;
  if (tool == GizmoTool::rotate) bench_.steps().angle = radians(step);
  if (tool == GizmoTool::scale) bench_.steps().factor = step;
  bench_.changed();
}

void ViewportToolbar::refresh() {
  for (const auto& [action, button] : switches_)
    button->set_mark(ui::Mark::checked, action->is_on(bench_));
  edit_mode_->set_visible(bench_.edit_mode.is_offered());

  const Viewpoint& view = bench_.view;
  const bool is_flat = view.space == Space::two_d;
  const auto show_step = [&](float step, std::string_view unit) {
    step_->set_value(std::round(step * 1000.0) / 1000);
    step_->set_tooltip(concat({"The step of snapping, ", unit}));
  };
  const GizmoTool tool = bench_.settings.tool;
  if (tool == GizmoTool::move)
    show_step(bench_.steps().distance, is_flat ? "in pixels" : "in metres");
  if (tool == GizmoTool::rotate) show_step(degrees(bench_.steps().angle), "in degrees");
  if (tool == GizmoTool::scale) show_step(bench_.steps().factor, "as a factor");
  view_menu_->set_text(is_flat             ? concat({max(round_to_int(view.zoom * 100), 1), "%"})
                       : view.orthographic ? "Orthographic"
                                           : "Perspective");
}

void ViewportToolbar::open_view_menu() {
  std::vector<ui::MenuItem> items;
  const auto add = [&](std::string_view id) {
    const ViewportAction& action = viewport_action(id);
    items.push_back({.text = std::string(action.title),
                     .run = [this, &action] { perform(action, bench_); },
                     .shortcut = std::string(action.shortcut),
                     .icon = std::string(action.icon),
                     .checked = action.is_on != nullptr && action.is_on(bench_)});
  };
  add("frame");
  add("frame_all");
  items.emplace_back();
  if (bench_.view.space == Space::two_d) {
    add("actual_size");
  } else {
    for (const char* const id : {"top", "front", "side", "orthographic"}) add(id);
  }
  ui::open_menu(*row_.ui(), std::move(items), view_menu_->area());
}

}  // namespace tw::editor::viewport
