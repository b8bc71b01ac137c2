#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include <tickwork/process/handle.hpp>
#include <tickwork/state/describe.hpp>

struct lua_State;

namespace tw::lua {

/// Which scripts may call a function. Those for a view take none of a world's memory.
enum class Side : std::uint8_t { both, game, view };

namespace binding {

// Arguments count from 1. One of the wrong type faults.
void read_argument(lua_State* state, int index, const Type& type, void* value);
[[nodiscard]] std::string_view text_argument(lua_State* state, int index);
[[nodiscard]] void* state_argument(lua_State* state, int index, const Type& type);
[[nodiscard]] ProcessBase& process_argument(lua_State* state, int index, bool writing);
void push_result(lua_State* state, const Type& type, const void* value);
void push_text(lua_State* state, std::string_view text);

template <class T>
struct Passed {
  using Held = T;
  static constexpr TypeRef type = &type_of<T>;
  static T read(lua_State* state, int index) {
    T value{};
    read_argument(state, index, type_of<T>(), &value);
    return value;
  }
  static void push(lua_State* state, const T& value) { push_result(state, type_of<T>(), &value); }
};
template <class T>
struct Passed<const T&> : Passed<T> {};
template <class T>
struct Passed<T&> {
  using Held = T&;
  static constexpr TypeRef type = &type_of<T>;
  static T& read(lua_State* state, int index) {
    return *static_cast<T*>(state_argument(state, index, type_of<T>()));
  }
};
template <class Process>
struct PassedProcess {
  using Held = Process&;
  static constexpr TypeRef type = &type_of<ProcessHandle>;
  static Process& read(lua_State* state, int index) {
    return process_argument(state, index, !std::is_const_v<Process>);
  }
};
template <>
struct Passed<ProcessBase&> : PassedProcess<ProcessBase> {};
template <>
struct Passed<const ProcessBase&> : PassedProcess<const ProcessBase> {};
template <>
struct Passed<std::string_view> {
  using Held = std::string_view;
  static constexpr TypeRef type = &type_of<String>;
  static constexpr auto read = &text_argument;
  static constexpr auto push = &push_text;
};
template <>
struct Passed<void> {
  static constexpr TypeRef type = nullptr;
};

using ErasedBody = void (*)();

template <class Returned, class... Parameters>
struct Caller {
  static constexpr std::array<TypeRef, sizeof...(Parameters)> types{Passed<Parameters>::type...};

  static int call(lua_State* state, ErasedBody erased) {
    return call_with(state, erased, std::make_integer_sequence<int, sizeof...(Parameters)>());
  }

  template <int... Index>
  static int call_with([[maybe_unused]] lua_State* state, ErasedBody erased,
                       std::integer_sequence<int, Index...> /*indices*/) {
    const auto body = reinterpret_cast<Returned (*)(Parameters...)>(erased);
    // Braces, so that every compiler reads the arguments from the left.
    std::tuple<typename Passed<Parameters>::Held...> arguments{
        Passed<Parameters>::read(state, Index + 1)...};
    if constexpr (std::is_void_v<Returned>) {
      std::apply(body, arguments);
      return 0;
    } else {
      Passed<Returned>::push(state, std::apply(body, arguments));
      return 1;
    }
  }
};

/// A function that works on Lua's stack itself. Its signature gives its types:
/// "wait(ticks: integer, note?: string) -> boolean".
struct Raw {
  int (*call)(lua_State* state) = nullptr;
};

}  // namespace binding

/// Gives scripts a C++ function. Make it a static, outside any function:
///
///     const tw::lua::Function ray{"physics.ray(from, to)", "The first hit, or nil.",
///                                 [](tw::Vec2 from, tw::Vec2 to) -> std::optional<Hit> { ... }};
///
/// That one is `tw.physics.ray`. "Entity:push(impulse)" and "Process:stun(ticks)" are methods,
/// whose first parameter is the `Entity`, or the `ProcessBase&`. A struct's name before the colon
/// makes a method of fields of that type, whose first parameter is a `T&`.
///
/// The lambda captures nothing. It takes and returns any described types, and `std::string_view`.
/// A `std::optional` or a struct may be left out by the caller. A `Fault` that it throws becomes
/// the script's error. Link the same functions into every player of a game, but for a view's: they
/// take up some of Lua's memory, which counts towards its limit.
class Function {
public:
  template <class Body>
  Function(const char* signature, const char* description, Body body,
           Side side = Side::both) noexcept
      : Function(signature, description, binding::Raw{}, side) {
    bind(+body);
  }
  Function(const char* signature, const char* description, binding::Raw body,
           Side side = Side::both) noexcept;
  Function(const Function&) = delete;
  Function& operator=(const Function&) = delete;
  ~Function() = default;

  // For the module's own use.
  std::string_view tw_signature;
  std::string_view tw_description;
  Side tw_side;
  binding::Raw tw_raw;
  binding::ErasedBody tw_body = nullptr;
  int (*tw_call)(lua_State* state, binding::ErasedBody body) = nullptr;
  std::span<const TypeRef> tw_parameters;
  TypeRef tw_result = nullptr;
  mutable const Function* tw_next = nullptr;

private:
  template <class Returned, class... Parameters>
  void bind(Returned (*body)(Parameters...)) {
    tw_body = reinterpret_cast<binding::ErasedBody>(body);
    tw_call = &binding::Caller<Returned, Parameters...>::call;
    tw_parameters = binding::Caller<Returned, Parameters...>::types;
    tw_result = binding::Passed<Returned>::type;
  }
};

/// Every function that scripts can call, the engine's too, sorted, for a language server:
///
///     [{"owner": "tw.physics", "name": "ray", "method": false, "description": "...",
///       "side": "both", "parameters": [{"name": "from", "type": "tw.Vec2", "optional": false}],
///       "returns": "{ point: tw.Vec2 }?"}]
///
/// A method's owner is like "tw.Entity", and its parameters leave out `self`. Types are spelt as
/// LuaLS spells them, with the classes tw.Entity, tw.Process, tw.Behaviour, tw.Vec2, tw.Vec3,
/// tw.Quat, tw.Color, tw.Rect and tw.Mask. "returns" is empty if it gives nothing.
[[nodiscard]] Json describe_functions();

}  // namespace tw::lua
