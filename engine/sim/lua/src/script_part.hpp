#pragma once

#include <string_view>

#include <tickwork/state/part.hpp>

#include "spots.hpp"
#include "value.hpp"
#include "vm.hpp"

namespace tw::lua {

/// The part of a world that holds its Lua state, which is not declared state, and its shared
/// objects, which are.
class ScriptPart {
public:
  static constexpr std::string_view tw_name = "lua";
  /// Before the model, whose commands are the first scripts of a tick.
  static constexpr int tw_order = -100;

  ScriptPart();
  ScriptPart(const ScriptPart&) = delete;
  ScriptPart& operator=(const ScriptPart&) = delete;

  /// Made on first use.
  [[nodiscard]] Vm& vm();
  /// Null if the world's scripts declare none of that name.
  [[nodiscard]] const Value* find_object(std::string_view name) const;

  void tw_phase(World& stepped, Phase phase);
  void tw_hash(StateHasher& hasher) const;
  void tw_write(ValueWriter& writer) const;
  void tw_read(ValueReader& reader, const Json& json);

private:
  const Program* program_;
  Vm* vm_ = nullptr;
  Vector<Value> objects_;
};

/// Of the world that this thread is changing.
[[nodiscard]] Vm& world_vm();

[[nodiscard]] Spot shared_object(lua_State* state, std::string_view name);

}  // namespace tw::lua
