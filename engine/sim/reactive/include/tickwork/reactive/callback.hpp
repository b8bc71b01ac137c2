#pragma once

#include <string_view>
#include <type_traits>

#include <tickwork/reactive/function_name.hpp>
#include <tickwork/reactive/owner.hpp>

// A callback is named at compile time, so that a save can name it too. Its form depends on its
// owner, and it may leave the value out:
//
//     a behaviour   void Bar::on_health(tw::Entity entity, int health)
//     a process     void Boss::on_health(int health)
//     an entity     void on_health(tw::Entity entity, int health)

namespace tw {

template <class Self>
class Process;

namespace detail {

struct CallbackType {
  /// `self` is the behaviour, the `ProcessBase`, or null.
  void (*call)(void* self, Entity entity, const void* value, void* result);
  const void* value_token;  ///< Null if it takes no value.
  const void* result_token;
  std::string_view owner_type;  ///< Empty for an entity's.
  std::string_view function;
  bool of_process;
};

struct RegisteredCallback : CallbackType {
  explicit RegisteredCallback(const CallbackType& callback) noexcept;
  Name name;  ///< "Bar::on_health"
  CatalogueEntry entry;
};

template <class Return, class... Parameters>
struct CallbackShape {
  using Result = Return;
  static constexpr std::size_t count = sizeof...(Parameters);
  using Last = typename decltype((std::type_identity<void>{}, ...,
                                  std::type_identity<std::remove_cvref_t<Parameters>>{}))::type;
};
template <class R, class... Ps>
CallbackShape<R, Ps...> shape_of(R (*)(Ps...));
template <class R, class C, class... Ps>
CallbackShape<R, Ps...> shape_of(R (C::*)(Ps...));
template <class R, class C, class... Ps>
CallbackShape<R, Ps...> shape_of(R (C::*)(Ps...) const);

template <class Self>
Self* whole_owner(const Process<Self>*);
template <class Self>
Self* whole_owner(const Behaviour<Self>*);
Entity* whole_owner(const Entity*);

template <auto Pointer, class O>
struct Callback {
  using Shape = decltype(shape_of(Pointer));
  using Result = typename Shape::Result;
  static constexpr bool of_process = std::is_base_of_v<ProcessBase, O>;
  static constexpr bool of_entity = std::is_same_v<O, Entity>;
  static constexpr bool takes_value = Shape::count > (of_process ? 0 : 1);
  using Value = std::conditional_t<takes_value, typename Shape::Last, void>;

  template <class... Values>
  static Result invoke([[maybe_unused]] void* self, [[maybe_unused]] Entity entity,
                       const Values&... values) {
    if constexpr (of_process) {
      return (static_cast<O*>(static_cast<ProcessBase*>(self))->*Pointer)(values...);
    } else if constexpr (of_entity) {
      return Pointer(entity, values...);
    } else {
      return (static_cast<O*>(self)->*Pointer)(entity, values...);
    }
  }
  static void call(void* self, Entity entity, [[maybe_unused]] const void* value,
                   [[maybe_unused]] void* result) {
    if constexpr (takes_value) {
      invoke(self, entity, *static_cast<const Value*>(value));
    } else if constexpr (std::is_void_v<Result>) {
      invoke(self, entity);
    } else {
      *static_cast<Result*>(result) = invoke(self, entity);
    }
  }
  static constexpr CallbackType type() {
    return {.call = &call,
            .value_token = takes_value ? type_token<Value> : nullptr,
            .result_token = type_token<Result>,
            .owner_type = of_entity ? std::string_view() : type_name<O>,
            .function = function_name<Pointer>,
            .of_process = of_process};
  }
};

template <auto Pointer, class O>
inline const RegisteredCallback registered_callback{Callback<Pointer, O>::type()};

/// A callback and its owner.
struct Listener {
  Owner owner;
  const RegisteredCallback* callback = nullptr;

  /// These two do nothing, and give false, if the owner has ended. `notify` runs it as a hook of
  /// its owner; `evaluate` just calls it, and works in a view.
  bool notify(const void* value, const void* value_token) const;  // NOLINT(*-nodiscard)
  [[nodiscard]] bool evaluate(void* result, const void* result_token) const;

  bool operator==(const Listener&) const = default;
  void tw_hash(StateHasher& hasher) const;
  void tw_write(ValueWriter& writer) const;
  void tw_read(ValueReader& reader, const Json& json);
};

/// For a source that offers a `Value` and wants a `Result`.
template <auto Pointer, class Value, class Result, class O>
Listener listener_of(const O& owner) {
  using Whole = std::remove_pointer_t<decltype(whole_owner(&owner))>;
  using Given = Callback<Pointer, Whole>;
  static_assert(!Given::takes_value || std::is_same_v<typename Given::Value, Value>,
                "The callback's last parameter must be the type that it is told of");
  static_assert(std::is_same_v<typename Given::Result, Result>,
                "A subscriber or an alarm returns void, and a term the type of its expression");
  return {Owner(owner), &registered_callback<Pointer, Whole>};
}

}  // namespace detail
}  // namespace tw
