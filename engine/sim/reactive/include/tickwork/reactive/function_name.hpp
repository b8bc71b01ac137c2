#pragma once

#include <cstddef>
#include <string_view>

namespace tw::detail {

template <auto Pointer>
constexpr const char* signature_pointing_at() {
  return __PRETTY_FUNCTION__;
}

/// Compilers spell what comes before a function's own name differently, so only that is kept.
constexpr std::string_view last_identifier(std::string_view text) {
  constexpr std::string_view separators = " :&=()[]";
  const std::size_t end = text.find_last_not_of(separators) + 1;
  const std::size_t begin = text.find_last_of(separators, end - 1) + 1;
  return text.substr(begin, end - begin);
}

template <auto Pointer>
inline constexpr std::string_view function_name = last_identifier(signature_pointing_at<Pointer>());

/// Each holds something different, so that no linker merges two of them.
template <class T>
struct TypeToken {
  static constexpr const char* text() { return __PRETTY_FUNCTION__; }
  static constexpr const char* (*value)() = &text;
};

/// The same pointer for the same type, and another for every other.
template <class T>
inline constexpr const void* type_token = &TypeToken<T>::value;

}  // namespace tw::detail
