#pragma once

#include <utility>

#include <tl/expected.hpp>

#include <tickwork/core/diagnostic.hpp>

namespace tw {

/// The outcome of work that bad input can make fail. A failure has changed nothing.
template <class T = void>
using Result = tl::expected<T, Diagnostic>;

/// `return failure({.code = "file.missing", .message = ..., .remedy = ...});`
[[nodiscard]] inline tl::unexpected<Diagnostic> failure(Diagnostic diagnostic) {
  return tl::unexpected<Diagnostic>(std::move(diagnostic));
}

}  // namespace tw
