#include <algorithm>

#include <tickwork/core/text.hpp>
#include <tickwork/workspace/shape.hpp>

#include "bars.hpp"

namespace tw::editor {
namespace {

void show_code_state(const Editor& editor, ui::Icon& icon, ui::Widget& label) {
  const bool has_failed = editor.schema_state() == "failed";
  const bool is_running = editor.schema_state() == "running";
  icon.set_icon(has_failed ? "error" : is_running ? "clock" : "success");
  icon.set_class("error", has_failed)
      .set_class("warning", is_running)
      .set_class("success", !has_failed && !is_running);
  label.set_text(has_failed   ? "The game does not compile"
                 : is_running ? "Compiling the game…"
                              : "The game compiles");
  label.parent()->set_tooltip(
      editor.schema_problems().empty() ? "" : to_string(editor.schema_problems().front()));
}

std::string counts_in(const Editor& editor) {
  if (editor.document() == nullptr) return {};
  const std::size_t count = editor.document()->entity_count();
  const std::size_t selected = editor.selection().entities.size();
  return concat({selected > 0 ? concat({selected, " of "}) : "", count,
                 count == 1 ? " entity" : " entities"});
}

/// Such as "Set position · by agent", so that nothing changes under the user's eyes unexplained.
std::string latest_event(const Editor& editor) {
  const Json& notice = editor.status().at("latest");
  const std::string event = text_or(notice, "event");
  const std::string author = text_or(notice, "author");
  if (event.empty() || event == "conflict") return {};
  const std::string what = event == "save"
                               ? "Saved " + text_or(notice.at("documents").at(0), "document")
                               : concat({event == "undo"   ? "Undone: "
                                         : event == "redo" ? "Redone: "
                                                           : "",
                                         text_or(notice, "label")});
  return author == "editor" ? what : concat({what, "  ·  by ", author});
}

}  // namespace

void add_status_bar(Editor& editor, ui::Widget& parent) {
  auto& bar = parent.add<ui::Row>();
  bar.add_class("statusbar").set_gap(16);
  auto& code = bar.add<ui::Row>();
  auto& icon = code.add<ui::Icon>();
  ui::Widget& state = code.add<ui::Label>("", "muted small").set_id("status.code");
  code.set_cursor(Cursor::hand).on_event = [&editor](const ui::Event& event) {
    if (event.is_press()) editor.show_panel("build");
    return event.is_press();
  };
  ui::Widget& latest = bar.add<ui::Label>("", "muted small").set_id("status.latest").set_grow();
  ui::Widget& counts = bar.add<ui::Label>("", "muted small").set_id("status.counts");
  editor.on_change([&](const Changes& changes) {
    if (changes.schema) show_code_state(editor, icon, state);
    if (changes.history) latest.set_text(latest_event(editor));
    counts.set_text(counts_in(editor));
  });
}

}  // namespace tw::editor
