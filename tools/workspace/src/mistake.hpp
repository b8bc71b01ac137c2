#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/result.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/json/json.hpp>

namespace tw::editing {

/// Ends a request from however deep inside it. It never leaves this module: the workspace undoes
/// what the request had done, and returns the diagnostic.
struct Mistake {
  Diagnostic diagnostic;
};

[[noreturn]] void reject(std::string_view code, TextPieces message, std::string remedy = {});

template <class T>
T or_reject(Result<T> result) {
  if (!result) throw Mistake{std::move(result.error())};
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

template <class Work>
auto catching(Work work) -> Result<decltype(work())> {
  try {
    return work();
  } catch (const Mistake& mistake) {
    return failure(mistake.diagnostic);
  }
}

/// A remedy: the nearest of the choices, and as many of them as are worth reading.
[[nodiscard]] std::string choose_from(std::string_view wrong,
                                      std::span<const std::string_view> choices);
[[nodiscard]] std::vector<std::string_view> keys_of(const Json& object);

}  // namespace tw::editing
