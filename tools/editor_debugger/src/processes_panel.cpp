#include <algorithm>
#include <set>
#include <utility>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/ui/fields.hpp>
#include <tickwork/ui_desktop/menu.hpp>

#include "row_tree.hpp"
#include "wait_card.hpp"

namespace tw::editor {
namespace {

bool has_flag(std::span<const Json> mask, std::string_view flag) {
  return std::ranges::find(mask, Json(flag)) != mask.end();
}

ui::TreeRow describe_process(const Json& process) {
  const std::string name = text_of(process, "name");
  const std::string state = text_of(process, "state");
  const bool is_bucket = state.empty() && has_flag(items_of(process, "mask"), "container");
  ui::TreeRow row{.text = is_bucket && !name.empty() ? name : text_of(process, "label"),
                  .icon = is_bucket ? "folder" : "process"};
  if (!is_bucket && !name.empty()) row.text += concat({" “", name, "”"});
  if (!state.empty()) row.text += " · " + state;
  if (is_bucket || process.contains("blocked"))
    row.color = process.contains("blocked") ? "faint" : "muted";
  if (process.contains("frozen")) {
    row.icon = "snowflake";
    row.color = "accent";
  }
  if (const std::span<const Json> lines = items_of(process, "lines"); !lines.empty()) {
    row.detail =
        concat({file_name(text_of(lines.back(), "file")), ':', number_of(lines.back(), "line")});
    row.tooltip = "Waits for " + describe_wait(process.find("wait"));
  }
  return row;
}

class ProcessesPanel final : public DebuggerPanel {
public:
  ProcessesPanel(Editor& editor, Debugger& debugger, ui::Widget& root)
      : DebuggerPanel(editor, debugger, root) {
    add_toolbar();
    auto& stack = root.add<ui::Stack>();
    stack.set_grow().set_height(0);
    body_ = &stack.add<ui::Row>();
    body_->set_gap(0).set_align(ui::Alignment::stretch);
    add_tree();
    body_->add<ui::Separator>();
    card_.emplace(editor, debugger, *body_);
    placeholder_ = &add_placeholder(stack);
    placeholder_->set_text("Play the game or open a replay to see its processes.");
    watch(TickView::processes, [this] { show_listing(); });
    debugger.on_change([this] { follow_focus(); });
    show_listing();
  }

private:
  [[nodiscard]] const Json& listing() { return debugger().view(TickView::processes); }

  void add_toolbar() {
    toolbar_ = &root().add<ui::Row>();
    toolbar_->add_class("toolbar");
    filter_ = &toolbar_->add<ui::TextField>("", "Type, name or state");
    filter_->set_icon("search").set_id("processes.filter").set_width(200);
    filter_->on_change = [this](const std::string&) { show_listing(); };
    freeze_ = &toolbar_->add<ui::Button>("Freeze", [this] { toggle_frozen(); });
    freeze_->set_icon("snowflake").add_class("flat").set_id("processes.freeze");
    freeze_->set_tooltip("Stop time for the chosen process and all below it");
    auto& masks = toolbar_->add<ui::Button>("Freeze a mask");
    masks.set_icon("filter").add_class("flat").set_id("processes.masks");
    masks.on_click = [this, &masks] { ui::open_menu(*masks.ui(), mask_items(), masks.area()); };
    count_ = &add_cell(*toolbar_, 1, "small faint");
    count_->set_style("text_align", "end").set_padding({0, 0, 6, 0});
  }

  void add_tree() {
    auto& view = body_->add<ui::TreeView>();
    view.set_id("processes.tree").set_width(0).set_grow();
    tree_.emplace(view);
    view.set_all_open(true);
    view.describe = [this](ui::TreeId id) {
      const RowTree::Row* row = tree_->find(id);
      return row != nullptr ? describe_process(*row->json) : ui::TreeRow();
    };
    view.on_select = [this] {
      if (const RowTree::Row* row = tree_->selected()) debugger().set_focus(row->path);
    };
    view.on_activate = [this](ui::TreeId) { open_source(); };
    view.on_node_menu = [this](ui::TreeId id, Vec2 position) {
      if (id != 0 && chosen() != nullptr) open_process_menu(position);
    };
  }

