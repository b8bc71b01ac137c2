#pragma once

#include <cstdint>

#include "grid.hpp"

namespace skirmish {

/// The shortest way to one goal from every tile, so that a whole army shares one search.
///
/// The search spreads from the goal only as far as it has been asked about, which makes a chase
/// round a corner cheap. Its answers do not depend on what was asked before.
class FlowField {
public:
  /// Forgets all that it knew, as it must after the grid has changed.
  void aim(const Grid& grid, Plot goal);
  [[nodiscard]] Plot goal() const { return goal_; }

  /// The open neighbour to step to. It is `tile` itself in the goal, and where the goal is out of
  /// reach, at the end of the way that comes closest.
  [[nodiscard]] tw::IVec2 next(const Grid& grid, tw::IVec2 tile);

private:
  void reach(int index, std::uint32_t cost);
  void spread(const Grid& grid);

  Plot goal_{.tiles = 0};
  tw::Vector<std::uint32_t> costs_;
  /// A heap of cost and tile together, so that no two are equal and every library pops alike.
  tw::Vector<std::uint64_t> frontier_;
};

}  // namespace skirmish
