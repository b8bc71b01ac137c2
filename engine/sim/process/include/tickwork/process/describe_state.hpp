#pragma once

#include <tuple>
#include <type_traits>
#include <utility>

#include <tickwork/hash/hash.hpp>
#include <tickwork/process/process_base.hpp>
#include <tickwork/process/task.hpp>
#include <tickwork/state/value_reader.hpp>
#include <tickwork/state/value_writer.hpp>

// Turns a state's C++ type into a `StateType`. Games have no need of this file.

namespace tw::detail {

/// Reads item `index` of a list, if it has that many.
void read_argument(ValueReader& reader, const Json& list, std::size_t index, const Type& type,
                   void* value);

/// The copied arguments of a waiting transition, written as a list.
template <class... Values>
struct Arguments {
  static constexpr std::size_t count = sizeof...(Values);

  std::tuple<Values...> values;

  void tw_hash(StateHasher& hasher) const {
    std::apply([&](const auto&... value) { (hasher.add(value), ...); }, values);
  }
  void tw_write(ValueWriter& writer) const {
    writer.begin_array(false);
    std::apply([&](const auto&... value) { (writer.write(value), ...); }, values);
    writer.end_array();
  }
  void tw_read(ValueReader& reader, const Json& json) {
    [[maybe_unused]] std::size_t index = 0;
    std::apply(
        [&](Values&... value) {
          (read_argument(reader, json, index++, type_of<Values>(), &value), ...);
        },
        values);
  }
};

template <class S, class Self, class... Values>
Arguments<std::remove_cvref_t<Values>...> arguments_of(void (S::*enter)(Self, Values...));
template <class S, class Self, class... Values>
Arguments<std::remove_cvref_t<Values>...> arguments_of(void (S::*enter)(Self, Values...) const);
template <class Self, class... Values>
Arguments<std::remove_cvref_t<Values>...> arguments_of(void (*enter)(Self, Values...));

template <class S>
struct EnterArguments {
  using Type = Arguments<>;
};

template <class S>
  requires requires { &S::enter; }
struct EnterArguments<S> {
  using Type = decltype(arguments_of(&S::enter));
};

/// A state with no fields is never allocated.
template <class S>
S& state_at([[maybe_unused]] void* fields) {
  if constexpr (std::is_empty_v<S>) {
    static constexpr S empty{};
    return const_cast<S&>(empty);
  } else {
    return *static_cast<S*>(fields);
  }
}

/// The overloads of `on_event` in state `S`, or in the process `P` itself where `S` is void.
///
/// Nothing in C++20 lists overloads. But asking whether `on_event` takes a probe makes the
/// compiler try the probe's conversion for each one, and each try instantiates a static that lists
/// that overload.
template <class P, class S>
struct HandlersOf {
  static inline constinit Handlers first = nullptr;

  template <class M>
  static bool call(ProcessBase& process, const Message& message) {
    if constexpr (std::is_void_v<S>) {
      return static_cast<P&>(process).on_event(unwrap_message<M>(message));
    } else {
      return state_at<S>(process.tw_node.state_fields)
          .on_event(static_cast<P&>(process), unwrap_message<M>(message));
    }
  }

  template <class M>
  struct Overload {
    static inline const Listed<Handler> listed{first,
                                               {.filter = filter_for<M>(), .call = &call<M>}};
    static auto mention() { return &listed; }
  };

  struct ReferenceProbe {
    template <class M, class = decltype(Overload<std::remove_cv_t<M>>::mention())>
    operator const M&() const;
  };
  // GCC does not try the other for an overload that takes its message by value.
  struct ValueProbe {
    template <class M, class = decltype(Overload<std::remove_cv_t<M>>::mention())>
    operator M() const;
  };

  template <class Probe>
  static constexpr bool takes() {
    if constexpr (std::is_void_v<S>) {
      return requires(P& process, Probe probe) { process.on_event(probe); };
    } else {
      return requires(S& state, P& self, Probe probe) { state.on_event(self, probe); };
    }
  }

  static constexpr const Handlers* find() {
    constexpr bool by_reference = takes<ReferenceProbe>();
    constexpr bool by_value = takes<ValueProbe>();
    // Only a single overload has an address, and only then is the answer not "ambiguous".
    static_assert(
        by_reference || by_value || !requires {
          &std::conditional_t<std::is_void_v<S>, P, S>::on_event;
        }, "A state has bool on_event(Self&, const M&), and a process bool on_event(const M&)");
    return &first;
  }
};

// A hook is found by its name alone, so that a wrong signature is an error and not a silent miss.
template <class P, class S>
constexpr StateType make_state_type() {
  static_assert(std::is_base_of_v<StateBase, S>, "A state derives from its process's State");
  using Copied = typename EnterArguments<S>::Type;

  StateType type{.name = type_name<S>,
                 .id = hash_combine(name_id(type_name<P>), name_id(type_name<S>)),
                 .handlers = HandlersOf<P, S>::find()};
  if constexpr (!std::is_empty_v<S>) type.fields = &type_of<S>;
  if constexpr (Copied::count != 0) {
    type.arguments = &type_of<Copied>;
    type.enter = [](ProcessBase& process, void* state, void* arguments) {
      std::apply(
          [&](auto&... value) {
            state_at<S>(state).enter(static_cast<P&>(process), std::move(value)...);
          },
          static_cast<Copied*>(arguments)->values);
    };
  } else if constexpr (requires { &S::enter; }) {
    type.enter = [](ProcessBase& process, void* state, void* /*arguments*/) {
      state_at<S>(state).enter(static_cast<P&>(process));
    };
  }
  if constexpr (requires { &S::code; }) {
    type.code = [](ProcessBase& process, void* state) {
      Task task = state_at<S>(state).code(static_cast<P&>(process));
      return task.release();
    };
  }
  if constexpr (requires { &S::trans; }) {
    type.trans = [](ProcessBase& process, void* state) {
      state_at<S>(state).trans(static_cast<P&>(process));
    };
  }
  if constexpr (requires { &S::post; }) {
    type.post = [](ProcessBase& process, void* state) {
      state_at<S>(state).post(static_cast<P&>(process));
    };
  }
  if constexpr (requires { &S::exit; }) {
    type.exit = [](ProcessBase& process, void* state) {
      state_at<S>(state).exit(static_cast<P&>(process));
    };
  }
  if constexpr (requires { &S::finalize; }) {
    type.finalize = [](ProcessBase& process, void* state) {
      state_at<S>(state).finalize(static_cast<P&>(process));
    };
  }
  return type;
}

template <class P>
inline constinit ProcessLists process_lists;

template <class P, class S>
inline constexpr StateType state_type = make_state_type<P, S>();

template <class P, class S>
inline const Listed<const StateType*> listed_state{process_lists<P>.states, &state_type<P, S>};

}  // namespace tw::detail
