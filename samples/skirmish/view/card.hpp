#pragma once

#include <vector>

#include "hud.hpp"
#include "theme.hpp"

// The command card: the buttons that suit the selection.

namespace skirmish {

struct CardButton {
  enum class Verb : std::uint8_t { make, attack, stop, cancel };

  int slot = 0;  ///< From 0 to 5, in two rows, as the hot keys lie on the keyboard.
  Verb verb = Verb::make;
  Kind kind = Kind::worker;  ///< What it makes.

  [[nodiscard]] tw::Rect area() const;
  [[nodiscard]] tw::Name action() const;
};

[[nodiscard]] std::vector<CardButton> card_for(const Hud& hud);
void draw_card(const tw::ViewFrame& frame, const Hud& hud, tw::Canvas& screen);

[[nodiscard]] std::string_view description_of(Kind kind);

}  // namespace skirmish
