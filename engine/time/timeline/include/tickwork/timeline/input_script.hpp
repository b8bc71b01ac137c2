#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/content/content.hpp>
#include <tickwork/json/json.hpp>
#include <tickwork/timeline/input_source.hpp>

namespace tw {

inline constexpr std::size_t max_script_bytes = std::size_t{16} << 20U;

/// Turns a command's name and fields into the bytes of a `CommandInput`.
using CommandEncoder =
    std::function<Result<std::vector<std::byte>>(std::string_view name, const Json& fields)>;

/// What a script asks of the run, before its first tick.
struct ScriptSetup {
  std::optional<std::uint64_t> seed;
  std::optional<int> players;
  std::string scene;
};

struct ScriptOptions {
  /// How many players are present at the start. Empty for what the script or the project says.
  std::optional<int> players;
  CommandEncoder encode_command;  ///< Empty for a game without commands.
};

struct ParsedScript {
  std::unique_ptr<InputSource> input;  ///< Null if there are problems.
  ScriptSetup setup;
  bool rewinds = false;
  Diagnostics problems;
};

/// Reads a script such as "hold fire / wait 60 / tap jump", going on past each problem. `path` is
/// only a label.
[[nodiscard]] ParsedScript parse_input_script(std::string_view text, std::string_view path,
                                              const Content& content,
                                              const ScriptOptions& options = {});

}  // namespace tw
