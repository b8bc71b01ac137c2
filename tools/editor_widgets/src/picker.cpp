#include <algorithm>

#include <tickwork/editor_widgets/picker.hpp>
#include <tickwork/editor_widgets/text_search.hpp>
#include <tickwork/ui/fields.hpp>
#include <tickwork/ui/scrolling.hpp>
#include <tickwork/ui/ui.hpp>

namespace tw::editor {
namespace {

class Picker final : public ui::Widget {
public:
  Picker(std::vector<PickerItem> items, std::function<void(std::size_t)> chosen)
      : Widget("column"),
        items_(std::move(items)),
        chosen_(std::move(chosen)),
        search_(add<ui::TextField>("", "Search")),
        list_(add<ui::VirtualList>()) {
    constexpr float row_height = 24;
    constexpr std::size_t max_rows = 12;
    add_class("card").set_padding(6).set_gap(6).set_width(300);
    set_style("background", "popup");
    search_.set_icon("search").set_id("picker.search").focus();
    search_.on_change = [this](const std::string& text) { filter(text); };
    search_.on_submit = [this](const std::string& /*text*/) { choose(list_.current()); };
    list_.set_row_height(row_height);
    list_.set_grow(0).set_height(row_height * std::clamp<std::size_t>(items_.size(), 1, max_rows));
    list_.make_row = [this](Widget& row) {
      row.add<ui::Icon>("", "muted").set_id("icon");
      row.add<ui::Label>().set_id("text").set_grow();
      row.add<ui::Label>("", "faint small").set_id("detail");
      row.on_event = [this](const ui::Event& event) {
        if (event.is_press()) choose(list_.item_at(event.position));
        return event.is_press();
      };
    };
    list_.bind_row = [this](Widget& row, std::size_t index) {
      const PickerItem& item = items_[shown_[index]];
      row.get<ui::Icon>("icon").set_icon(item.icon);
      row.get("text").set_text(item.text);
      row.get("detail").set_text(item.detail);
    };
    list_.on_activate = [this](std::size_t index) { choose(index); };
    filter("");
  }

  bool handle(const ui::Event& event) override {
    const bool goes_down = event.is_key(ui::KeyCode::down);
    if (shown_.empty() || !(goes_down || event.is_key(ui::KeyCode::up))) return false;
    const std::size_t step = goes_down ? 1 : shown_.size() - 1;
    list_.set_current((list_.current().value_or(0) + step) % shown_.size());
    return true;
  }

private:
  void filter(const std::string& text) {
    const TextSearch search(text);
    shown_.clear();
    for (std::size_t at = 0; at < items_.size(); ++at) {
      if (search.matches(items_[at].text + " " + items_[at].detail)) shown_.push_back(at);
    }
    list_.set_count(shown_.size());
    if (!shown_.empty()) list_.set_current(0);
  }

  void choose(std::optional<std::size_t> row) {
    if (!row || *row >= shown_.size() || ui() == nullptr) return;
    const auto chosen = chosen_;
    const std::size_t index = shown_[*row];
    ui()->close_popup(*this);
    chosen(index);
  }

  std::vector<PickerItem> items_;
  std::function<void(std::size_t)> chosen_;
  std::vector<std::size_t> shown_;
  ui::TextField& search_;
  ui::VirtualList& list_;
};

}  // namespace

void open_picker(ui::Widget& anchor, std::vector<PickerItem> items,
                 std::function<void(std::size_t)> chosen) {
  if (anchor.ui() == nullptr) return;
  anchor.ui()->open_popup(std::make_unique<Picker>(std::move(items), std::move(chosen)),
                          {.beside = anchor.area()});
}

}  // namespace tw::editor
