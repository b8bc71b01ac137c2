#pragma once

#include <vector>

#include <tickwork/content/content.hpp>
#include <tickwork/effects/sound.hpp>
#include <tickwork/lua/scripts.hpp>
#include <tickwork/script_asset/script_asset.hpp>

// Linking this module makes a player run its game's scripts, and gives them sound, particles, tile
// maps and physics.

namespace tw::lua {

/// `Asset` is `ScriptAsset` or `ViewScriptAsset`.
template <class Asset>
[[nodiscard]] std::vector<Script> scripts_in(const Content& content) {
  std::vector<Script> scripts;
  for (const StoredAsset& stored : content.stored(Asset::kind)) {
    const Asset& script = *content.find<Asset>(stored.name);
    scripts.push_back({script.path, script.source});
  }
  return scripts;
}

void write_any_value(ValueWriter& writer, const Json& value);

/// A number, text or plain table, passed to or from a view's script.
struct AnyValue {
  Json json;

  void tw_write(ValueWriter& writer) const { write_any_value(writer, json); }
  void tw_read(ValueReader& /*reader*/, const Json& given) { json = given; }
  void tw_hash(StateHasher& /*hasher*/) const {}
};

struct SoundTable : SoundOptions {
  TW_FIELDS(volume, pitch, pitch_spread, bus, from, at, range, player, when_confirmed)
};

}  // namespace tw::lua
