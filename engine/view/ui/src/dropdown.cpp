#include <algorithm>

#include <tickwork/ui/controls.hpp>
#include <tickwork/ui/scrolling.hpp>

#include "ui_state.hpp"

namespace tw::ui {
namespace {

/// Chooses on one click, where a plain list wants two.
struct OptionList : VirtualList {
  OptionList() : VirtualList("options") {}

  bool handle(const Event& event) override {
    const std::optional<std::size_t> under = item_at(event.position);
    if (event.is_press()) pressed = under;
    const bool taken = VirtualList::handle(event);
    if (event.kind == Event::Kind::release && under && under == pressed)
      notify(on_activate, *under);
    return taken;
  }

  std::optional<std::size_t> pressed;
};

}  // namespace

Dropdown::Dropdown(std::vector<std::string> options, int selected) : Button("dropdown", {}, {}) {
  add<Icon>("chevron_down", "arrow");
  set_options(std::move(options), selected);
}

void Dropdown::set_options(std::vector<std::string> options, int selected) {
  options_ = std::move(options);
  set_selected(selected);
}

void Dropdown::set_selected(int index) {
  selected_ = index >= 0 && index < std::ssize(options_) ? index : -1;
  set_text(selected_ >= 0 ? options_[selected_] : "");
}

Json Dropdown::json_value() const { return selected_ >= 0 ? Json(options_[selected_]) : Json(); }

void Dropdown::set_json_value(const Json& value) {
  if (value.is_number()) set_selected(to_int(value.as_float()));
  if (!value.is_string()) return;
  set_selected(static_cast<int>(std::ranges::find(options_, value.as_string()) - options_.begin()));
}

void Dropdown::activate() {
  constexpr std::size_t most_measured = 100;
  if (ui() == nullptr || options_.empty()) return;
  float width = area().width;
  for (std::size_t index = 0; index < std::min(options_.size(), most_measured); ++index) {
    width =
        max(width, ui()->measure_text(options_[index], style().text).x + (3 * style().text.size));
  }
  auto list = std::make_unique<OptionList>();
  list->set_width(width);
  list->set_row_height(max(area().height, style().text.size * 1.25F));
  list->bind_row = [shown = options_](Widget& row, std::size_t index) {
    row.set_text(shown[index]);
  };
  list->set_count(options_.size());
  if (selected_ >= 0) list->set_current(static_cast<std::size_t>(selected_));
  list->on_activate = [this, self = WidgetRef(this), owner = ui(),
                       popup = list.get()](std::size_t index) {
    owner->close_popup(*popup);
    if (self.get() == nullptr || std::cmp_equal(index, selected_)) return;
    set_selected(static_cast<int>(index));
    report_action();
    notify(on_change, selected_);
  };
  ui()->open_popup(std::move(list),
                   {.beside = {area().x, area().y - 2, area().width, area().height + 4}});
}

}  // namespace tw::ui
