#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <tickwork/timeline/divergence.hpp>
#include <tickwork/timeline/session.hpp>

namespace tw {

struct Comparison {
  std::optional<Divergence> divergence;  ///< Empty if the two agree.
  std::string summary;                   ///< One sentence, for either outcome.
};

/// The summary, and then the fields.
[[nodiscard]] std::string to_string(const Comparison& comparison);

/// Asked before each tick, if it is set. False ends the comparison with an error.
using KeepGoing = std::function<bool()>;

/// Finds the first tick at which two files of one game part. Each may be a replay or a save; a
/// replay is compared with a save at the save's tick.
[[nodiscard]] Result<Comparison> compare_files(const Game& game, FileSystem& files,
                                               const std::string& first_path,
                                               const std::string& second_path,
                                               const KeepGoing& keep_going = {});

/// Plays one replay's inputs in two ways. Each game comes with its name for the summary.
[[nodiscard]] Result<Comparison> compare_games(const Game& first, std::string first_name,
                                               const Game& second, std::string second_name,
                                               FileSystem& files, const Replay& replay,
                                               const KeepGoing& keep_going = {});

}  // namespace tw
