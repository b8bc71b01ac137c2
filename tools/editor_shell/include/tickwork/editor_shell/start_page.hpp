#pragma once

#include <functional>
#include <string>

namespace tw::ui {
class Widget;
}

namespace tw::editor {

struct StartOptions {
  std::string settings_folder;  ///< The user's own. It holds the list of recent projects.
  std::string tickwork;         ///< The program that makes a new project.
  std::function<void(const std::string& project)> on_open;
};

/// Fills `root`, which is in a UI, with recent projects to open and templates to start from.
void add_start_page(ui::Widget& root, StartOptions options);

/// Puts a project first among the recent ones.
void remember_project(const std::string& settings_folder, const std::string& project);

}  // namespace tw::editor
