#pragma once

#include <cstdint>

#include <tickwork/core/fault.hpp>
#include <tickwork/state/describe.hpp>

namespace tw {

/// 64 flags on a process. A traversal skips, with its whole branch, each process that shares a flag
/// with its blocking mask. In files it is a list of names: `["enemy", "pausable", "game_3"]`.
struct Mask {
  std::uint64_t bits = 0;

  /// Whether they share any flag.
  [[nodiscard]] constexpr bool has(Mask other) const { return (bits & other.bits) != 0; }
  [[nodiscard]] constexpr Mask without(Mask other) const { return {bits & ~other.bits}; }

  friend constexpr Mask operator|(Mask left, Mask right) { return {left.bits | right.bits}; }
  bool operator==(const Mask&) const = default;

  TW_FIELDS(bits)
  void tw_write(ValueWriter& writer) const;
  void tw_read(ValueReader& reader, const Json& json);
};

namespace mask {

inline constexpr Mask none{};
/// Every pass blocks these two unless told otherwise. A `go` clears `sleeping`.
inline constexpr Mask disabled{1U << 0U};
inline constexpr Mask sleeping{1U << 1U};
/// Set from a `go` until the new state's `enter` has returned.
inline constexpr Mask transitioning{1U << 2U};
inline constexpr Mask player{1U << 3U};
inline constexpr Mask enemy{1U << 4U};
inline constexpr Mask npc{1U << 5U};
inline constexpr Mask interactive{1U << 6U};
inline constexpr Mask collectible{1U << 7U};
inline constexpr Mask environmental{1U << 8U};
inline constexpr Mask camera{1U << 9U};
inline constexpr Mask ui{1U << 10U};
inline constexpr Mask audio{1U << 11U};
inline constexpr Mask visual_effects{1U << 12U};
inline constexpr Mask game_logic{1U << 13U};
inline constexpr Mask game_menu{1U << 14U};
inline constexpr Mask pausable{1U << 15U};
/// Survives a change of scene.
inline constexpr Mask persistent{1U << 16U};
/// `sweep` ends it, unless it is also `critical`.
inline constexpr Mask temporary{1U << 17U};
inline constexpr Mask critical{1U << 18U};
/// For the game to set. Each transition clears it.
inline constexpr Mask task_complete{1U << 19U};
inline constexpr Mask debugging{1U << 20U};
/// A broadcast to direct children goes through it. Buckets have it.
inline constexpr Mask container{1U << 21U};

inline constexpr int built_in_count = 22;
inline constexpr int game_count = 64 - built_in_count;

/// The game's own flags, from 0 to `game_count - 1`.
constexpr Mask game(int number) {
  TW_ASSERT(number >= 0 && number < game_count, "a game has the flags 0 to ", game_count - 1);
  return {std::uint64_t{1} << static_cast<unsigned>(built_in_count + number)};
}

}  // namespace mask
}  // namespace tw
