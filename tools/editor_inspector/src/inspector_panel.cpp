#include <algorithm>
#include <memory>

#include <tickwork/editor_inspector/inspector.hpp>
#include <tickwork/editor_widgets/panel_parts.hpp>
#include <tickwork/editor_widgets/picker.hpp>
#include <tickwork/ui/scrolling.hpp>

#include "asset_details.hpp"
#include "entity_header.hpp"
#include "form_view.hpp"

namespace tw::editor {
namespace {

std::string icon_of_addition(const FormAddition& addition) {
  if (addition.group == "Members") {
    return std::string(icon_of_entity(Json::object({{addition.path, {}}})));
  }
  if (addition.group == "Values") return "key";
  if (addition.group == "Installers") return "plug";
  return addition.group == "Processes" ? "process" : "script";
}

class InspectorPanel final : public Panel {
public:
  InspectorPanel(Editor& editor, ui::Widget& root)
      : editor_(editor),
        hint_(add_hint(root, "select", "Select an entity or an asset.")),
        page_(root.add<ui::ScrollArea>()),
        schema_note_(page_.add<ui::Row>().set_padding({8, 8, 8, 0}).set_gap(8)),
        header_(editor, page_),
        above_form_(page_.add<ui::Column>()),
        view_(editor, page_),
        details_(editor, above_form_, page_.add<ui::Column>()),
        footer_(page_.add<ui::Column>().set_padding(8)) {
    hint_.add<ui::Button>("Project settings", [&editor] { editor.run("project.settings"); });
    page_.set_id("inspector.page");
    schema_note_.add<ui::Icon>("warning", "warning");
    schema_note_.add<ui::Label>("", "muted small")
        .set_wraps(true)
        .set_id("inspector.schema")
        .set_grow();
    auto& add = footer_.add<ui::Button>("Add…");
    add.set_icon("plus").set_id("inspector.add");
    add.set_tooltip("A member, installer, behaviour, value or process");
    add.on_click = [this, &add] { pick_addition(add); };
  }

  void update(const Changes& changes) override {
    const Selection& selection = editor_.selection();
    if (!(changes.selection || changes.document || changes.schema || changes.assets ||
          !changes.documents.empty() || !changes.entities.empty())) {
      return;
    }
    const bool has_entities = !selection.entities.empty() && editor_.document() != nullptr;
    FormTarget target = details_.show(has_entities ? "" : selection.asset);
    if (has_entities) target = {editor_.document()->path, selection.entities, ""};
    header_.show(target.entities);
    view_.show(target);
    const bool has_any = has_entities || !above_form_.children().empty();
    hint_.set_visible(!has_any);
    page_.set_visible(has_any);
    footer_.set_visible(has_entities && view_.form() != nullptr &&
                        !view_.form()->additions().empty());
    show_schema_note(has_entities);
  }

  void explain_asset() {
    editor_.show_panel("inspector");
    update(Changes::everything());
    details_.explain();
  }

private:
  void show_schema_note(bool has_entities) {
    const bool has_failed = editor_.schema_state() == "failed";
    schema_note_.set_visible(has_entities && (has_failed || editor_.schema().is_null()));
    schema_note_.get("inspector.schema")
        .set_text(
            !has_failed
                ? "The game is compiling. Until it has, its values are shown as they are written."
            : editor_.schema().is_null()
                ? "The game does not compile, so its values are shown as they are written. The "
                  "Build panel says why."
                : "The game does not compile, so these fields are from its last good build.");
  }

  void pick_addition(ui::Widget& anchor) {
    if (view_.form() == nullptr) return;
    const std::vector<FormAddition> additions = view_.form()->additions();
    std::vector<PickerItem> items;
    items.reserve(additions.size());
    for (const FormAddition& each : additions)
      items.push_back({each.label, each.group, icon_of_addition(each)});
    open_picker(anchor, std::move(items), [this, additions](std::size_t index) {
      const FormAddition& chosen = additions[index];
      view_.send("Add " + chosen.label, [chosen](const Form& form) { return form.add(chosen); });
    });
  }

  Editor& editor_;
  ui::Widget& hint_;
  ui::Widget& page_;
  ui::Widget& schema_note_;
  EntityHeader header_;
  ui::Widget& above_form_;
  FormView view_;
  AssetDetails details_;
  ui::Widget& footer_;
};

}  // namespace

void add_inspector_panel(Editor& editor) {
  const auto panel = std::make_shared<InspectorPanel*>();
  editor.add_panel({.id = "inspector",
                    .title = "Inspector",
                    .area = DockArea::right,
                    .make =
                        [panel](Editor& owner, ui::Widget& root) {
                          auto made = std::make_unique<InspectorPanel>(owner, root);
                          *panel = made.get();
                          return made;
                        },
                    .icon = "edit"});
  add_instance_commands(editor);
  editor.add_command(
      {.id = "project.settings", .title = "Project settings", .menu = "File", .run = [&editor] {
         editor.select_asset("project.json");
         editor.show_panel("inspector");
       }});
  editor.add_command({.id = "asset.why",
                      .title = "Why is this included?",
                      .run = [panel] { (*panel)->explain_asset(); },
                      .enabled =
                          [&editor, panel] {
                            return *panel != nullptr &&
                                   editor.find_asset(editor.selection().asset) != nullptr;
                          }});
}

}  // namespace tw::editor
