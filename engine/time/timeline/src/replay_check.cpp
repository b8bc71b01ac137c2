#include "replay_check.hpp"

namespace tw {
namespace {

Result<> require_same_order(const std::vector<std::string>& recorded,
                            const std::vector<std::string>& present, std::string_view kind,
                            const std::string& path) {
  for (std::size_t index = 0; index < recorded.size(); ++index) {
    if (index < present.size() && present[index] == recorded[index]) continue;
    const std::string now = index < present.size() ? "'" + present[index] + "'" : "gone";
    return failure({.code = "replay.actions_changed",
                    .message = concat({kind, " ", index + 1, " was '", recorded[index],
                                       "' when this was recorded, and is now ", now}),
                    .remedy = "Keep the order of the actions in project.json, adding new ones at "
                              "the end, or record the replay again.",
                    .place = {.file = path}});
  }
  return {};
}

/// Empty if nothing is known to have changed.
std::string_view changed_parts(const Fingerprint& recorded, const Fingerprint& game) {
  const bool source = recorded.source != 0 && game.source != 0 && recorded.source != game.source;
  if (recorded.content == game.content) return source ? "source" : "";
  return source ? "source and content" : "content";
}

}  // namespace

Result<> require_playable(const Replay& replay, const Fingerprint& game) {
  const Fingerprint& recorded = replay.start.game;
  return require_same_game(recorded, game, replay.path)
      .and_then(
          [&] { return require_same_order(recorded.buttons, game.buttons, "button", replay.path); })
      .and_then([&] { return require_same_order(recorded.axes, game.axes, "axis", replay.path); });
}

Diagnostics replay_warnings(const Replay& replay, const Fingerprint& game) {
  Diagnostics warnings;
  const auto warn = [&](std::string_view code, TextPieces message) {
    warnings.push_back({.severity = Severity::warning,
                        .code = std::string(code),
                        .message = concat(message),
                        .place = {.file = replay.path}});
  };
  if (replay.cut_off) {
    warn("replay.cut_off", {"the program that was recording crashed, was killed or is still "
                            "running; the replay plays up to tick ",
                            replay.last_tick()});
  }
  if (const std::string_view parts = changed_parts(replay.start.game, game); !parts.empty()) {
    warn("replay.game_changed", {"this was recorded before a change to the game's ", parts});
  }
  return warnings;
}

bool matches_recording(const Replay& replay, std::int64_t tick, std::uint64_t hash) {
  if (tick == replay.start.tick) return hash == replay.start.hash;
  if (tick == replay.last_tick() && replay.final_hash) return hash == *replay.final_hash;
  const auto index = static_cast<std::size_t>(tick - replay.start.tick - 1);
  return index >= replay.short_hashes.size() || replay.short_hashes[index] == short_hash(hash);
}

Diagnostic replay_desync(const Replay& replay, const Fingerprint& game, std::int64_t tick) {
  const std::string_view parts = changed_parts(replay.start.game, game);
  return {.code = "replay.desync",
          .message = concat({"the state at tick ", tick, " is not the one that was recorded"}),
          .remedy = parts.empty()
                        ? "The game seems unchanged, so it keeps state outside the world or "
                          "depends on the machine. Play the replay with --sync-test to find where."
                        : concat({"The game's ", parts,
                                  " changed since. 'tickwork diff --against' the older build names "
                                  "the fields; --ignore-hashes plays on regardless."}),
          .place = {.file = replay.path}};
}

}  // namespace tw
