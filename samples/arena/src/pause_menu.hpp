#pragma once

#include <cstdint>
#include <optional>

#include <tickwork/tickwork.hpp>

namespace arena {

enum class MenuItem : std::uint8_t { resume, save, load, controls, restart, title };
inline constexpr int menu_item_count = 6;

/// The menu is gameplay, so a replay goes through it too. Any seated player can work it.
struct PauseMenu {
  MenuItem selected = MenuItem::resume;
  int tilt = 0;  ///< Which way a stick leant in the last tick, so that holding it moves once.
  /// Set for the tick in which it is chosen. Files and devices are beyond gameplay, so the view
  /// sees to `save`, `load` and `controls`.
  std::optional<MenuItem> chosen;
  TW_FIELDS(selected, tilt, chosen)

  void read_controls();

  /// On the screen.
  [[nodiscard]] static constexpr tw::Rect area_of(int index) {
    return {250, 140 + (static_cast<float>(index) * 18), 140, 18};
  }
};

}  // namespace arena
