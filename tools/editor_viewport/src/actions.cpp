#include "actions.hpp"

#include <algorithm>

namespace tw::editor::viewport {
namespace {

template <GizmoTool Tool>
constexpr ViewportAction tool_action(std::string_view id, std::string_view title,
                                     std::string_view key) {
  return {id,
          title,
          key,
          id,
          [](EditingBench& bench) { bench.settings.tool = Tool; },
          [](const EditingBench& bench) { return bench.settings.tool == Tool; }};
}

template <Space Wanted>
constexpr ViewportAction space_action(std::string_view id, std::string_view title) {
  return {id,
          title,
          "",
          "",
          [](EditingBench& bench) { bench.set_space(Wanted); },
          [](const EditingBench& bench) { return bench.view.space == Wanted; }};
}

template <bool ViewportSettings::* Setting>
constexpr ViewportAction switch_action(std::string_view id, std::string_view title,
                                       std::string_view icon) {
  return {id,
          title,
          "",
          icon,
          [](EditingBench& bench) { bench.settings.*Setting = !(bench.settings.*Setting); },
          [](const EditingBench& bench) { return bench.settings.*Setting; }};
}

template <int PitchDegrees, int YawDegrees>
void look_from(EditingBench& bench) {
  bench.set_space(Space::three_d);
  bench.view.pitch = radians(PitchDegrees);
  bench.view.yaw = radians(YawDegrees);
}

constexpr auto all_viewport_actions = std::to_array<ViewportAction>({
    space_action<Space::two_d>("2d", "Show the scene in 2D"),
    space_action<Space::three_d>("3d", "Show the scene in 3D"),
    tool_action<GizmoTool::move>("move", "Move tool", "W"),
    tool_action<GizmoTool::rotate>("rotate", "Rotate tool", "E"),
    tool_action<GizmoTool::scale>("scale", "Scale tool", "R"),
    switch_action<&ViewportSettings::own_axes>("own_axes", "Use the entity's own axes", "cube"),
    switch_action<&ViewportSettings::snaps>("snap", "Snap", "magnet"),
    switch_action<&ViewportSettings::grid>("grid", "Show the grid", "grid"),
    switch_action<&ViewportSettings::colliders>("colliders", "Show colliders", "collider"),
    switch_action<&ViewportSettings::icons>("icons", "Show lights, cameras and empty entities",
                                            "light"),
    {"edit_mode", "Run edit-mode behaviours", "", "process",
     [](EditingBench& bench) { bench.edit_mode.set_enabled(!bench.edit_mode.is_enabled()); },
     [](const EditingBench& bench) { return bench.edit_mode.is_enabled(); }},
    {"frame", "Frame the selection", "F", "focus",
     [](EditingBench& bench) { bench.frame_selection(); }},
    {"frame_all", "Frame everything", "Shift+F", "home",
     [](EditingBench& bench) { bench.frame_all(); }},
    {"actual_size", "Zoom to 100%", "", "search", [](EditingBench& bench) { bench.view.zoom = 1; }},
    {"top", "Look from the top", "", "", look_from<-90, 0>},
    {"front", "Look from the front", "", "", look_from<0, 0>},
    {"side", "Look from the side", "", "", look_from<0, 90>},
    {"orthographic", "Orthographic view", "", "",
     [](EditingBench& bench) { bench.view.orthographic = !bench.view.orthographic; },
     [](const EditingBench& bench) { return bench.view.orthographic; }},
});

}  // namespace

std::span<const ViewportAction> viewport_actions() { return all_viewport_actions; }

const ViewportAction& viewport_action(std::string_view id) {
  return all_viewport_actions.at(std::ranges::find(all_viewport_actions, id, &ViewportAction::id) -
                                 all_viewport_actions.begin());
}

void perform(const ViewportAction& action, EditingBench& bench) {
  if (bench.is_dragging) return;
  action.run(bench);
  bench.changed();
}

}  // namespace tw::editor::viewport
