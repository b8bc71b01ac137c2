#pragma once

#include <tickwork/content/content.hpp>
#include <tickwork/core/result.hpp>

// How the player and the schema exporter run a game's scripts without linking Lua themselves. For a
// game with no scripts, each call succeeds and does nothing.

namespace tw {

class World;

/// Puts the types that the scripts declare in the catalogue. Call it before making a world. After a
/// failure the earlier scripts are still in place.
[[nodiscard]] Result<> load_game_scripts(const Content& content);

/// Carries the world over to the scripts that its content now has. After a failure it runs on with
/// the earlier ones.
[[nodiscard]] Result<> reload_game_scripts(World& world);

/// Runs the top of each script of view/, after `load_game_scripts`.
[[nodiscard]] Result<> check_view_scripts(const Content& content);

/// As `lua::describe_functions`. Null in a program with no Lua.
[[nodiscard]] Json describe_script_functions();

/// What does all this. Defining one, outside any function, puts it to use.
struct ScriptHost {
  ScriptHost() noexcept;
  virtual ~ScriptHost() = default;
  ScriptHost(const ScriptHost&) = delete;
  ScriptHost& operator=(const ScriptHost&) = delete;

  [[nodiscard]] virtual Result<> load(const Content& content) const = 0;
  [[nodiscard]] virtual Result<> reload(World& world) const = 0;
  [[nodiscard]] virtual Result<> check_views(const Content& content) const = 0;
  [[nodiscard]] virtual Json describe_functions() const = 0;
};

}  // namespace tw
