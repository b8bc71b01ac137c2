#pragma once

#include <cstdint>
#include <string_view>

#include <tickwork/timeline/replay.hpp>

namespace tw {

/// Refuses a replay of another game, or one whose inputs would reach the wrong actions.
[[nodiscard]] Result<> require_playable(const Replay& replay, const Fingerprint& game);

/// Notes on a replay that will be played all the same.
[[nodiscard]] Diagnostics replay_warnings(const Replay& replay, const Fingerprint& game);

/// False if the replay has a hash for `tick`, and it is another.
[[nodiscard]] bool matches_recording(const Replay& replay, std::int64_t tick, std::uint64_t hash);

[[nodiscard]] Diagnostic replay_desync(const Replay& replay, const Fingerprint& game,
                                       std::int64_t tick);

}  // namespace tw
