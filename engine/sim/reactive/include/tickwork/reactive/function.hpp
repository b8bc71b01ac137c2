#pragma once

#include <string_view>
#include <type_traits>
#include <utility>

#include <tickwork/reactive/function_name.hpp>
#include <tickwork/state/catalogue.hpp>

namespace tw {
namespace detail {

struct FunctionType {
  const void* signature;
  const void* pointer;  ///< To the function's pointer.
};

template <auto Pointer>
inline constexpr auto stored_pointer = Pointer;
template <auto Pointer>
inline constexpr FunctionType function_type{type_token<decltype(Pointer)>,
                                            &stored_pointer<Pointer>};
template <auto Pointer>
inline const CatalogueEntry registered_function{"function", function_name<Pointer>, nullptr,
                                                &function_type<Pointer>};

class AnyFunction {
public:
  explicit operator bool() const { return entry_ != nullptr; }
  /// Empty if it holds none.
  [[nodiscard]] std::string_view name() const { return entry_ != nullptr ? entry_->name : ""; }
  bool operator==(const AnyFunction&) const = default;

  void tw_hash(StateHasher& hasher) const;
  void tw_write(ValueWriter& writer) const;

protected:
  [[nodiscard]] const void* pointer() const {
    if (entry_ == nullptr) [[unlikely]]
      fail_empty();
    return static_cast<const FunctionType*>(entry_->details)->pointer;
  }
  void read(ValueReader& reader, const Json& json, const void* signature);

  const CatalogueEntry* entry_ = nullptr;

private:
  [[noreturn]] static void fail_empty();
};

template <auto Pointer>
struct NamedFunction {};

}  // namespace detail

/// `tw::function<&is_enemy>` converts to a `Function` of that signature.
template <auto Pointer>
inline constexpr detail::NamedFunction<Pointer> function{};

template <class Signature>
class Function;

/// A plain function as a value, which is hashed, saved and written in scenes by its name. Calling
/// an empty one faults.
template <class Return, class... Arguments>
class Function<Return(Arguments...)> : public detail::AnyFunction {
public:
  using Pointer = Return (*)(Arguments...);

  Function() = default;
  template <auto Given>
    requires std::is_same_v<decltype(Given), Pointer>
  Function(detail::NamedFunction<Given> /*function*/) {
    entry_ = &detail::registered_function<Given>;
  }

  Return operator()(Arguments... arguments) const {
    return (*static_cast<const Pointer*>(pointer()))(std::forward<Arguments>(arguments)...);
  }

  void tw_read(ValueReader& reader, const Json& json) {
    read(reader, json, detail::type_token<Pointer>);
  }
};

}  // namespace tw

/// Lets files name a function that no code makes a value of. Write it outside any function.
#define TW_FUNCTION(name)                                                        \
  [[maybe_unused]] static const void* const TW_JOIN(tw_function_, __COUNTER__) = \
      &::tw::detail::registered_function<&name>;
