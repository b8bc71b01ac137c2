#include <algorithm>
#include <memory>

#include <tickwork/core/text.hpp>
#include <tickwork/editor_stage/asset_entity.hpp>
#include <tickwork/editor_tree/scene_tree.hpp>
#include <tickwork/editor_widgets/panel_parts.hpp>
#include <tickwork/ui/fields.hpp>

#include "reparenting.hpp"
#include "scene_outline.hpp"

namespace tw::editor {
namespace {

/// Null unless one entity is selected, and it is the document's own.
const Node* selected_node(const Editor& editor) {
  const std::vector<std::string>& entities = editor.selection().entities;
  if (entities.size() != 1 || editor.document() == nullptr) return nullptr;
  return entities[0].empty() ? &editor.document()->root() : editor.document()->find(entities[0]);
}

class SceneTreePanel final : public Panel {
public:
  SceneTreePanel(Editor& editor, ui::Widget& root) : editor_(editor), outline_(editor) {
    ui::Widget& bar = root.add<ui::Row>().add_class("toolbar");
    add_button_ = &bar.add<ui::IconButton>("plus", "Add an entity", [this] {
      ui::open_menu(*add_button_->ui(), adding_items(), add_button_->area());
    });
    search_ = &bar.add<ui::TextField>("", "Search, or has:light");
    search_->set_icon("search").set_id("scene.search").set_grow();
    search_->on_change = [this](const std::string& text) { search(text); };
    search_->on_submit = [this](const std::string& /*text*/) { select_found(); };
    search_->on_event = [this](const ui::Event& event) {
      if (event.is_key(ui::KeyCode::down)) tree_->list().focus();
      if (!event.is_key(ui::KeyCode::escape) || search_->text().empty()) return false;
      clear_search();
      return true;
    };
    ui::Widget& body = root.add<ui::Stack>().set_grow();
    hint_ = &add_hint(body, "scene", "");
    tree_ = &body.add<ui::TreeView>();
    tree_->set_id("scene.tree");
    status_ = &root.add<ui::Row>().set_padding({8, 3, 8, 3}).add<ui::Label>("", "faint small");
    connect_rows();
    connect_drags();
  }

  void update(const Changes& changes) override {
    const bool has_other_rows = outline_.follow(changes);
    if (has_other_rows) tree_->reload();
    if (!changes.entities.empty() || changes.assets) tree_->refresh();
    const Document* document = editor_.document();
    if (changes.document && document != nullptr && document->kind == DocumentKind::prefab) {
      tree_->set_open(outline_.id_of(""), true);
    }
    if (changes.selection || changes.structure) show_selection();
    if (has_other_rows || changes.selection) show_status();
  }

  void rename_selected() {
    const std::string entity = editor_.selection().entities.back();
    editor_.show_panel("scene");
    tree_->show(outline_.id_of(entity));
    tree_->begin_rename(outline_.id_of(entity));
  }

  void focus_search() {
    editor_.show_panel("scene");
    search_->focus();
    search_->select_all();
  }

private:
  struct Destination {
    const Node* parent = nullptr;
    const Node* before = nullptr;
  };

  void connect_rows() {
    tree_->child_count = [this](ui::TreeId id) { return outline_.child_count(id); };
    tree_->child_at = [this](ui::TreeId id, std::size_t index) {
      return outline_.children(id).at(index);
    };
    tree_->describe = [this](ui::TreeId id) { return outline_.describe(id); };
    tree_->parent_of = [this](ui::TreeId id) { return outline_.parent_of(id); };
    tree_->on_select = [this] { editor_.select(entities_of(tree_->selection())); };
    tree_->on_activate = [this](ui::TreeId /*id*/) { editor_.run("viewport.frame"); };
    tree_->on_node_menu = [this](ui::TreeId id, Vec2 position) {
      open_context_menu(*tree_, id == 0 ? adding_items() : entity_items(), position);
    };
    tree_->on_rename = [this](ui::TreeId id, const std::string& name) {
      const std::string& entity = outline_.entity_of(id);
      if (name.empty() || name == title_of_entity(editor_, entity)) return;
      Json rename = Json::object({{"op", "set"}, {"path", "name"}, {"value", name}});
      if (!entity.empty()) rename.set("entity", entity);
      editor_.edit("Rename to " + name, Json::array({rename}));
    };
  }

  void connect_drags() {
    tree_->on_node_drag = [this](ui::TreeId id) -> std::optional<ui::DragData> {
      const bool takes_all = std::ranges::count(tree_->selection(), id) > 0;
      Json entities = Json::array();
      for (const ui::TreeId each : takes_all ? tree_->selection() : std::vector{id}) {
        entities.push_back(outline_.entity_of(each));
      }
      const ui::TreeRow row = outline_.describe(id);
      const std::string label = entities.size() > 1 ? counted(entities.size(), "entity") : row.text;
      return ui::DragData{std::string(entities_drag), std::move(entities), label, row.icon};
    };
    tree_->accepts_node_drop = [this](const ui::DragData& data, ui::TreeId target,
                                      ui::TreeDrop place) {
      const Node* parent = destination(target, place).parent;
      if (parent == nullptr) return false;
      if (const Asset* asset = dragged_asset(editor_, data)) {
        return entity_for_asset(asset->name, asset->kind).has_value();
      }
      return can_move(dragged_items(data, entities_drag), *parent);
    };
    tree_->on_node_drop = [this](const ui::DragData& data, ui::TreeId target, ui::TreeDrop place) {
      const Destination to = destination(target, place);
      if (to.parent == nullptr) return;
      if (const Asset* asset = dragged_asset(editor_, data)) {
        return editor_.add_entity(*entity_for_asset(asset->name, asset->kind), to.parent->id);
      }
      const std::vector<std::string> entities = dragged_items(data, entities_drag);
      if (place == ui::TreeDrop::into && target != 0) tree_->set_open(target, true);
      editor_.edit("Move " + data.label,
                   reparenting_operations(editor_, entities, *to.parent, to.before));
      editor_.select(entities);
    };
  }

