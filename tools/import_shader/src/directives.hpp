#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace tw::slang {

/// Where a shader's text names another file: `#include`, `import` or `__include`.
struct Directive {
  std::size_t begin = 0;  ///< With `end`, the bytes of the name, with its quotes.
  std::size_t end = 0;
  int line = 0;
  /// The paths that it may mean, in the order in which Slang tries them.
  std::vector<std::string> paths;
  bool is_module = false;       ///< The file is compiled apart, and sees none of this one's macros.
  bool is_conditional = false;  ///< Inside an `#if`, so that the file may never be needed.
};

/// Passes over comments and strings, but follows every branch of an `#if`.
[[nodiscard]] std::vector<Directive> find_directives(std::string_view text);

}  // namespace tw::slang
