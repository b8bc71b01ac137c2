#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/ui/scrolling.hpp>

#include "game_picture.hpp"

namespace tw::editor {
namespace {

class ComparisonPanel final : public DebuggerPanel {
public:
  ComparisonPanel(Editor& editor, Debugger& debugger, ui::Widget& root)
      : DebuggerPanel(editor, debugger, root) {
    auto& bar = root.add<ui::Row>();
    bar.add_class("toolbar");
    first_ = &bar.add<ui::Button>("First difference", [this] {
      this->debugger().seek(number_of(this->debugger().comparison(), "tick"));
    });
    first_->set_icon("diff").add_class("flat").set_id("comparison.first");
    summary_ = &add_cell(bar, 1, "muted");
    summary_->set_id("comparison.summary");
    add_pictures();
    header_ = &root.add<ui::Row>();
    header_->set_height(26).set_padding({8, 0, 8, 0}).set_gap(6);
    add_columns(*header_, "small muted bold", "small accent bold", "small warning bold");
    cell(*header_, 0).set_text("Field");
    cell(*header_, 3).set_text("Written by");
    auto& stack = root.add<ui::Stack>();
    stack.set_grow().set_height(0);
    add_list(stack);
    placeholder_ = &add_placeholder(stack);
    watch(TickView::differences, [this] { show(); });
    debugger.on_change([this] { show(); });
    show();
  }

private:
  static void add_columns(ui::Widget& row, std::string_view plain, std::string_view first,
                          std::string_view second) {
    add_cell(row, 4, plain);
    add_cell(row, 3, first);
    add_cell(row, 3, second);
    add_cell(row, 3, plain);
  }

  void add_pictures() {
    picture_row_ = &root().add<ui::Row>();
    picture_row_->set_grow().set_height(0).set_gap(0).set_align(ui::Alignment::stretch);
    const auto add_half = [this]() -> ui::Widget& {
      return picture_row_->add<ui::Column>().set_width(0).set_grow();
    };
    first_picture_.emplace(editor(), debugger(), add_half(), TickView::picture);
    second_picture_.emplace(editor(), debugger(), add_half(), TickView::other_picture);
  }

  void add_list(ui::Widget& parent) {
    list_ = &parent.add<ui::VirtualList>();
    list_->set_id("comparison.fields");
    list_->set_selecting(ui::VirtualList::Selecting::one);
    list_->make_row = [](ui::Widget& row) { add_columns(row, "", "mono accent", "mono warning"); };
    list_->bind_row = [this](ui::Widget& row, std::size_t index) {
      if (index >= fields().size()) return;
      const Json& field = fields()[index];
      cell(row, 0).set_text(short_path(path_at(index)));
      cell(row, 1).set_text(brief(field.find("before")));
      cell(row, 2).set_text(brief(field.find("after")));
      cell(row, 3).set_text(writer_at(index));
      row.set_tooltip(
          concat({path_at(index), "\n", cell(row, 1).text(), "\n", cell(row, 2).text()}));
    };
    list_->on_select = [this] {
      if (list_->current()) debugger().set_focus(owner_path(path_at(*list_->current())));
    };
    list_->on_activate = [this](std::size_t index) {
      debugger().go_to_last_change(path_at(index));
    };
    list_->on_item_menu = [this](std::optional<std::size_t> index, Vec2 position) {
      if (index) open_field_menu(path_at(*index), position);
    };
  }

  [[nodiscard]] const Json& differences() { return debugger().view(TickView::differences); }
  [[nodiscard]] std::span<const Json> fields() { return items_of(differences(), "fields"); }
  [[nodiscard]] std::string path_at(std::size_t index) {
    return index < fields().size() ? text_of(fields()[index], "path") : "";
  }

  /// Known only for the tick at which the two part.
  [[nodiscard]] std::string writer_at(std::size_t index) {
    const Json& comparison = debugger().comparison();
    if (number_of(comparison, "tick") != number_of(differences(), "tick")) return "";
    for (const Json& field : items_of(comparison, "fields")) {
      if (text_of(field, "path") == path_at(index)) return text_of(field, "writer");
    }
    return "";
  }

  void show() {
    const Json& comparison = debugger().comparison();
    const PlayPlan& plan = debugger().players().plan();
    const bool is_ready = !comparison.is_null();
    first_->set_enabled(comparison.contains("tick"));
    header_->set_visible(is_ready);
    picture_row_->set_visible(is_ready && debugger().status().has_picture);
    std::string summary = text_of(comparison, "summary");
    for (std::size_t side = 0; is_ready && side < 2; ++side) {
      const std::string& file = plan.files.at(side);
      const std::int64_t tick = number_of(differences(), side == 0 ? "tick" : "other_tick");
      cell(*header_, side + 1).set_text(concat({file_name(file), ", tick ", tick}));
      if (const std::size_t at = summary.find(file); at != std::string::npos)
        summary.replace(at, file.size(), file_name(file));
    }
    summary_->set_text(summary);
    summary_->set_tooltip(summary);
    list_->set_count(fields().size());
    placeholder_->set_visible(fields().empty());
    const bool is_under_way = plan.kind == PlayKind::comparison && debugger().is_searching();
    placeholder_->set_text(!differences().is_null()   ? "The two are the same at this tick."
                           : is_ready || is_under_way ? "Looking for the first difference…"
                                                      : "Choose Play › Compare two replays.");
  }

  ui::Button* first_ = nullptr;
  ui::Label* summary_ = nullptr;
  ui::Widget* picture_row_ = nullptr;
  std::optional<GamePicture> first_picture_;
  std::optional<GamePicture> second_picture_;
  ui::Widget* header_ = nullptr;
  ui::VirtualList* list_ = nullptr;
  ui::Label* placeholder_ = nullptr;
};

}  // namespace

std::unique_ptr<Panel> make_comparison_panel(Editor& editor, Debugger& debugger, ui::Widget& root) {
  return std::make_unique<ComparisonPanel>(editor, debugger, root);
}

}  // namespace tw::editor
