// Lua as the engine builds it, and what interpreter.cpp adds to its interface. It is compiled as
// C++, so an error runs destructors, and its symbols cannot meet those of another Lua.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include <luaconf.h>

// Lua takes Windows to mean C89, and then prints, parses and takes logarithms in other ways.
#undef LUA_USE_C89
// So that an error has a script's whole path.
#undef LUA_IDSIZE
#define LUA_IDSIZE 256
// So that endless recursion is called that, before it has used up the memory.
#undef LUAI_MAXSTACK
#define LUAI_MAXSTACK 60000

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

namespace tw::lua {

// A light userdata holds a vector's two floats, or else a handle, in the bits of a NaN that no
// vector has. So neither takes memory, and both compare and serve as keys by value.

inline constexpr std::uint64_t handle_mark = 0xffc0'0000'0000'0000;

[[nodiscard]] inline bool is_handle(const void* light) {
  return std::bit_cast<std::uint64_t>(light) >= handle_mark;
}

[[nodiscard]] inline void* pack_vector(float x, float y) {
  const auto bits = [](float number) -> std::uint64_t {
    // NOLINTNEXTLINE(misc-redundant-expression): one NaN and one zero, so that equal is identical.
    return number != number ? 0x7fc0'0000U : std::bit_cast<std::uint32_t>(number + 0.0F);
  };
  return std::bit_cast<void*>((bits(x) << 32U) | bits(y));
}

[[nodiscard]] inline float vector_part(const void* light, bool is_y) {
  const auto bits = std::bit_cast<std::uint64_t>(light);
  return std::bit_cast<float>(static_cast<std::uint32_t>(is_y ? bits : bits >> 32U));
}

/// The fields that the interpreter reads and writes by itself.
enum class QuickField : std::uint8_t { boolean, int32, real32, real64, vector };

[[nodiscard]] constexpr lua_Integer quick_field(QuickField kind, std::size_t offset_bytes) {
  return static_cast<lua_Integer>((offset_bytes << 8U) | static_cast<std::size_t>(kind));
}

/// The process or behaviour whose hook is running.
struct Self {
  void* handle = std::bit_cast<void*>(handle_mark);
  std::byte* object = nullptr;
  /// A Lua table from names to methods and to `quick_field`s. The rest take the long way.
  const void* members = nullptr;
};

/// What the interpreter needs of the engine. Each thread's extra space points to it.
struct Context {
  std::int64_t instructions_left = 0;
  Self self;
  lua_State* thread = nullptr;  ///< The innermost that is running.
  /// Called while a C++ exception is being handled. It throws that on, or raises a Lua error.
  void (*raise_exception)(lua_State* state) = nullptr;
};

[[nodiscard]] inline Context& context_of(lua_State* state) {
  return **static_cast<Context**>(lua_getextraspace(state));
}

/// The allocator puts this before each block: a count of the objects made so far, which stands in
/// for the address wherever Lua would hash, order or print one.
using Serial = std::uint64_t;

/// Raises an error that no script can go on from, as its next instruction raises it again.
[[noreturn]] void stop_for_instructions(lua_State* state);

/// Counts work that C++ does for a script as so many instructions.
inline void spend(lua_State* state, std::int64_t instructions) {
  std::int64_t& left = context_of(state).instructions_left;
  left -= instructions;
  if (left < 0) stop_for_instructions(state);
}

/// `lua_yieldk` with no results, which throws nothing if Lua code called the function directly.
[[nodiscard]] int suspend(lua_State* state, lua_KFunction finish);

// Keys go in this order: numbers, strings by their bytes, booleans, handles and vectors, and then
// tables and functions by age.

/// Pushes a list of the table's keys.
void push_ordered_keys(lua_State* state, int table_index);
/// `lua_next`, in that order. It looks at every key.
[[nodiscard]] bool next_in_order(lua_State* state, int table_index);

/// What resuming a suspended thread touches. These lie far apart, and Lua would find each only
/// through the one before, so it pays to fetch them early. They may dangle.
struct ThreadHint {
  const void* thread = nullptr;
  const void* call = nullptr;
  const void* caller = nullptr;
  const void* stack = nullptr;
  const void* owner = nullptr;
  const void* object = nullptr;
};
/// Leaves `owner` and `object` alone.
void note_thread(ThreadHint& hint, lua_State* thread);
void prefetch(const ThreadHint& hint);

}  // namespace tw::lua
