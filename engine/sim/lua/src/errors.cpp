#include "errors.hpp"

#include <charconv>

#include <tickwork/core/fault.hpp>
#include <tickwork/core/heap_watch.hpp>
#include <tickwork/json/unicode.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/state/world.hpp>

#include "vm.hpp"

namespace tw::lua {
namespace {

constexpr int shown_call_count = 12;
constexpr std::size_t shown_message_bytes = 2000;

/// A script's error is any bytes, and a diagnostic ends up in JSON.
std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty() && shown.size() < shown_message_bytes) {
    const std::size_t size = utf8_character_size(text);
    shown += size != 0 && text.front() != '\0' ? text.substr(0, size) : "?";
    text.remove_prefix(size != 0 ? size : 1);
  }
  return text.empty() ? shown : shown + "...";
}

/// Takes "src/hero.lua:12: " from the front.
Place take_place(std::string_view& message) {
  constexpr std::string_view ending = ".lua:";
  const std::size_t at = message.substr(0, message.find('\n')).find(ending);
  if (at == std::string_view::npos) return {};
  Place place{.file = printable(message.substr(0, at + ending.size() - 1))};
  const char* const end = message.data() + message.size();
  const std::string_view rest(
      std::from_chars(message.data() + at + ending.size(), end, place.line).ptr, end);
  if (place.line == 0 || !rest.starts_with(": ")) return {};
  message = rest.substr(2);
  return place;
}

std::string kept_fault_part(lua_State* state, int part) {
  push_kept(state, Kept::last_fault);
  std::string text(lua_rawgeti(state, -1, part) == LUA_TSTRING ? text_at(state, -1) : "");
  lua_pop(state, 2);
  return text;
}

Diagnostic describe_exception(const Vm& vm) {
  try {
    throw;
  } catch (const Fault& fault) {
    if (fault.diagnostic().code != "world.none" || vm.program != nullptr) return fault.diagnostic();
    return {.code = "lua.no_world",
            .message = "the top of a script only declares, and cannot reach a world",
            .remedy = "Move this into a hook, such as a process's init."};
  } catch (const std::exception& error) {
    return {.code = "lua.exception",
            .message = concat({"an exception was thrown: ", error.what()})};
  }
}

}  // namespace

void raise_as_lua_error(lua_State* state) {
  const AllowHeap allow;
  Vm& vm = vm_of(state);
  if (std::exchange(vm.is_broken, true)) throw;
  const Diagnostic problem = describe_exception(vm);
  // How much memory a state takes differs between platforms, so going on would part their ways.
  if (problem.code == "world.full") throw;
  vm.is_broken = false;
  if (World* changing = detail::current_world.writable) changing->forgive();

  const Place place = problem.place.file.ends_with(".json") ? problem.place : Place();
  const Place caller = running_place(state);
  const std::string message = concat(
      {caller.line != 0 ? concat({caller.file, ':', caller.line, ": "}) : "",
       place.line != 0 ? concat({"in ", place.file, ':', place.line, ", "}) : "", problem.message});
  // A script that catches it sees only the message. The rest is found again by that.
  luaL_checkstack(state, 2, nullptr);
  push_kept(state, Kept::last_fault);
  int part = 0;
  for (const std::string* text : {&message, &problem.code, &problem.remedy}) {
    lua_pushlstring(state, text->data(), text->size());
    lua_rawseti(state, -2, ++part);
  }
  lua_rawgeti(state, -1, 1);
  lua_error(state);
}

Diagnostic describe_error(lua_State* state) {
  Diagnostic problem{.code = "lua.error"};
  if (lua_type(state, -1) != LUA_TSTRING) {
    problem.message = concat({"an error was raised with a ", luaL_typename(state, -1)});
    return problem;
  }
  std::string_view message = text_at(state, -1);
  if (lua_checkstack(state, 2) != 0 && !message.empty() && message == kept_fault_part(state, 1)) {
    problem.code = kept_fault_part(state, 2);
    problem.remedy = printable(kept_fault_part(state, 3));
  }
  problem.place = take_place(message);
  problem.message = printable(message);
  return problem;
}

Place running_place(lua_State* state) {
  lua_Debug call{};
  for (int level = 0; lua_getstack(state, level, &call) != 0; ++level) {
    lua_getinfo(state, "Sl", &call);
    if (call.currentline > 0) return {.file = call.short_src, .line = call.currentline};
  }
  return {};
}

void add_stack(lua_State* state, Diagnostic& problem) {
  if (problem.place.line == 0) problem.place = running_place(state);
  lua_Debug call{};
  for (int level = 0; lua_getstack(state, level, &call) != 0; ++level) {
    if (level == shown_call_count) {
      problem.message += "\n    ...";
      break;
    }
    lua_getinfo(state, "Sln", &call);
    if (call.currentline <= 0) continue;
    problem.message += concat({"\n    at ", call.short_src, ':', call.currentline});
    if (call.name != nullptr) problem.message += concat({", in ", printable(call.name)});
  }
}

void report_failure(const Diagnostic& problem, std::string_view consequence) {
  const AllowHeap allow;
  const Place& place = problem.place;
  world().report(
      Severity::error, problem.code,
      {place.line != 0 ? concat({place.file, ':', place.line, ": "}) : "", problem.message},
      {problem.remedy, problem.remedy.empty() ? "" : " ", consequence});
}

}  // namespace tw::lua
