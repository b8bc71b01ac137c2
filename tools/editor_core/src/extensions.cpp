#include <algorithm>

#include <tickwork/core/fault.hpp>

#include "editor_state.hpp"

namespace tw::editor {
namespace {

template <class T>
void add_once(Editor& editor, std::deque<T>& all, T added, std::string T::* key,
              std::string_view what) {
  if (std::ranges::find(all, added.*key, key) == all.end()) {
    all.push_back(std::move(added));
    return;
  }
  editor.report({.severity = Severity::warning,
                 .code = "editor.duplicate_id",
                 .message = concat({"there is already ", what, " '", added.*key,
                                    "', so a second was left out"})});
}

}  // namespace

void Editor::add_panel(PanelType type) {
  add_once(*this, state_->panel_types, std::move(type), &PanelType::id, "a panel");
}

void Editor::add_command(Command command) {
  add_once(*this, state_->commands, std::move(command), &Command::id, "a command");
}

void Editor::add_inspector(InspectorType type) {
  add_once(*this, state_->inspectors, std::move(type), &InspectorType::path, "an inspector for");
}

void Editor::on_change(std::function<void(const Changes&)> listener) {
  state_->listeners.push_back(std::move(listener));
}

const std::deque<PanelType>& Editor::panel_types() const { return state_->panel_types; }
const std::deque<Command>& Editor::commands() const { return state_->commands; }

const InspectorType* Editor::inspector_for(std::string_view path) const {
  const auto found = std::ranges::find(state_->inspectors, path, &InspectorType::path);
  return found != state_->inspectors.end() ? &*found : nullptr;
}

bool Editor::run(std::string_view command) {
  const auto found = std::ranges::find(state_->commands, command, &Command::id);
  if (found == state_->commands.end() || (found->enabled && !found->enabled())) return false;
  found->run();
  return true;
}

void Editor::show_panel(std::string_view id) {
  if (state_->host.show_panel) state_->host.show_panel(id);
}

Panel& Editor::make_panel(std::string_view id, ui::Widget& root) {
  const auto type = std::ranges::find(state_->panel_types, id, &PanelType::id);
  TW_ASSERT(type != state_->panel_types.end(), "there is no panel '", id, "'");
  Panel& panel = *state_->panels.emplace_back(type->make(*this, root));
  panel.update(Changes::everything());
  return panel;
}

}  // namespace tw::editor
