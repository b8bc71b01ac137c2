#include <algorithm>
#include <memory>

#include <tickwork/core/text.hpp>
#include <tickwork/editor_form/form.hpp>
#include <tickwork/editor_inspector/inspector.hpp>
#include <tickwork/editor_widgets/panel_parts.hpp>
#include <tickwork/editor_widgets/text_search.hpp>
#include <tickwork/ui/fields.hpp>
#include <tickwork/ui/scrolling.hpp>
#include <tickwork/workspace/shape.hpp>

namespace tw::editor {
namespace {

const std::vector<std::string>& key_types() {
  static const std::vector<std::string> types{"bool", "int",   "float", "name",  "vec2",
                                              "vec3", "ivec2", "rect",  "color", "entity"};
  return types;
}

/// Where a key's value is written.
struct KeyUse {
  std::string document;
  std::string entity;
  Json value;
  bool is_override = false;
};

void add_uses(const Document& document, const Node& node, const std::string& key,
              std::vector<KeyUse>& uses) {
  const auto look_in = [&](const Json& layer, std::string entity) {
    const Json* value = layer.contains("values") ? layer.at("values").find(key) : nullptr;
    if (value == nullptr) return;
    uses.push_back({document.path, std::move(entity), *value, node.body.contains("prefab")});
  };
  look_in(node.body, node.id);
  if (!node.body.contains("overrides")) return;
  for (const JsonMember& inner : node.body.at("overrides").members()) {
    look_in(inner.value, concat({node.id, node.id.empty() ? "" : "/", inner.key}));
  }
}

std::vector<KeyUse> uses_in_project(Editor& editor, const std::string& key) {
  std::vector<KeyUse> uses;
  for (const Asset& asset : std::vector(editor.assets().begin(), editor.assets().end())) {
    const bool has_entities = asset.kind == "scene" || asset.kind == "prefab";
    const Document* document = has_entities ? editor.document_at(asset.path) : nullptr;
    if (document == nullptr) continue;
    add_uses(*document, document->root(), key, uses);
    document->for_each([&](const Node& node) { add_uses(*document, node, key, uses); });
  }
  return uses;
}

Json on_key(std::string_view operation, const std::string& key, const Json& value = {}) {
  Json made = Json::object(
      {{"op", operation}, {"document", "project.json"}, {"path", path_with("keys", key)}});
  if (operation == "set") made.set("value", value);
  return made;
}

Json declaration_of(const std::string& type, const std::string& description) {
  if (description.empty()) return type;
  return Json::object({{"type", type}, {"description", description}});
}

class KeysPanel final : public Panel {
public:
  KeysPanel(Editor& editor, ui::Widget& root) : editor_(editor) {
    ui::Widget& bar = root.add<ui::Row>().add_class("toolbar");
    name_ = &bar.add<ui::TextField>("", "Find or name a key");
    name_->set_icon("key").set_id("keys.name").set_grow().set_width(0);
    name_->on_change = [this](const std::string& /*text*/) { list_keys(); };
    name_->on_submit = [this](const std::string& /*text*/) { add_key(); };
    type_ = &bar.add<ui::Dropdown>(key_types(), 1);
    type_->set_id("keys.type").set_width(76);
    add_ = &bar.add<ui::IconButton>("plus", "Declare the key", [this] { add_key(); });
    hint_ = &add_hint(root, "key", "");
    list_ = &root.add<ui::ScrollArea>().set_padding(8).set_gap(6);
  }

  void update(const Changes& changes) override {
    const Document* project = editor_.document_at("project.json");
    const Json* keys = project != nullptr ? project->root().body.find("keys") : nullptr;
    const Json now = keys != nullptr ? *keys : Json();
    if (!changes.schema && now == declared_) return;
    declared_ = now;
    list_keys();
  }

private:
  void list_keys() {
    const ui::Widget* focused = list_->ui() != nullptr ? list_->ui()->focused() : nullptr;
    const std::string focused_id = list_->contains(focused) ? focused->id() : "";
    list_->clear();
    const TextSearch search(name_->text());
    for (const JsonMember& key : declared_.members()) {
      if (search.matches(key.key)) add_declared(key.key, key.value);
    }
    const Json* in_schema = editor_.schema().find("keys");
    for (const Json& key : in_schema != nullptr ? in_schema->items() : std::span<const Json>()) {
      const std::string name = text_or(key, "name");
      if (key.contains("declared_in") || declared_.contains(name) || !search.matches(name))
        continue;
      ui::Widget& row = list_->add<ui::Row>().set_padding({8, 0, 8, 0});
      row.add<ui::Icon>("code", "faint").set_tooltip("Declared in the game's code");
      row.add<ui::Label>(name).set_grow();
      row.add<ui::Label>(text_or(key, "type"), "muted small");
      add_finder(row, name);
    }
    if (ui::Widget* again = focused_id.empty() ? nullptr : list_->find(focused_id)) again->focus();
    const bool is_empty = list_->children().empty();
    list_->set_visible(!is_empty);
    hint_->set_visible(is_empty);
    hint_->get("hint").set_text(
        search.empty() ? "A key names a value that any entity can have, such as 'armour'."
                       : "Press Enter to declare it.");
    add_->set_enabled(!search.empty() && !declared_.contains(name_->text()));
  }

