#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <tickwork/json/json.hpp>

// What can be added to the editor. Its own panels and a plugin's are added in the same way.

namespace tw::ui {
class Widget;
}

namespace tw::editor {

class Editor;

/// What has happened since the last frame.
struct Changes {
  /// Another document is shown, or too much changed to list: read it all again. It comes with
  /// `structure`, and is also how an edit to a prefab that the document may use is told.
  bool document = false;
  bool structure = false;  ///< Entities of the shown document came, went or moved.
  /// Those of the shown document that changed in any way, the removed among them.
  std::vector<std::string> entities;
  /// The paths of all documents that were edited, saved or reloaded, shown or not.
  std::vector<std::string> documents;
  bool selection = false;
  bool assets = false;
  bool schema = false;
  bool history = false;
  bool log = false;

  [[nodiscard]] static Changes everything();
  [[nodiscard]] bool any() const;
};

/// The logic behind one tab. It is made when the project opens, and is destroyed before its
/// widgets.
class Panel {
public:
  virtual ~Panel() = default;
  /// Called before each frame in which anything changed, and first with `Changes::everything()`.
  virtual void update(const Changes& changes) = 0;
};

enum class DockArea : std::uint8_t { left, left_bottom, centre, right, bottom };

struct PanelType {
  std::string id;  ///< "scene_tree". The command "view.scene_tree" shows it.
  std::string title;
  DockArea area = DockArea::bottom;  ///< In the default layout. Tabs come in the order of adding.
  bool open_at_first = true;         ///< Otherwise it waits for the View menu, or `show_panel`.
  /// Adds its widgets to `root`, an empty column that fills the tab.
  std::function<std::unique_ptr<Panel>(Editor& editor, ui::Widget& root)> make;
  std::string icon;  ///< On its tab.
};

/// Something to do. All are in the command palette.
struct Command {
  std::string id;        ///< "play.start"
  std::string title;     ///< "Play"
  std::string menu;      ///< "File", "Edit", "Entity", "View", "Play", "Build" or "Help"; or none.
  std::string shortcut;  ///< "Ctrl+Shift+Z", "F5". It gets the keys that the focused widget leaves.
  std::string icon;      ///< With one, it has a button on the toolbar.
  std::function<void()> run;
  std::function<bool()> enabled;  ///< Always, if unset. Asked on each frame, so keep it cheap.
  std::function<bool()> checked;  ///< For a switch.
};

struct InspectorTarget {
  std::string document;
  std::string entity;
  std::string path;  ///< "installers.Health"
  Json value;        ///< What is there, as its prefab completes it.
};

/// Widgets of its own for one part of an entity, shown above the fields that the schema gives.
struct InspectorType {
  std::string path;  ///< "sprite", "installers.Health", "behaviours.Patrol" or "values.speed".
  /// Called again, with an empty `root`, whenever the value changes. It edits by `Editor::set`.
  std::function<void(Editor& editor, ui::Widget& root, const InspectorTarget& target)> make;
};

}  // namespace tw::editor
