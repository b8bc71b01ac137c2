// What the functions of processes and of entities both take.
#pragma once

#include <tickwork/process/process_base.hpp>

#include "script_part.hpp"
#include "values.hpp"

namespace tw::lua {

/// So that a loop which makes things runs out of instructions before the world is full.
inline constexpr std::int64_t instructions_per_birth = 500;

/// A type at `index`, and its fields after that.
[[nodiscard]] Message message_argument(lua_State* state, int index);

/// Empty if `type` is null, and then the argument must be nil.
[[nodiscard]] Value arguments_argument(lua_State* state, int index, TypeRef type,
                                       std::string_view taker);

/// From a type at `index`, its arguments and its options, starts a process and pushes it.
int start_process(lua_State* state, int index,
                  FunctionRef<ProcessHandle(const ProcessType&, SpawnOptions)> activate_it);

/// For a call that can fault only in the C++ hooks that it sets off. That is no error of the
/// script's, and fails the tick as it would without one.
template <class Call>
auto set_off_hooks(Call call) {
  Vm& vm = world_vm();
  try {
    return call();
  } catch (...) {
    vm.is_broken = true;
    throw;
  }
}

/// A script's function, called from inside the engine. An error waits until the engine has
/// finished, so that it leaves nothing half done.
class Callback {
public:
  Callback(lua_State* state, int index) : state_(state), index_(index) {
    if (!lua_isnil(state, index) && !lua_isfunction(state, index)) {
      fail_wrong_type(state, index, {.argument = index}, "a function");
    }
  }

  [[nodiscard]] bool is_given() const { return lua_isfunction(state_, index_); }
  /// Leaves the result on top of the stack, until the next call. False after an error.
  bool call(void* handle);
  void raise_any_error() const;

private:
  lua_State* state_;
  int index_;
  int top_ = lua_gettop(state_);
  bool has_failed_ = false;
};

}  // namespace tw::lua
