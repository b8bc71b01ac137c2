#pragma once

#include <cstddef>
#include <string_view>

namespace tw {
namespace detail {

template <class T>
constexpr const char* signature_naming() {
  return __PRETTY_FUNCTION__;
}

/// Compilers spell namespaces and template arguments differently, so only the last word is kept.
constexpr std::string_view bare_type_name(std::string_view signature) {
  std::size_t begin = signature.find("T = ") + 4;
  std::size_t end = signature.size() - 1;
  int depth = 0;
  for (std::size_t at = begin; at + 1 < signature.size(); ++at) {
    const char letter = signature[at];
    if (letter == '<' || letter == '(') {
      if (depth++ == 0) end = at;
    } else if (letter == '>' || letter == ')') {
      --depth;
    } else if (letter == ':' && depth == 0) {
      begin = at + 1;
      end = signature.size() - 1;
    }
  }
  return signature.substr(begin, end - begin);
}

template <class T>
constexpr std::string_view declared_name() {
  if constexpr (requires { T::tw_name; }) {
    return T::tw_name;
  } else {
    return bare_type_name(signature_naming<T>());
  }
}

}  // namespace detail

/// What scenes, saves and traces call `T`: its name without scopes, or else its
/// `static constexpr std::string_view tw_name`.
template <class T>
inline constexpr std::string_view type_name = detail::declared_name<T>();

}  // namespace tw
