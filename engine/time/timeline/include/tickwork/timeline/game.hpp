#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/content/content.hpp>
#include <tickwork/core/result.hpp>
#include <tickwork/state/world.hpp>

namespace tw {

/// Which game made a file, and which edition of it.
struct Fingerprint {
  std::string name;
  std::uint64_t content = 0;  ///< `Content::fingerprint`.
  std::uint64_t source = 0;   ///< Of the gameplay's source text; 0 if unknown.
  /// The actions, in the order in which a tick's input numbers them.
  std::vector<std::string> buttons;
  std::vector<std::string> axes;

  bool operator==(const Fingerprint&) const = default;
};

[[nodiscard]] Fingerprint fingerprint_of(const Content& content, std::uint64_t source = 0);

/// Refuses the file at `path` if it was `made_by` another game. A game that was renamed but is
/// otherwise the same, or that was edited but keeps its name, is not another.
[[nodiscard]] Result<> require_same_game(const Fingerprint& made_by, const Fingerprint& game,
                                         std::string_view path);

/// All that is needed to make a world of one game.
struct Game {
  const Content* content = nullptr;  ///< Must outlive every session.
  Fingerprint fingerprint;
  /// Sets a new world up, before its first tick. An empty scene means the project's own.
  std::function<Result<>(World& world, std::string_view scene)> start;
  /// Follows each start and each load, for settings that are not declared state.
  std::function<Result<>(World& world)> prepare = [](World&) { return Result<>(); };
};

}  // namespace tw
