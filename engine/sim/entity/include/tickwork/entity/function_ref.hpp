#pragma once

#include <type_traits>
#include <utility>

namespace tw {

template <class Signature>
class FunctionRef;

/// Borrows a lambda for the length of one call, with no allocation. Use it only as a parameter.
template <class Return, class... Arguments>
class FunctionRef<Return(Arguments...)> {
public:
  FunctionRef() = default;
  template <class Callable>
    requires std::is_invocable_r_v<Return, const Callable&, Arguments...> &&
                 std::is_class_v<Callable>
  FunctionRef(const Callable& callable)
      : callable_(&callable), call_([](const void* context, Arguments... arguments) -> Return {
          return (*static_cast<const Callable*>(context))(std::forward<Arguments>(arguments)...);
        }) {}

  explicit operator bool() const { return call_ != nullptr; }
  Return operator()(Arguments... arguments) const {
    return call_(callable_, std::forward<Arguments>(arguments)...);
  }

private:
  const void* callable_ = nullptr;
  Return (*call_)(const void*, Arguments...) = nullptr;
};

}  // namespace tw
