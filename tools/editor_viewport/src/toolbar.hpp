#pragma once

#include <tickwork/ui/fields.hpp>

#include "actions.hpp"

namespace tw::editor::viewport {

/// The row of tools above the scene. Each button's ID is that of its command.
class ViewportToolbar {
public:
  ViewportToolbar(EditingBench& bench, ui::Widget& row);

  void refresh();

private:
  ui::Button& add_button(std::string_view id, std::string_view text = {});
  void set_step(double value);
  void open_view_menu();

  EditingBench& bench_;
  ui::Widget& row_;
  std::vector<std::pair<const ViewportAction*, ui::Button*>> switches_;
  ui::NumberField* step_ = nullptr;
  ui::Button* edit_mode_ = nullptr;
  ui::Button* view_menu_ = nullptr;
};

}  // namespace tw::editor::viewport
