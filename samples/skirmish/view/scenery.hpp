#pragma once

#include <span>

#include <tickwork/game_view/game_view.hpp>
#include <tickwork/json/json.hpp>

namespace skirmish {

/// The current map as its file has it, whatever has been built since.
class Scenery {
public:
  explicit Scenery(const tw::World& world);

  /// Beyond an edge, the letter at the edge.
  [[nodiscard]] char letter_at(tw::IVec2 tile) const;
  /// The ground, trees and rocks that are in sight.
  void draw(tw::Canvas& world, double ticks) const;

private:
  void draw_ground(tw::Canvas& world, tw::IVec2 tile, int wave) const;
  void draw_growth(tw::Canvas& world, tw::IVec2 tile) const;

  std::span<const tw::Json> rows_;
  tw::IVec2 last_tile_;
};

}  // namespace skirmish