  [[nodiscard]] const Json* chosen() const {
    const RowTree::Row* row = tree_->find(RowTree::id_of(chosen_path_));
    return row != nullptr ? row->json : nullptr;
  }

  void open_process_menu(Vec2 position) {
    const std::string state_path = chosen_path_ + ".state";
    ui::open_menu(*root().ui(),
                  {{.text = chosen()->contains("frozen") ? "Thaw" : "Freeze with all below it",
                    .run = [this] { toggle_frozen(); },
                    .icon = "snowflake"},
                   {.text = "Go to its last change of state",
                    .run = [this, state_path] { debugger().go_to_last_change(state_path); },
                    .icon = "history"},
                   {.text = "Open the line at which it waits",
                    .run = [this] { open_source(); },
                    .icon = "code",
                    .enabled = !items_of(*chosen(), "lines").empty()}},
                  {position.x, position.y});
  }

  void open_source() {
    if (chosen() == nullptr || items_of(*chosen(), "lines").empty()) return;
    const Json& line = items_of(*chosen(), "lines").back();
    editor().reveal({text_of(line, "file"), static_cast<int>(number_of(line, "line"))});
  }

  void toggle_frozen() {
    const Json* process = chosen();
    if (process == nullptr) return;
    const Json handle = Json::array({process->at("id"), process->at("generation")});
    debugger().freeze(Json::object({{"process", handle}}), !process->contains("frozen"));
  }

  /// The flags that some process has or that are blocked, but for those that the engine sets.
  std::vector<ui::MenuItem> mask_items() {
    const std::span<const Json> blocked = items_of(listing(), "blocking");
    std::set<std::string> flags{"pausable"};
    for (const Json& flag : blocked) flags.insert(flag.as_string());
    for (const Json& process : items_of(listing(), "rows")) {
      for (const Json& flag : items_of(process, "mask")) flags.insert(flag.as_string());
    }
    for (const char* own : {"disabled", "sleeping", "transitioning", "container", "debugging"})
      flags.erase(own);
    std::vector<ui::MenuItem> items;
    for (const std::string& flag : flags) {
      const bool is_frozen = has_flag(blocked, flag);
      items.push_back({.text = flag,
                       .run =
                           [this, flag, is_frozen] {
                             debugger().freeze(Json::object({{"mask", Json::array({flag})}}),
                                               !is_frozen);
                           },
                       .checked = is_frozen});
    }
    return items;
  }

  void show_listing() {
    const bool has_any = !listing().is_null();
    body_->set_visible(has_any);
    placeholder_->set_visible(!has_any);
    toolbar_->set_enabled(has_any);
    if (!has_any) card_->forget_sources();
    tree_->clear();
    tree_->add_listing(listing(), filter_->text());
    const std::size_t listed = items_of(listing(), "rows").size();
    const std::int64_t count = number_of(listing(), "count");
    count_->set_text(
        has_any
            ? concat({std::cmp_less(listed, count) ? concat({"the first ", listed, " of "}) : "",
                      count, " processes at tick ", number_of(listing(), "tick")})
            : "");
    show_chosen();
  }

  void follow_focus() {
    const std::string& focus = debugger().focus();
    if (focus == chosen_path_ || !focus.starts_with("processes")) return;
    chosen_path_ = focus;
    show_chosen();
  }

  void show_chosen() {
    tree_->select(chosen_path_);
    card_->show(chosen());
    freeze_->set_enabled(chosen() != nullptr);
    freeze_->set_text(chosen() != nullptr && chosen()->contains("frozen") ? "Thaw" : "Freeze");
  }

  ui::Widget* toolbar_ = nullptr;
  ui::TextField* filter_ = nullptr;
  ui::Button* freeze_ = nullptr;
  ui::Label* count_ = nullptr;
  ui::Widget* body_ = nullptr;
  ui::Label* placeholder_ = nullptr;
  std::optional<RowTree> tree_;
  std::optional<WaitCard> card_;
  std::string chosen_path_;
};

}  // namespace

std::unique_ptr<Panel> make_processes_panel(Editor& editor, Debugger& debugger, ui::Widget& root) {
  return std::make_unique<ProcessesPanel>(editor, debugger, root);
}

}  // namespace tw::editor
