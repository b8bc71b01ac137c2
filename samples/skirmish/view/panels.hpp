#pragma once

#include <optional>

#include <tickwork/game_ui/game_ui.hpp>

#include "hud.hpp"
#include "scenery.hpp"

namespace skirmish {

/// The panels and menus. ui/hud.ui.json lays them out and reads the model itself; this gives it
/// what has to be worked out.
class Panels {
public:
  void update(tw::ViewFrame& frame, const Hud& hud);
  void draw(const tw::ViewFrame& frame, const Hud& hud, const Scenery& scenery, tw::Canvas& screen);

  /// The slot of the command card that was clicked in this frame.
  [[nodiscard]] std::optional<int> clicked_slot() const { return clicked_slot_; }
  [[nodiscard]] bool under_pointer() const { return ui_.wants_pointer(); }
  /// Where it was drawn last.
  [[nodiscard]] tw::Rect minimap() const { return minimap_; }
  [[nodiscard]] const tw::GameUi& ui() const { return ui_; }

private:
  /// One line over the panels: why an order was refused, or else the latest news.
  [[nodiscard]] tw::Json latest_news(const tw::ViewFrame& frame, const Hud& hud);

  tw::GameUi ui_{"ui/hud"};
  std::optional<int> clicked_slot_;
  tw::Rect minimap_;
  tw::Name refusal_;
  double refusal_ends_seconds_ = 0;
};

}  // namespace skirmish
