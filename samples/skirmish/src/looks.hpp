#pragma once

#include <array>
#include <cstdint>

#include <tickwork/tickwork.hpp>

#include "roster.hpp"

namespace skirmish {

[[nodiscard]] constexpr tw::Color colour_of(int side) {
  constexpr std::array<std::uint32_t, max_sides> colours{0x58a0ff, 0xff564a, 0xffe14a, 0xd070ff};
  return tw::Color::rgb(colours.at(static_cast<std::size_t>(side)));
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
