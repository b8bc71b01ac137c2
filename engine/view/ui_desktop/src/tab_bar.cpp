#include "tab_bar.hpp"

#include <tickwork/ui/notify.hpp>

namespace tw::ui {

DockTab::DockTab(const DockPanel& panel)
    : Button("tab", panel.title, {}),
      panel_id(panel.id),
      closable_(panel.closable),
      has_icon_(!panel.icon.empty()),
      cross_(&add<IconButton>("close", "Close the panel", [this] { notify(on_close); })) {
  set_icon(panel.icon).set_id("dock.tab." + panel.id);
  cross_->set_focusable(false);
  on_drag = [this, icon = panel.icon] {
    return DragData{std::string(panel_drag_kind), panel_id, text(), icon};
  };
  set_brevity(0);
}

void DockTab::set_brevity(int level) {
  const bool titled = level < 2 || !has_icon_;
  cross_->set_visible(closable_ && level == 0);
  children()[1]->set_visible(titled);
  set_class("bare", !cross_->visible()).set_tooltip(titled ? "" : text());
}

bool DockTab::handle(const Event& event) {
  if (event.is_press(MouseCode::middle)) {
    if (closable_) notify(on_close);
    return true;
  }
  if (event.is_press()) notify(on_choose);
  return Button::handle(event);
}

TabBar::TabBar() : Widget("tab_bar") { set_clips(true); }

DockTab& TabBar::add_tab(const DockPanel& panel) {
  return *tabs.emplace_back(&add<DockTab>(panel));
}

void TabBar::set_front(std::string_view id) {
  for (DockTab* tab : tabs) {
    tab->set_mark(Mark::selected, tab->panel_id == id).set_focusable(tab->panel_id == id);
  }
  fitted_width_ = -1;
  relayout();
}

void TabBar::arrange_content(Rect content) {
  // Trying a level asks for another layout, so it is done only when the answer may be new.
  const bool refits = std::exchange(fitted_width_, content.width) != content.width;
  for (int level = 0; refits && level <= 2; ++level) {
    for (DockTab* tab : tabs)
      tab->set_brevity(level == 1 || !tab->has_mark(Mark::selected) ? level : 0);
    if (measure_content(Style::unbounded).x <= content.width) break;
  }
  Widget::arrange_content(content);
}

}  // namespace tw::ui
