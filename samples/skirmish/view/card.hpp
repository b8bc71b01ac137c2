#pragma once

#include <vector>

#include "hud.hpp"

// The command card: the buttons that suit the selection.

namespace skirmish {

struct CardButton {
  enum class Verb : std::uint8_t { make, attack, stop, cancel };
  static constexpr int slot_count = 6;

  int slot = 0;  ///< In two rows, as the hot keys lie on the keyboard.
  Verb verb = Verb::make;
  Kind kind = Kind::worker;  ///< What it makes.

  [[nodiscard]] tw::Name action() const;
};

[[nodiscard]] std::vector<CardButton> card_for(const Hud& hud);

}  // namespace skirmish
