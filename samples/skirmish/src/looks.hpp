#pragma once

#include <tickwork/tickwork.hpp>

namespace skirmish {

[[nodiscard]] constexpr tw::Color colour_of(int side) {
  return tw::Color::rgb(side == 0 ? 0x58a0ff : 0xff564a);
}

/// Each prefab chooses how it wears these.
struct Looks : tw::ProxyInterface<Looks> {
  virtual void paint(tw::Color /*side_colour*/) {}
  virtual void flash(float /*strength*/) {}
};

// A piece is two sprites with the same frames: its body, and over that its "livery", in grey for
// tinting. These keep the two in step.

/// Does nothing if the clip is showing already.
void show(tw::Entity piece, tw::Name clip);
void show_from_start(tw::Entity piece, tw::Name clip);
/// Turns left or right, unless `direction` is nearly upright.
void face(tw::Entity piece, tw::Vec2 direction);

void flinch(tw::Entity piece);
/// Leaves a fallen unit or a ruin, which fades away.
void leave_remains(tw::Entity piece);

}  // namespace skirmish
