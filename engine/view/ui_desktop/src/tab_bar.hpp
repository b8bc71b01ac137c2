#pragma once

#include <tickwork/ui/controls.hpp>
#include <tickwork/ui_desktop/dock.hpp>

namespace tw::ui {

inline constexpr std::string_view panel_drag_kind = "dock_panel";

class DockTab : public Button {
public:
  explicit DockTab(const DockPanel& panel);

  /// How much it leaves out to save room: 1 for the cross, and 2 for the title too.
  void set_brevity(int level);
  bool handle(const Event& event) override;

  std::string panel_id;
  std::function<void()> on_choose;
  std::function<void()> on_close;

private:
  bool closable_;
  bool has_icon_;
  Widget* cross_;
};

/// The tabs of one group. Those behind give up their titles when there is too little room.
class TabBar : public Widget {
public:
  TabBar();

  DockTab& add_tab(const DockPanel& panel);
  void set_front(std::string_view id);
  void arrange_content(Rect content) override;

  std::vector<DockTab*> tabs;

private:
  float fitted_width_ = -1;
};

}  // namespace tw::ui
