#include <tickwork/entity/entity.hpp>
#include <tickwork/process/waits.hpp>

#include "code.hpp"
#include "functions.hpp"
#include "process_hooks.hpp"
#include "values.hpp"

namespace tw::lua {
namespace {

constexpr int max_arm_count = 16;
/// Each level of arms is a few calls deep on the machine's own stack.
constexpr int max_threads_per_process = 64;

int wait_for_ticks(lua_State* state, int count) {
  return count <= 0 && can_wait(state) ? 0 : wait_for(state, {.ticks = count});
}

int timeout_argument(lua_State* state, int index) {
  const auto timeout = argument<std::optional<int>>(state, index);
  return timeout ? std::max(*timeout, 0) : detail::no_limit;
}

int wait_until(lua_State* state) {
  lua_settop(state, 2);
  if (!lua_isfunction(state, 1)) fail_wrong_type(state, 1, {.argument = 1}, "a function");
  return wait_for(state, {.kind = Request::Kind::until, .ticks = timeout_argument(state, 2)});
}

int wait_to_receive(lua_State* state) {
  lua_settop(state, 2);
  vm_of(state).awaited_messages =
      program_of(state).filter_named(declared_name(state, 1, Kind::message));
  const auto finish = [](lua_State* resumed, int /*status*/, lua_KContext /*context*/) {
    return lua_toboolean(resumed, -1) != 0 ? push_message(resumed, vm_of(resumed).received) : 0;
  };
  return wait_for(state, {.kind = Request::Kind::receive, .ticks = timeout_argument(state, 2)},
                  finish);
}

int wait_for_process(lua_State* state) {
  lua_settop(state, 2);
  vm_of(state).awaited_process = argument<ProcessHandle>(state, 1);
  const auto finish = [](lua_State* resumed, int /*status*/, lua_KContext /*context*/) {
    return give(resumed, static_cast<Ending>(lua_tointeger(resumed, -1)));
  };
  return wait_for(state, {.kind = Request::Kind::end_of, .ticks = timeout_argument(state, 2)},
                  finish);
}

template <Request::Kind Group>
int wait_for_group(lua_State* state) {
  const int count = lua_gettop(state);
  for (int index = 1; index <= std::max(count, 1); ++index) {
    if (!lua_isfunction(state, index)) {
      fail_wrong_type(state, index, {.argument = index}, "a function");
    }
  }
  if (count > max_arm_count ||
      (can_wait(state) && running_code_count(state) + count > max_threads_per_process)) {
    fail("lua.too_many_arms",
         {"a wait may run ", max_arm_count, " functions side by side, and a ", "process ",
          max_threads_per_process},
         {"Spawn a child for each."});
  }
  spend(state, std::int64_t{100} * count);
  return wait_for(state, {.kind = Group});
}

int wait_for_clip(lua_State* state) {
  lua_settop(state, 2);
  const Entity entity = binding::process_argument(state, 1, true).entity();
  const auto clip = argument<Name>(state, 2);
  return wait_for(state, {.ticks = can_wait(state) ? std::max(entity.restart(clip), 1) : 0});
}

const Function wait_functions[] = {
    {"next_tick()", "Waits for the next tick.",
     binding::Raw{[](lua_State* state) { return wait_for(state, {}); }}, Side::game},
    {"wait(ticks: integer)", "With 0 or fewer, it goes straight on.",
     binding::Raw{[](lua_State* state) { return wait_for_ticks(state, argument<int>(state, 1)); }},
     Side::game},
    {"wait_seconds(seconds: number)", "Waits for the nearest whole number of ticks.",
     binding::Raw{[](lua_State* state) {
       return wait_for_ticks(state, to_ticks(argument<float>(state, 1)));
     }},
     Side::game},
    {"forever()", "Waits until the state is left.",
     binding::Raw{[](lua_State* state) { return wait_for(state, {Request::Kind::forever}); }},
     Side::game},
    {"wait_until(test: (fun(): any), timeout_ticks?: integer) -> boolean",
     "Tests now, and then once a tick. False if the time ran out.", binding::Raw{&wait_until},
     Side::game},
    {"receive(type: table|string, timeout_ticks?: integer) -> table?, tw.Process?, string?",
     R"(The next message of a type, a family or "any", its sender and its type's name; or nil.)",
     binding::Raw{&wait_to_receive}, Side::game},
    {R"(end_of(process: tw.Process, timeout_ticks?: integer) -> "finished"|"killed"|"gone"|"timed_out")",
     "Waits for the process to end.", binding::Raw{&wait_for_process}, Side::game},
    {"first(...: function) -> integer",
     "Runs the functions side by side until one ends, and gives its number.",
     binding::Raw{&wait_for_group<Request::Kind::first>}, Side::game},
    {"all(...: function)", "Runs the functions side by side until each has ended.",
     binding::Raw{&wait_for_group<Request::Kind::all>}, Side::game},
    {"Process:play(clip: string)", "Waits while its entity's sprite shows a clip through.",
     binding::Raw{&wait_for_clip}, Side::game},
};

}  // namespace

void link_wait_functions() {}

}  // namespace tw::lua
