#pragma once

#include <functional>
#include <memory>
#include <string>

#include <tickwork/editor_core/editor.hpp>

namespace tw::ui {
class Ui;
}

namespace tw::editor {

struct WorkbenchOptions {
  std::string project;  ///< A full path.
  std::function<void()> wake;
  std::function<Result<ImageAsset>(const Drawing&)> capture;
  /// Adds the panels, and their commands.
  std::function<void(Editor&)> equip;
  /// Called once nothing is left unsaved, to end the program or to go back to the start page.
  std::function<void()> on_quit;
  std::function<void()> on_close_project;
  /// Otherwise it starts with the default layout, keeps none, and asks about no recovery.
  bool is_attended = true;
};

/// An open project in a UI: menus, toolbar, tabs, the dock and its panels, and the dialogs that
/// keep work from being lost. Call `editor().update()` before each `Ui::update`.
class Workbench {
public:
  /// Fills the UI's root until it is destroyed.
  Workbench(ui::Ui& ui, WorkbenchOptions options);
  ~Workbench();
  Workbench(const Workbench&) = delete;
  Workbench& operator=(const Workbench&) = delete;

  [[nodiscard]] Editor& editor();
  /// Enables the toolbar's buttons as their commands say. Call it after each `Editor::update`.
  void refresh();
  /// For the window.
  [[nodiscard]] std::string title() const;
  /// Files from the desktop that no panel took.
  void import_dropped(const std::string& file);

private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tw::editor