  [[nodiscard]] Destination destination(ui::TreeId target, ui::TreeDrop place) const {
    const Node* node = outline_.node_of(target);
    if (node == nullptr || place == ui::TreeDrop::into) return {.parent = node};
    return {node->parent, place == ui::TreeDrop::before ? node : node->next};
  }

  /// Not those inside an instance, and not into themselves.
  [[nodiscard]] bool can_move(const std::vector<std::string>& entities, const Node& parent) const {
    for (const Node* above = &parent; above != nullptr; above = above->parent) {
      if (std::ranges::count(entities, above->id) > 0) return false;
    }
    return std::ranges::any_of(entities, [&](const std::string& entity) {
      return editor_.document()->find(entity) != nullptr;
    });
  }

  [[nodiscard]] std::vector<std::string> entities_of(const std::vector<ui::TreeId>& ids) const {
    std::vector<std::string> entities;
    entities.reserve(ids.size());
    for (const ui::TreeId id : ids) entities.push_back(outline_.entity_of(id));
    return entities;
  }

  [[nodiscard]] std::vector<ui::MenuItem> adding_items() {
    std::vector<ui::MenuItem> items;
    for (const Command& command : editor_.commands()) {
      if (command.id.starts_with("entity.add_") && command.id != "entity.add_child") {
        add_command_item(items, editor_, command.id);
      }
    }
    add_command_item(items, editor_, "entity.paste");
    return items;
  }

  [[nodiscard]] std::vector<ui::MenuItem> entity_items() {
    std::vector<ui::MenuItem> items;
    for (const std::string_view command :
         {"entity.add_child", "", "entity.rename", "entity.duplicate", "entity.copy",
          "entity.paste", "", "entity.make_prefab", "entity.open_prefab", "entity.apply_overrides",
          "entity.revert_overrides", "", "entity.delete"}) {
      if (command.empty() && !items.back().text.empty()) items.emplace_back();
      add_command_item(items, editor_, command);
    }
    return items;
  }

  void search(const std::string& text) {
    outline_.search(text);
    tree_->reload();
    if (!outline_.is_searching() && !tree_->selection().empty())
      tree_->show(tree_->selection().back());
    show_status();
  }

  void clear_search() {
    search_->set_text("");
    search("");
  }

  void select_found() {
    if (!outline_.is_searching()) return;
    editor_.select(entities_of(outline_.children(0)));
    tree_->list().focus();
  }

  void show_selection() {
    std::vector<ui::TreeId> ids;
    for (const std::string& entity : editor_.selection().entities)
      ids.push_back(outline_.id_of(entity));
    if (ids == tree_->selection()) return;
    if (!ids.empty()) tree_->show(ids.back());
    tree_->set_selection(std::move(ids));
  }

  void show_status() {
    const Document* document = editor_.document();
    const std::size_t top_count = outline_.child_count(0);
    std::string status = counted(document != nullptr ? document->entity_count() : 0, "entity");
    if (outline_.is_searching()) status = concat({top_count, " of ", status});
    const std::size_t selected = editor_.selection().entities.size();
    if (selected > 1) status += concat({", ", selected, " selected"});
    status_->set_text(status);
    add_button_->set_enabled(document != nullptr);
    hint_->set_visible(top_count == 0);
    hint_->get("hint").set_text(document == nullptr       ? "No scene is open."
                                : outline_.is_searching() ? "Nothing matches."
                                                          : "Press +, or drag an asset here.");
  }

  Editor& editor_;
  SceneOutline outline_;
  ui::Widget* add_button_ = nullptr;
  ui::TextField* search_ = nullptr;
  ui::Widget* hint_ = nullptr;
  ui::TreeView* tree_ = nullptr;
  ui::Label* status_ = nullptr;
};

}  // namespace

void add_scene_tree(Editor& editor) {
  const auto panel = std::make_shared<SceneTreePanel*>();
  editor.add_panel({.id = "scene",
                    .title = "Scene",
                    .area = DockArea::left,
                    .make =
                        [panel](Editor& owner, ui::Widget& root) {
                          auto made = std::make_unique<SceneTreePanel>(owner, root);
                          *panel = made.get();
                          return made;
                        },
                    .icon = "tree"});
  const auto has_document = [&editor, panel] {
    return *panel != nullptr && editor.document() != nullptr;
  };
  editor.add_command(
      {.id = "entity.add_child",
       .title = "Add a child",
       .menu = "Entity",
       .run = [&editor] { editor.add_entity(Json::object(), selected_node(editor)->id); },
       .enabled = [&editor] { return selected_node(editor) != nullptr; }});
  editor.add_command({.id = "entity.rename",
                      .title = "Rename",
                      .menu = "Entity",
                      .shortcut = "F2",
                      .run = [panel] { (*panel)->rename_selected(); },
                      .enabled =
                          [&editor, panel] {
                            return *panel != nullptr && editor.selection().entities.size() == 1;
                          }});
  editor.add_command({.id = "entity.find",
                      .title = "Find an entity",
                      .menu = "Edit",
                      .shortcut = "Ctrl+F",
                      .run = [panel] { (*panel)->focus_search(); },
                      .enabled = has_document});
}

}  // namespace tw::editor
