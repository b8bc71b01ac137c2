// Handles as scripts hold them: light userdata, which take no memory and are checked on each use.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include <tickwork/entity/entity.hpp>
#include <tickwork/process/process_base.hpp>

#include "spots.hpp"
#include "vm.hpp"

namespace tw::lua {

struct Unpacked {
  enum class Kind : std::uint8_t { none, process, entity, behaviour };
  Kind kind = Kind::none;
  ProcessHandle process;
  Entity entity;
  std::size_t behaviour = 0;  ///< Among the program's.
};

[[nodiscard]] void* pack_process(ProcessHandle process);
[[nodiscard]] void* pack_entity(Entity entity);
[[nodiscard]] void* pack_behaviour(Entity entity, std::size_t behaviour);
/// Of kind `none` for any other value.
[[nodiscard]] Unpacked handle_at(lua_State* state, int index);

// These push nil for the empty handle.
void push_process(lua_State* state, ProcessHandle process);
void push_entity(lua_State* state, Entity entity);

/// Null once it has ended, unless one of its own hooks is running.
[[nodiscard]] ProcessBase* find_process_of(lua_State* state, ProcessHandle process);
/// The fields of the behaviour at `index`. Empty as above.
[[nodiscard]] Spot find_behaviour_of(lua_State* state, int index);

/// `member` may be empty.
[[noreturn]] void fail_stale(lua_State* state, const Unpacked& handle, std::string_view member);

/// The field or value of the handle at `index`. Empty if it has none of that name.
[[nodiscard]] Spot member_of_handle(lua_State* state, int index, std::string_view name);

/// Gives handles and `vec2` their metatable.
void open_handles(lua_State* state);

}  // namespace tw::lua
