#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <tickwork/core/result.hpp>
#include <tickwork/host/host.hpp>

namespace tw {

class Json;

enum class Product : std::uint8_t {
  player,      ///< A player and its cooked content, in the project's .tickwork folder.
  executable,  ///< That player alone, with nothing cooked.
  content,     ///< The cooked content alone, which a running development player picks up.
  schema,      ///< .tickwork/schema.json.
  package,     ///< A folder that stands alone, and the schema.
};

enum class SymbolLevel : std::uint8_t {
  none,
  lines,  ///< Function names and line numbers: enough to read a crash.
  full,   ///< The game's types and variables too.
};

/// Everything that decides what a job makes. Paths inside the project are relative to it, with '/'.
struct BuildRequest {
  /// The client's own name for this request, or empty. Sent again with the same parameters, it gets
  /// the same job, even from another run of the program. With other parameters it is refused.
  std::string request_id;
  std::string project;  ///< Its folder. Messages name its files from here, as it was typed.
  /// If set, the job fails unless its inputs are those that an earlier report gave this name.
  std::string revision;
  /// Built in place of the files on disk, or beside them.
  std::map<std::string, std::string> unsaved_files;

  Product product = Product::player;
  bool headless = false;             ///< The player with no window, for servers and tests.
  std::string target{host::target};  ///< "linux" or "windows".
  std::string architecture = "x86_64";
  std::string config = "dev";              ///< Or "release".
  std::string renderer_profile;            ///< Empty for the project's own.
  std::string start_scene;                 ///< Empty for the project's own.
  std::vector<std::string> content_roots;  ///< Assets to ship beside those that the project names.

  SymbolLevel symbols = SymbolLevel::lines;
  /// True checks the standard library's preconditions in the game's code. False takes the heap
  /// guard out of a development player. Unset, the configuration is left as it is.
  std::optional<bool> validation;
  /// Keeps frame pointers, and leaves function names in the packaged executable.
  bool profiling = false;
  /// The executable is the same bytes whatever the folder and the time.
  bool reproducible = false;
  bool clean = false;  ///< Reuses nothing.

  /// The package's folder. Empty for one in .tickwork/packages.
  std::string out;
  bool zip = false;
  bool hooks = true;  ///< Whether to run those of the project's build.json.
  /// A command, such as {"ssh", "builder", "tickwork", "worker"}, that makes the package elsewhere.
  std::vector<std::string> worker;
};

/// With the members above. The bytes of unsaved files are in Base64.
[[nodiscard]] std::string to_json(const BuildRequest& request);
[[nodiscard]] Result<BuildRequest> read_build_request(const Json& json);

}  // namespace tw
