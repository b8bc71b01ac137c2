#include <map>
#include <memory>

#include <tickwork/core/text.hpp>
#include <tickwork/editor_reports/reports.hpp>
#include <tickwork/editor_widgets/panel_parts.hpp>
#include <tickwork/ui/controls.hpp>
#include <tickwork/ui/scrolling.hpp>
#include <tickwork/workspace/shape.hpp>

namespace tw::editor {
namespace {

struct AuthorLook {
  std::string name;
  std::string_view icon;
  std::string_view color;
};

AuthorLook look_of_author(const std::string& author) {
  if (author == "editor") return {"You", "user", "muted"};
  if (author == "disk") return {"Changed on disk", "file", "warning"};
  if (author.starts_with("mcp:")) return {author.substr(4) + " (MCP)", "robot", "accent"};
  return {author, "plug", "accent"};
}

/// The newest step is first. The last row stands for the time before any.
class HistoryPanel final : public Panel {
public:
  HistoryPanel(Editor& editor, ui::Widget& root) : editor_(editor) {
    ui::Widget& bar = root.add<ui::Row>().add_class("toolbar");
    undo_ = &bar.add<ui::IconButton>("undo", "Undo", [this] { take_step(false); });
    redo_ = &bar.add<ui::IconButton>("redo", "Redo", [this] { take_step(true); });
    bar.add<ui::Label>("Double-click a step to go to it", "faint small").set_grow();
    list_ = &root.add<ui::VirtualList>();
    list_->set_id("history.steps");
    list_->set_row_height(38);
    list_->make_row = [](ui::Widget& row) {
      row.set_gap(8).add<ui::Icon>().set_id("icon");
      ui::Widget& lines = row.add<ui::Column>().set_grow().set_width(0);
      lines.add<ui::Label>().set_id("label");
      ui::Widget& below = lines.add<ui::Row>().set_gap(6);
      below.add<ui::Label>("", "small").set_id("author");
      below.add<ui::Label>("", "faint small").set_id("documents").set_grow();
      row.add<ui::Icon>("arrow_left", "accent")
          .set_id("now")
          .set_tooltip("The project is as this step left it");
    };
    list_->bind_row = [this](ui::Widget& row, std::size_t age) { show_step(row, age); };
    list_->on_activate = [this](std::size_t age) { go_to(age); };
  }

  void update(const Changes& changes) override {
    if (changes.history) read_again();
  }

private:
  static constexpr std::size_t page_size = 100;

  void read_again() {
    pages_.clear();
    total_ = integer_or(page(0), "total", 0);
    undone_count_ = 0;
    while (undone_count_ < total_ && flag_or(step(undone_count_), "undone")) ++undone_count_;
    undo_->set_enabled(undone_count_ < total_);
    redo_->set_enabled(undone_count_ > 0);
    list_->set_count(total_ + 1);
    list_->set_selection({});
  }

  const Json& page(std::size_t number) {
    const auto [known, is_new] = pages_.try_emplace(number);
    if (is_new) {
      known->second = editor_.call(
          "history", Json::object({{"first", number * page_size}, {"count", page_size}}));
    }
    return known->second;
  }

  /// Null past the oldest.
  Json step(std::size_t age) {
    const Json* steps = page(age / page_size).find("steps");
    return steps != nullptr && age % page_size < steps->size() ? steps->at(age % page_size)
                                                               : Json();
  }

  void show_step(ui::Widget& row, std::size_t age) {
    const Json shown = step(age);
    const AuthorLook author = shown.is_null() ? AuthorLook{"Before any edit", "home", "muted"}
                                              : look_of_author(text_or(shown, "author"));
    const bool is_undone = age < undone_count_;
    std::string documents;
    for (const Json& path :
         shown.is_null() ? std::span<const Json>() : shown.at("documents").items()) {
      documents += concat({documents.empty() ? "" : ", ", path.as_string()});
    }
    auto& icon = row.get<ui::Icon>("icon");
    icon.set_icon(author.icon);
    icon.set_style("color", is_undone ? "faint" : author.color);
    row.get("label").set_class("faint", is_undone).set_text(text_or(shown, "label", "The start"));
    row.get("author").set_style("color", is_undone ? "faint" : author.color).set_text(author.name);
    row.get("documents").set_text(documents);
    row.get("now").set_visible(age == undone_count_);
  }

  void take_step(bool forwards, Reply done = {}) {
    editor_.submit("undo", Json::object({{"redo", forwards}}), std::move(done));
  }

  /// One step at a time, so that the first that is refused is the last that is tried.
  void go_to(std::size_t age) {
    editor_.after_edits([this, age, total = total_] {
      if (age == undone_count_ || total != total_) return;
      take_step(age < undone_count_, [this, age, total](const Json& result) {
        if (flag_or(result, "ok") && total == total_) go_to(age);
      });
    });
  }

  Editor& editor_;
  ui::Widget* undo_ = nullptr;
  ui::Widget* redo_ = nullptr;
  ui::VirtualList* list_ = nullptr;
  std::map<std::size_t, Json> pages_;
  std::size_t total_ = 0;
  std::size_t undone_count_ = 0;
};

}  // namespace

void add_history_panel(Editor& editor) {
  editor.add_panel(
      {.id = "history",
       .title = "History",
       .area = DockArea::right,
       .make = [](Editor& owner,
                  ui::Widget& root) { return std::make_unique<HistoryPanel>(owner, root); },
       .icon = "history"});
}

}  // namespace tw::editor
