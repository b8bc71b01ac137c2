#include <algorithm>
#include <deque>
#include <memory>

#include <tickwork/editor_reports/reports.hpp>
#include <tickwork/editor_widgets/panel_parts.hpp>
#include <tickwork/editor_widgets/text_search.hpp>
#include <tickwork/ui/fields.hpp>
#include <tickwork/ui/scrolling.hpp>

namespace tw::editor {
namespace {

constexpr std::string_view log_sources[] = {"", "editor", "build", "import", "play"};

class LogPanel final : public Panel {
public:
  LogPanel(Editor& editor, ui::Widget& root) : editor_(editor) {
    add_toolbar(root.add<ui::Row>().add_class("toolbar"));
    list_ = &root.add<ui::VirtualList>();
    list_->set_id("log.lines");
    list_->set_row_height(20);
    list_->set_follows_end(true);
    list_->set_selecting(ui::VirtualList::Selecting::many);
    list_->make_row = [](ui::Widget& row) {
      row.add<ui::Label>("", "faint small").set_id("source").set_width(44);
      row.add<ui::Label>("", "mono").set_id("text").set_grow().set_width(0);
    };
    list_->bind_row = [this](ui::Widget& row, std::size_t index) {
      const LogLine& line = line_at(index);
      row.get("source").set_text(line.source);
      ui::Widget& text = row.get("text").set_tooltip(line.text.size() > 100 ? line.text : "");
      text.set_class("error", line.severity == Severity::error);
      text.set_class("warning", line.severity == Severity::warning).set_text(line.text);
    };
    list_->on_activate = [this](std::size_t index) {
      const Place place = line_at(index).place;
      if (!place.file.empty()) editor_.reveal(place);
    };
    list_->on_item_menu = [this](std::optional<std::size_t> /*index*/, Vec2 position) {
      open_context_menu(*list_,
                        {{.text = "Copy", .run = [this] { copy(); }, .shortcut = "Ctrl+C"},
                         {.text = "Clear", .run = [this] { clear(); }}},
                        position);
    };
    list_->on_event = [this](const ui::Event& event) {
      const bool copies = event.is_key(ui::KeyCode::c, {.ctrl = true});
      if (copies) copy();
      return copies;
    };
  }

  void update(const Changes& changes) override {
    if (changes.log) take_new_lines();
  }

private:
  void add_toolbar(ui::Widget& bar) {
    source_ = &bar.add<ui::Dropdown>(
        std::vector<std::string>{"All sources", "Editor", "Build", "Import", "Play"});
    source_->set_id("log.source").set_width(116).set_style("shrink", 0);
    source_->on_change = [this](int /*index*/) { filter_again(); };
    auto& search = bar.add<ui::TextField>("", "Filter");
    search.set_icon("search").set_id("log.search").set_width(220);
    search.on_change = [this](const std::string& text) {
      search_ = TextSearch(text);
      filter_again();
    };
    only_problems_ = &bar.add<ui::Checkbox>("Only problems");
    only_problems_->on_change = [this](bool /*checked*/) { filter_again(); };
    bar.add<ui::Spacer>();
    bar.add<ui::IconButton>("copy", "Copy the selected lines, or all", [this] { copy(); });
    bar.add<ui::IconButton>("trash", "Clear", [this] { clear(); }).set_id("log.clear");
  }

  [[nodiscard]] std::uint64_t oldest() const {
    return editor_.log_total() - editor_.log_lines().size();
  }

  [[nodiscard]] const LogLine& line_at(std::size_t index) const {
    // Lines may have been dropped since the last update.
    return editor_.log_lines()[std::max(shown_[index], oldest()) - oldest()];
  }

  void take_new_lines() {
    const std::string_view source = log_sources[source_->selected()];
    for (next_ = std::max(next_, oldest()); next_ < editor_.log_total(); ++next_) {
      const LogLine& line = editor_.log_lines()[next_ - oldest()];
      const bool is_wanted = (source.empty() || line.source == source) &&
                             (!only_problems_->checked() || line.severity != Severity::note);
      if (is_wanted && search_.matches(line.text)) shown_.push_back(next_);
    }
    while (!shown_.empty() && shown_.front() < oldest()) shown_.pop_front();
    list_->set_count(shown_.size());
  }

  void filter_again() {
    shown_.clear();
    next_ = cleared_;
    list_->set_selection({});
    take_new_lines();
  }

  void clear() {
    cleared_ = editor_.log_total();
    filter_again();
  }

  void copy() {
    std::string text;
    for (std::size_t at = 0; at < shown_.size(); ++at) {
      if (list_->selection().empty() || std::ranges::binary_search(list_->selection(), at)) {
        text += line_at(at).text + "\n";
      }
    }
    list_->ui()->clipboard().set_text(text);
  }

  Editor& editor_;
  ui::Dropdown* source_ = nullptr;
  ui::Checkbox* only_problems_ = nullptr;
  ui::VirtualList* list_ = nullptr;
  TextSearch search_;
  /// Lines are numbered from the first that was ever logged.
  std::deque<std::uint64_t> shown_;
  std::uint64_t next_ = 0;
  std::uint64_t cleared_ = 0;
};

}  // namespace

void add_log_panel(Editor& editor) {
  editor.add_panel(
      {.id = "log",
       .title = "Log",
       .make = [](Editor& owner,
                  ui::Widget& root) { return std::make_unique<LogPanel>(owner, root); },
       .icon = "terminal"});
}

}  // namespace tw::editor
