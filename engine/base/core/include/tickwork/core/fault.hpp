#pragma once

#include <exception>
#include <source_location>
#include <string>
#include <string_view>

#include <tickwork/core/diagnostic.hpp>
#include <tickwork/core/text.hpp>

namespace tw {

/// A broken contract: a bug in the program, as opposed to bad input. `World::step` turns one into
/// an error that names the tick and the hook, so a tool can report it, or restore and go on.
class Fault : public std::exception {
public:
  explicit Fault(Diagnostic diagnostic);

  [[nodiscard]] const Diagnostic& diagnostic() const { return diagnostic_; }
  [[nodiscard]] const char* what() const noexcept override { return text_.c_str(); }

private:
  Diagnostic diagnostic_;
  std::string text_;
};

/// Throws a `Fault`. Safe to call during a tick.
[[noreturn]] void fail(std::string_view code, TextPieces message, TextPieces remedy = {},
                       std::source_location where = std::source_location::current());

}  // namespace tw

/// Checked in every build: `TW_ASSERT(health >= 0, "health is ", health);`
#define TW_ASSERT(condition, ...)                                                                 \
  do {                                                                                            \
    if (!(condition)) [[unlikely]] {                                                              \
      ::tw::fail("assertion", {"assertion failed: " #condition __VA_OPT__(, ": ", __VA_ARGS__)}); \
    }                                                                                             \
  } while (false)
