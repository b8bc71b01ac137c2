#pragma once

#include <functional>
#include <string>
#include <vector>

#include <tickwork/ui/ui.hpp>

namespace tw::ui {

/// One with no text is a separator.
struct MenuItem {
  std::string text;
  std::function<void()> run;  ///< After the menu has closed.
  std::string shortcut;       ///< Only shown: see `Ui::on_key`.
  std::string icon;
  bool enabled = true;
  bool checked = false;
  std::vector<MenuItem> items;  ///< A submenu.
};

/// Opens below `beside`. For a context menu, pass `{position.x, position.y}`.
void open_menu(Ui& ui, std::vector<MenuItem> items, Rect beside);

/// A row of menus. Other widgets may be added to it too.
class MenuBar : public Widget {
public:
  MenuBar();

  /// `items` is asked each time that the menu opens.
  void add_menu(std::string_view title, std::function<std::vector<MenuItem>()> items);
  /// As a click on its title does: for F10.
  void open(std::size_t index);

private:
  struct Entry {
    Widget* title = nullptr;
    std::function<std::vector<MenuItem>()> items;
  };

  std::vector<Entry> entries_;
  Widget* open_menu_ = nullptr;
};

}  // namespace tw::ui
