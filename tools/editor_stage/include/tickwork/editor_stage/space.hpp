#pragma once

#include <cstdint>

namespace tw::editor {

/// The editor treats 2D as the plane z = 0 of a 3D space, seen along +z with y down. A turn about z
/// is then clockwise, as a sprite's is, and one set of gizmos serves both.
enum class Space : std::uint8_t { two_d, three_d };

}  // namespace tw::editor
