#include <tickwork/core/text.hpp>
#include <tickwork/editor_shell/workbench.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/host/host.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/sdk/engine_build.hpp>
#include <tickwork/ui_desktop/dialog.hpp>
#include <tickwork/workspace/shape.hpp>

#include "bars.hpp"
#include "commands.hpp"
#include "panel_dock.hpp"
#include "safekeeping.hpp"

namespace tw::editor {
namespace {

void ask_in_dialog(ui::Ui& ui, const Question& question, const std::function<void(int)>& answered) {
  ui::Dialog& dialog = ui::Dialog::open(ui, question.title);
  dialog.add_text(question.message);
  const int last = static_cast<int>(question.buttons.size()) - 1;
  for (int index = last; index >= 0; --index) {
    dialog.add_button(
        question.buttons[index], [answered, index] { answered(index); },
        index == 0 ? ui::Dialog::Role::primary : ui::Dialog::Role::plain);
  }
  dialog.on_cancel = [answered, last] { answered(last); };
}

/// A widget that is taken from its parent when this ends.
class Scaffold {
public:
  explicit Scaffold(ui::Widget& parent) : widget(parent.add<ui::Column>()) {}
  ~Scaffold() { std::ignore = widget.detach(); }
  Scaffold(const Scaffold&) = delete;
  Scaffold& operator=(const Scaffold&) = delete;

  ui::Widget& widget;
};

}  // namespace

class Workbench::Parts {
public:
  Parts(ui::Ui& ui, WorkbenchOptions options)
      : ui_(ui), options_(std::move(options)), frame_(ui.root()), editor(options_.project, host()) {
    frame_.widget.set_style("background", "window");
    auto dock = std::make_unique<ui::Dock>();
    dock_ = dock.get();
    add_file_commands(editor, ui, options_);
    add_entity_commands(editor, ui);
    if (options_.equip) options_.equip(editor);
    add_view_commands(editor, *dock_);
    add_help_commands();

    top_bar.emplace(editor, frame_.widget);
    add_document_tabs(editor, frame_.widget);
    frame_.widget.adopt(std::move(dock)).set_grow();
    add_status_bar(editor, frame_.widget);
    ui.on_key = [this](const ui::Event& event) { return run_shortcut(editor, ui_, event); };
    fill_dock(editor, *dock_);
    if (options_.is_attended) attend();
  }

  ~Parts() {
    ui_.on_key = {};
    ui_.set_focus(nullptr);
    while (!ui_.popups().empty()) ui_.close_popup(*ui_.popups().back());
    if (options_.is_attended) store_arrangement(editor, *dock_);
  }
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;

private:
  Host host() {
    return {.wake = options_.wake,
            .show_panel = [this](std::string_view id) { dock_->show(id); },
            .notify = [this](Severity severity,
                             const std::string& text) { ui::show_toast(ui_, text, severity); },
            .ask =
                [this](const Question& question, const std::function<void(int)>& answered) {
                  ask_in_dialog(ui_, question, answered);
                },
            .ask_text =
                [this](const std::string& title, const std::string& text, TextReply answered) {
                  ui::ask_text(ui_, title, text, std::move(answered));
                },
            .ask_file =
                [this](const FileQuestion& question, TextReply answered) {
                  ui::ask_path(ui_, real_file_system(),
                               {question.title, question.folder, question.wants_folder,
                                question.endings.size() == 1 ? question.endings.front() : "",
                                std::move(answered)});
                },
            .capture = options_.capture};
  }

  void add_help_commands() {
    editor.add_command({"help.palette", "Find a command…", "Help", "Ctrl+Shift+P", "",
                        [this] { open_palette(editor, ui_); }});
    editor.add_command({"help.manual", "The editor's manual", "Help", "F1", "", [this] {
                          editor.reveal(
                              {.file = this_engine_build().source_folder + "/docs/editor.md"});
                        }});
    editor.add_command(
        {"help.mcp", "Copy the settings for an MCP client", "Help", "", "", [this] {
           const Json server = Json::object({{"command", host::neighbour_program("tickwork")},
                                             {"args", Json::array({"mcp", editor.project()})}});
           ui_.clipboard().set_text(to_string(server));
           editor.notify("Copied. An agent that runs it edits the documents that are open here.");
         }});
  }

  void attend() {
    restore_arrangement(editor, *dock_);
    dock_->on_change = [this] { store_arrangement(editor, *dock_); };
    watch_for_conflicts(editor);
    offer_recovery(editor);
  }

  ui::Ui& ui_;
  WorkbenchOptions options_;
  /// Before the editor, whose panels must end before their widgets.
  Scaffold frame_;
  ui::Dock* dock_ = nullptr;

public:
  Editor editor;
  std::optional<TopBar> top_bar;
};

Workbench::Workbench(ui::Ui& ui, WorkbenchOptions options)
    : parts_(std::make_unique<Parts>(ui, std::move(options))) {}
Workbench::~Workbench() = default;

Editor& Workbench::editor() { return parts_->editor; }
void Workbench::refresh() { parts_->top_bar->refresh(); }

std::string Workbench::title() const {
  const Editor& editor = parts_->editor;
  const Document* shown = editor.document();
  return concat({unsaved_paths(editor).empty() ? "" : "* ",
                 shown != nullptr ? shown->name() + " - " : "", file_name(editor.project()),
                 " - Tickwork"});
}

void Workbench::import_dropped(const std::string& file) { parts_->editor.import_files({file}, ""); }

}  // namespace tw::editor
