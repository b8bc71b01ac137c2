#include <tickwork/json/json_reader.hpp>
#include <tickwork/lua/function.hpp>
#include <tickwork/lua/view.hpp>
#include <tickwork/lua_game/lua_game.hpp>
#include <tickwork/script_host/script_host.hpp>
#include <tickwork/state/world.hpp>

namespace tw::lua {
namespace {

/// The project's loader has checked them.
Limits limits_in(const Content& content) {
  Limits limits;
  const Json* const settings = content.data("tw:lua");
  if (settings == nullptr) return limits;
  Diagnostics ignored;
  ObjectReader reader(*settings, "'lua'", ignored);
  limits.memory_mb = reader.integer("memory_mb", limits.memory_mb, 1, INT32_MAX);
  limits.instructions_per_tick = reader.integer(
      "instructions_per_tick", static_cast<int>(limits.instructions_per_tick), 1, INT32_MAX);
  return limits;
}

struct LuaHost final : ScriptHost {
  [[nodiscard]] Result<> load(const Content& content) const override {
    return load_scripts(scripts_in<ScriptAsset>(content), limits_in(content));
  }
  [[nodiscard]] Result<> reload(World& world) const override {
    const Content& content = world.content();
    return reload_scripts(world, scripts_in<ScriptAsset>(content), limits_in(content));
  }
  [[nodiscard]] Result<> check_views(const Content& content) const override {
    return View().load(scripts_in<ViewScriptAsset>(content));
  }
  [[nodiscard]] Json describe_functions() const override { return lua::describe_functions(); }
};

const LuaHost lua_host;

}  // namespace
}  // namespace tw::lua
