#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>

#include "bars.hpp"
#include "commands.hpp"

namespace tw::editor {
namespace {

void add_tab(Editor& editor, ui::Widget& row, const Document& document) {
  const bool is_shown = &document == editor.document();
  auto& tab = row.add<ui::Row>();
  tab.set_id("tab " + document.path)
      .set_tooltip(document.path)
      .set_gap(6)
      .set_padding({10, 0, 3, 0});
  tab.set_height(26).set_style("radius", 6).set_style("shrink", 1);
  if (is_shown) tab.set_style("background", "raised");
  tab.add<ui::Icon>(document.kind == DocumentKind::scene ? "scene" : "prefab",
                    is_shown ? "accent" : "faint");
  tab.add<ui::Label>(file_name(document.name()), is_shown ? "" : "muted");
  if (document.unsaved)
    tab.add<ui::Icon>("dot", document.conflict.empty() ? "warning" : "error")
        .set_tooltip("Not saved");
  tab.add<ui::IconButton>("close", "Close  (Ctrl+W)",
                          [&editor, &document] { close_tab(editor, document.path); })
      .set_width(20)
      .set_height(20)
      .set_padding(0)
      .set_style("color", "muted");
  tab.on_event = [&editor, &document](const ui::Event& event) {
    if (event.is_press()) editor.open(document.path);
    if (event.is_press(MouseCode::middle)) close_tab(editor, document.path);
    return event.kind == ui::Event::Kind::press;
  };
}

}  // namespace

void add_document_tabs(Editor& editor, ui::Widget& parent) {
  auto& row = parent.add<ui::Row>();
  row.set_height(30).set_gap(2).set_padding({6, 0, 6, 4});
  editor.on_change([&editor, &row, drawn = std::string("?")](const Changes& changes) mutable {
    if (!changes.document && changes.documents.empty()) return;
    std::vector<const Document*> documents;
    std::string state;
    for (const std::string& path : editor.open_paths()) {
      const Document* document = editor.document_at(path);
      if (document == nullptr) continue;
      documents.push_back(document);
      state += concat({path, document->unsaved, document->conflict, document == editor.document()});
    }
    if (std::exchange(drawn, state) == state) return;
    row.clear();
    for (const Document* document : documents) add_tab(editor, row, *document);
    row.add<ui::IconButton>("plus", "Open a scene or prefab  (Ctrl+O)",
                            [&editor] { editor.run("file.open"); });
  });
}

}  // namespace tw::editor
