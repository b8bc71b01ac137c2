#include <tickwork/script_asset/script_asset.hpp>
#include <tickwork/script_host/script_host.hpp>
#include <tickwork/state/world.hpp>

namespace tw {
namespace {

constinit const ScriptHost* linked_host = nullptr;

Result<> require_no_scripts(const Content& content) {
  if (content.stored(ScriptAsset::kind).empty() && content.stored(ViewScriptAsset::kind).empty()) {
    return {};
  }
  return failure({.code = "script.no_lua",
                  .message = "the game has scripts, and this player was built without Lua",
                  .remedy = "Build the game again."});
}

}  // namespace

ScriptHost::ScriptHost() noexcept { linked_host = this; }

Result<> load_game_scripts(const Content& content) {
  return linked_host != nullptr ? linked_host->load(content) : require_no_scripts(content);
}

Result<> reload_game_scripts(World& world) {
  return linked_host != nullptr ? linked_host->reload(world) : require_no_scripts(world.content());
}

Result<> check_view_scripts(const Content& content) {
  return linked_host != nullptr ? linked_host->check_views(content) : Result<>();
}

Json describe_script_functions() {
  return linked_host != nullptr ? linked_host->describe_functions() : Json();
}

}  // namespace tw
