#include <tickwork/editor_assets/asset_browser.hpp>
#include <tickwork/editor_inspector/inspector.hpp>
#include <tickwork/editor_panels/standard_panels.hpp>
#include <tickwork/editor_reports/reports.hpp>
#include <tickwork/editor_tree/scene_tree.hpp>

namespace tw::editor {

void add_standard_panels(Editor& editor) {
  add_scene_tree(editor);
  add_asset_browser(editor);
  add_inspector_panel(editor);
  add_keys_panel(editor);
  add_history_panel(editor);
  add_log_panel(editor);
  add_build_panel(editor);
}

}  // namespace tw::editor
