#pragma once

#include <tickwork/core/result.hpp>
#include <tickwork/hash/name.hpp>

namespace tw {

class World;

/// Readies a new world for its first tick: births `scene`, or else the project's start scene. After
/// a failure the world is as it was.
[[nodiscard]] Result<> start_game(World& world, Name scene = {});

}  // namespace tw
