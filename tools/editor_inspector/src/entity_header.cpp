#include "entity_header.hpp"

#include <algorithm>

#include <tickwork/core/text.hpp>
#include <tickwork/editor_widgets/panel_parts.hpp>

#include "form_source.hpp"

namespace tw::editor {
namespace {

/// A check looks at the disk, so it waits until the selection has come to rest.
constexpr double check_delay_seconds = 0.2;

Json on_entity(std::string_view operation, const std::string& document, const std::string& entity) {
  Json made = Json::object({{"op", operation}, {"document", document}});
  if (!entity.empty()) made.set("entity", entity);
  return made;
}

/// Null unless the first of the selection comes from one.
const Asset* selected_prefab(const Editor& editor) {
  const std::vector<std::string>& entities = editor.selection().entities;
  const Node* instance = entities.empty() ? nullptr : instance_of(editor, entities.front());
  if (instance == nullptr) return nullptr;
  const std::string& name = instance->body.at("prefab").as_string();
  const auto by_id = std::ranges::find_if(editor.assets(), [&](const Asset& asset) {
    return name.starts_with("id:") && name.ends_with(asset.id) && !asset.id.empty();
  });
  return by_id != editor.assets().end() ? &*by_id : editor.find_asset(name + ".prefab.json");
}

void change_overrides(Editor& editor, std::string_view operation, const std::string& label) {
  Json operations = Json::array();
  for (const std::string& entity : editor.selection().entities) {
    if (instance_of(editor, entity) == nullptr) continue;
    operations.push_back(on_entity(operation, editor.document()->path, entity));
  }
  editor.edit(label, std::move(operations));
}

}  // namespace

EntityHeader::EntityHeader(Editor& editor, ui::Widget& parent)
    : editor_(editor),
      root_(parent.add<ui::Column>()),
      name_row_(root_.add<ui::Row>().set_padding(8).set_gap(8)),
      instance_(root_.add<ui::Column>().set_padding({8, 0, 8, 8}).set_gap(4)),
      problems_(root_.add<ui::Column>().set_id("inspector.problems")) {}

void EntityHeader::show(const std::vector<std::string>& entities) {
  root_.set_visible(!entities.empty());
  const std::string document = entities.empty() ? "" : editor_.document()->path;
  const bool is_other = entities != entities_ || document != document_;
  entities_ = entities;
  document_ = document;
  ++latest_check_;
  if (is_other) {
    problems_.clear();
    name_row_.clear();
    if (!entities.empty()) add_name_field();
  }
  if (entities.empty()) return;
  show_instance();
  if (entities.size() > 1) return;
  const std::optional<ResolvedEntity> entity = editor_.resolve(entities.front());
  name_row_.get<ui::Icon>("inspector.icon")
      .set_icon(icon_of_entity(entity ? entity->value : Json()));
  auto& name = name_row_.get<ui::TextField>("inspector.name");
  if (!name.edited()) name.set_text(title_of_entity(editor_, entities.front()));
  show_problems_soon();
}

void EntityHeader::add_name_field() {
  name_row_.add<ui::Icon>("list", "muted").set_id("inspector.icon");
  if (entities_.size() > 1) {
    name_row_.add<ui::Label>(counted(entities_.size(), "entity"), "heading");
    return;
  }
  auto& name = name_row_.add<ui::TextField>("", "Name");
  name.set_id("inspector.name")
      .set_grow()
      .set_tooltip(entities_.front().empty() ? "" : "ID: " + entities_.front());
  name.on_commit =
      [this, operation = on_entity("set", document_, entities_.front())](const std::string& text) {
        if (text.empty()) return show(std::vector(entities_));
        Json rename = operation;
        rename.set("path", "name");
        rename.set("value", text);
        editor_.edit("Rename to " + text, Json::array({rename}));
      };
}

void EntityHeader::show_instance() {
  instance_.clear();
  const Node* instance = instance_of(editor_, entities_.front());
  instance_.set_visible(instance != nullptr);
  if (instance == nullptr) return;
  const auto add_button = [&](ui::Widget& row, std::string_view text, std::string_view tooltip,
                              const char* command) -> ui::Button& {
    auto& button = row.add<ui::Button>(text, [this, command] { editor_.run(command); });
    button.set_id(command).set_tooltip(tooltip);
    return button;
  };
  ui::Widget& row = instance_.add<ui::Row>();
  add_button(row, instance->body.at("prefab").as_string(), "Open the prefab", "entity.open_prefab")
      .set_icon("prefab")
      .add_class("flat")
      .set_grow()
      .set_width(0)
      .set_justify(ui::Alignment::start)
      .set_style("color", "accent");
  add_button(row, "Apply", "Move every override into the prefab", "entity.apply_overrides");
  add_button(row, "Revert", "Drop every override but its name and place",
             "entity.revert_overrides");
  if (entities_.size() > 1 || instance->id != entities_.front() ||
      !instance->body.contains("overrides"))
    return;
  // No row of the tree leads to these overrides.
  for (const JsonMember& each : instance->body.at("overrides").members()) {
    const std::string inner = concat({instance->id, instance->id.empty() ? "" : "/", each.key});
    if (editor_.resolve(inner)) continue;
    const bool is_removed = each.value.is_null();
    ui::Widget& line = instance_.add<ui::Row>();
    line.add<ui::Label>(
            concat({"'", each.key,
                    is_removed ? "' is removed" : "' is overridden, but is not in the prefab"}),
            is_removed ? "muted" : "warning")
        .set_wraps(true)
        .set_grow();
    line.add<ui::Button>(is_removed ? "Restore" : "Drop", [this, inner] {
      editor_.edit("Revert " + inner, Json::array({on_entity("revert", document_, inner)}));
    });
  }
}

void EntityHeader::show_problems_soon() {
  if (editor_.schema().is_null()) return;
  const auto show_result = [this, check = latest_check_](const Json& result) {
    if (check != latest_check_) return;
    problems_.clear();
    for (Diagnostic& problem : diagnostics_of(result)) {
      problem.place = {};
      add_diagnostic(problems_, editor_, problem);
    }
  };
  editor_.after(check_delay_seconds, [this, check = latest_check_, show_result] {
    if (check != latest_check_) return;
    editor_.start_call("read",
                       Json::object({{"document", document_}, {"entity", entities_.front()}}),
                       show_result);
  });
}

void add_instance_commands(Editor& editor) {
  const auto has_instance = [&editor] {
    const std::vector<std::string>& entities = editor.selection().entities;
    return !entities.empty() && instance_of(editor, entities.front()) != nullptr;
  };
  const auto open_prefab = [&editor] {
    const Asset* prefab = selected_prefab(editor);
    prefab != nullptr ? static_cast<void>(editor.open(std::string(prefab->path)))
                      : editor.notify("The project has no such prefab.");
  };
  editor.add_command({.id = "entity.open_prefab",
                      .title = "Open its prefab",
                      .menu = "Entity",
                      .run = open_prefab,
                      .enabled = has_instance});
  editor.add_command(
      {.id = "entity.apply_overrides",
       .title = "Apply overrides to the prefab",
       .menu = "Entity",
       .run = [&editor] { change_overrides(editor, "apply_overrides", "Apply overrides"); },
       .enabled = has_instance});
  editor.add_command({.id = "entity.revert_overrides",
                      .title = "Revert overrides",
                      .menu = "Entity",
                      .run = [&editor] { change_overrides(editor, "revert", "Revert overrides"); },
                      .enabled = has_instance});
}

}  // namespace tw::editor