  void add_declared(const std::string& key, const Json& declaration) {
    const std::string type =
        declaration.is_string() ? declaration.as_string() : text_or(declaration, "type");
    const std::string description = text_or(declaration, "description");
    ui::Widget& card = list_->add<ui::Column>().add_class("card").set_padding(8).set_gap(4);
    ui::Widget& row = card.add<ui::Row>();
    auto& name = row.add<ui::TextField>(key);
    name.set_id("key.name:" + key).set_grow().set_width(0);
    name.on_commit = [this, key](const std::string& text) { rename(key, text); };
    const auto known = std::ranges::find(key_types(), type);
    auto& types = row.add<ui::Dropdown>(
        key_types(),
        known != key_types().end() ? static_cast<int>(known - key_types().begin()) : -1);
    types.set_id("key.type:" + key).set_width(76);
    types.on_change = [this, key, description](int index) {
      send("Change the type of " + key,
           Json::array({on_key("set", key, declaration_of(key_types().at(index), description))}));
    };
    add_finder(row, key);
    row.add<ui::IconButton>("trash", "Remove the key", [this, key] { remove(key); })
        .set_id("key.remove:" + key);
    auto& about = card.add<ui::TextField>(description, "What it means");
    about.set_id("key.description:" + key);
    about.on_commit = [this, key, type](const std::string& text) {
      send("Describe " + key, Json::array({on_key("set", key, declaration_of(type, text))}));
    };
  }

  void add_finder(ui::Widget& row, const std::string& key) {
    row.add<ui::IconButton>("search", "Select the entities that have it",
                            [this, key] { select_holders(key); })
        .set_id("key.find:" + key);
  }

  void select_holders(const std::string& key) {
    const Document* document = editor_.document();
    if (document == nullptr) return;
    std::vector<std::string> holders;
    const auto look_in = [&](const Node& node) {
      for (const ResolvedEntity& entity : editor_.expand(node)) {
        if (entity.value.contains("values") && entity.value.at("values").contains(key))
          holders.push_back(entity.id);
      }
    };
    if (document->kind == DocumentKind::prefab) look_in(document->root());
    document->for_each(look_in);
    editor_.notify(concat({"'", key, "' is set on ", counted(holders.size(), "entity"), " here."}));
    editor_.select(std::move(holders));
  }

  /// After a refusal, the list shows what is true again.
  void send(std::string label, Json operations) {
    editor_.edit(std::move(label), std::move(operations), [this](const Json& result) {
      if (!flag_or(result, "ok")) list_keys();
    });
  }

  void add_key() {
    const std::string key = name_->text();
    if (!add_->enabled()) return;
    const Json operation = on_key("set", key, key_types().at(type_->selected()));
    editor_.edit("Declare " + key, Json::array({operation}), [this](const Json& result) {
      if (flag_or(result, "ok")) name_->set_text("");
      list_keys();
    });
  }

  /// In every scene and prefab too, as one step.
  void rename(const std::string& key, const std::string& name) {
    if (name.empty() || !declared_.contains(key) || declared_.contains(name)) {
      if (!name.empty() && name != key)
        editor_.notify(concat({"There is already a key '", name, "'."}));
      return list_keys();
    }
    Json keys = declared_;
    keys.rename(key, name);
    Json operations = Json::array({Json::object(
        {{"op", "set"}, {"document", "project.json"}, {"path", "keys"}, {"value", keys}})});
    for (const KeyUse& use : uses_in_project(editor_, key)) {
      Json operation = Json::object({{"op", use.is_override ? "revert" : "remove"},
                                     {"document", use.document},
                                     {"path", path_with("values", key)}});
      if (!use.entity.empty()) operation.set("entity", use.entity);
      operations.push_back(operation);
      operation.set("op", "set");
      operation.set("path", path_with("values", name));
      operation.set("value", use.value);
      operations.push_back(std::move(operation));
    }
    send(concat({"Rename ", key, " to ", name}), std::move(operations));
  }

  void remove(const std::string& key) {
    const auto go_on = [this, key](int button) {
      if (button == 0) send("Remove the key " + key, Json::array({on_key("remove", key)}));
    };
    const std::size_t count = uses_in_project(editor_, key).size();
    if (count == 0) return go_on(0);
    editor_.ask({concat({"Remove '", key, "'?"}),
                 concat({"It is set on ", counted(count, "entity"),
                         ". Those values are kept, and reported as unknown."}),
                 {"Remove", "Cancel"}},
                go_on);
  }

  Editor& editor_;
  Json declared_;
  ui::TextField* name_ = nullptr;
  ui::Dropdown* type_ = nullptr;
  ui::Widget* add_ = nullptr;
  ui::Widget* hint_ = nullptr;
  ui::Widget* list_ = nullptr;
};

}  // namespace

void add_keys_panel(Editor& editor) {
  editor.add_panel(
      {.id = "keys",
       .title = "Keys",
       .area = DockArea::right,
       .make = [](Editor& owner,
                  ui::Widget& root) { return std::make_unique<KeysPanel>(owner, root); },
       .icon = "key"});
}

}  // namespace tw::editor
