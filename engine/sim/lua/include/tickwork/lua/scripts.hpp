// Puts what Lua scripts declare in the program's catalogue, beside the C++ types. The catalogue is
// the whole program's, so call these only while no other thread is using a world or a view.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <tickwork/core/result.hpp>

namespace tw {
class World;
}

namespace tw::lua {

struct Script {
  /// As errors and `require` name it, with forward slashes: "src/hero.lua".
  std::string path;
  /// As it was saved: UTF-8, or UTF-16 with a byte-order mark, and any line ending.
  std::string source;
};

/// They can decide a result, so every machine of a match or a replay needs the same.
struct Limits {
  /// For each world's Lua state, which is also held to a third of the world's memory.
  int memory_mb = 16;
  std::int64_t instructions_per_tick = 10'000'000;
};

/// Runs each script once, in the order of their paths, and replaces the types of any earlier
/// scripts with theirs. Worlds made afterwards run them. After a failure, which has the file and
/// line, the earlier scripts are still in place.
[[nodiscard]] Result<> load_scripts(std::vector<Script> scripts, const Limits& limits = {});

/// The same, and carries `world` over to the new code with its declared state, as saving and
/// loading it would. Drop its older snapshots. After a failure the world runs on with the old code.
/// With the same scripts and limits as before, it does nothing.
[[nodiscard]] Result<> reload_scripts(World& world, std::vector<Script> scripts,
                                      const Limits& limits = {});

/// Takes the scripts' types out of the catalogue.
void unload_scripts();

/// Compiles one script and runs nothing. Any thread may call it.
[[nodiscard]] Result<> check_syntax(const Script& script);

}  // namespace tw::lua
