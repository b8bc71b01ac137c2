#include <algorithm>
#include <cctype>

#include <tickwork/ui/controls.hpp>
#include <tickwork/ui/notify.hpp>
#include <tickwork/ui/scrolling.hpp>
#include <tickwork/ui_desktop/menu.hpp>

namespace tw::ui {
namespace {

/// Long enough for the pointer to cut across other items on its way into a submenu.
constexpr double submenu_delay_seconds = 0.2;

struct MenuRow : Widget {
  explicit MenuRow(MenuItem shown) : Widget("menu_item"), item(std::move(shown)) {
    add<Icon>(item.checked ? "check" : item.icon);
    add<Label>(item.text).set_grow();
    if (!item.shortcut.empty()) add<Label>(item.shortcut, "shortcut");
    if (!item.items.empty()) add<Icon>("chevron_right");
    set_enabled(item.enabled).set_mark(Mark::checked, item.checked);
  }

  [[nodiscard]] std::string text() const override { return item.text; }

  MenuItem item;
};

class Menu : public ScrollArea {
public:
  Menu(std::vector<MenuItem> items, Menu* outer) : ScrollArea("menu"), outer_(outer) {
    set_focusable(true);
    bool wants_separator = false;
    for (MenuItem& item : items) {
      if (item.text.empty()) {
        wants_separator = !children().empty();
        continue;
      }
      if (std::exchange(wants_separator, false)) add<Separator>();
      auto& row = add<MenuRow>(std::move(item));
      row.on_event = [this, &row](const Event& event) { return hear_row(row, event); };
      if (row.item.enabled) rows_.push_back(&row);
    }
  }

  bool handle(const Event& event) override {
    if (event.kind == Event::Kind::enter && outer_ != nullptr) outer_->select(outer_->opener_);
    if (event.kind == Event::Kind::leave) select(opener_);
    if (event.kind != Event::Kind::key) return ScrollArea::handle(event);
    if (event.key == KeyCode::escape) return false;
    handle_key(event);
    return true;
  }

  /// Left or Right had nothing to do here.
  std::function<void(bool backwards)> on_step_aside;

private:
  Menu& outermost() { return outer_ != nullptr ? outer_->outermost() : *this; }

  void select(MenuRow* row) {
    selected_ = row;
    for (MenuRow* each : rows_) each->set_mark(Mark::selected, each == row);
  }

  /// Goes round to the next row that passes.
  void step(bool backwards, const std::function<bool(const MenuRow&)>& passes = {}) {
    std::vector<MenuRow*> order = rows_;
    if (backwards) std::ranges::reverse(order);
    const auto at = std::ranges::find(order, selected_);
    if (at != order.end()) std::rotate(order.begin(), at + 1, order.end());
    for (MenuRow* row : order) {
      if (passes && !passes(*row)) continue;
      select(row);
      reveal(row->area());
      return;
    }
  }

  void handle_key(const Event& event) {
    const KeyCode key = event.key;
    if (key == KeyCode::home || key == KeyCode::end) select(nullptr);
    if (key == KeyCode::down || key == KeyCode::home || key == KeyCode::up || key == KeyCode::end) {
      step(key == KeyCode::up || key == KeyCode::end);
    } else if (key >= KeyCode::a && key <= KeyCode::z) {
      const int letter = 'a' + static_cast<int>(key) - static_cast<int>(KeyCode::a);
      step(false, [&](const MenuRow& row) {
        return std::tolower(static_cast<unsigned char>(row.item.text.front())) == letter;
      });
    } else if (selected_ != nullptr &&
               (key == KeyCode::enter || key == KeyCode::space ||
                (key == KeyCode::right && !selected_->item.items.empty()))) {
      if (!event.repeat) choose(*selected_);
      if (submenu_ != nullptr) submenu_->step(false);
    } else if (key == KeyCode::left && outer_ != nullptr) {
      ui()->close_popup(*this);
    } else if (key == KeyCode::left || key == KeyCode::right) {
      notify(outermost().on_step_aside, key == KeyCode::left);
    }
  }

  bool hear_row(MenuRow& row, const Event& event) {
    if (event.kind == Event::Kind::move && selected_ != &row) {
      select(&row);
      ui()->after(submenu_delay_seconds, *this, [this, &row] {
        if (ui() != nullptr && selected_ == &row) show_submenu_of(row);
      });
    }
    if (event.kind == Event::Kind::release && row.area().contains(event.position)) choose(row);
    return event.is_press();
  }

  void show_submenu_of(MenuRow& row) {
    if (opener_ == &row) return;
    if (submenu_ != nullptr) ui()->close_popup(*submenu_);
    if (row.item.items.empty()) return;
    auto inner = std::make_unique<Menu>(row.item.items, this);
    submenu_ = inner.get();
    opener_ = &row;
    const float top = row.area().y - style().padding.top;
    ui()->open_popup(std::move(inner), {.beside = {area().x, top, area().width, 0},
                                        .side = PopupOptions::Side::right,
                                        .on_close = [this, alive = lifetime()] {
                                          if (alive.expired()) return;
                                          submenu_ = nullptr;
                                          opener_ = nullptr;
                                        }});
  }

  void choose(MenuRow& row) {
    select(&row);
    show_submenu_of(row);
    if (!row.item.items.empty()) return;
    ui()->close_popup(outermost());
    notify(row.item.run);
  }

  Menu* outer_;
  std::vector<MenuRow*> rows_;  ///< Those that are enabled.
  MenuRow* selected_ = nullptr;
  Menu* submenu_ = nullptr;
  MenuRow* opener_ = nullptr;
};

struct MenuTitle : Button {
  explicit MenuTitle(std::string_view title) : Button("menu_title", title, {}) {
    set_focusable(false);
  }
};

}  // namespace

void open_menu(Ui& ui, std::vector<MenuItem> items, Rect beside) {
  auto menu = std::make_unique<Menu>(std::move(items), nullptr);
  if (!menu->children().empty()) ui.open_popup(std::move(menu), {.beside = beside});
}

MenuBar::MenuBar() : Widget("menu_bar") {}

void MenuBar::add_menu(std::string_view title, std::function<std::vector<MenuItem>()> items) {
  auto& button = add<MenuTitle>(title);
  button.on_event = [this, &button, index = entries_.size()](const Event& event) {
    const bool slides_over =
        event.kind == Event::Kind::move && open_menu_ != nullptr && !button.has_mark(Mark::checked);
    if (event.is_press() || slides_over) open(index);
    return event.is_press();
  };
  entries_.push_back({&button, std::move(items)});
}

void MenuBar::open(std::size_t index) {
  if (index >= entries_.size() || ui() == nullptr) return;
  if (open_menu_ != nullptr) ui()->close_popup(*open_menu_);
  Widget& title = entries_[index].title->set_mark(Mark::checked, true);
  auto menu = std::make_unique<Menu>(entries_[index].items(), nullptr);
  if (menu->children().empty())
    menu->add<MenuRow>(MenuItem{.text = "Nothing here", .enabled = false});
  menu->on_step_aside = [this, index, alive = lifetime()](bool backwards) {
    if (!alive.expired()) open((index + (backwards ? entries_.size() - 1 : 1)) % entries_.size());
  };
  open_menu_ = &ui()->open_popup(
      std::move(menu), {.beside = title.area(), .on_close = [this, &title, alive = lifetime()] {
                          if (alive.expired()) return;
                          open_menu_ = nullptr;
                          title.set_mark(Mark::checked, false);
                        }});
}

}  // namespace tw::ui
