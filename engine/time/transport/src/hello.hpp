#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <tickwork/transport/handshake.hpp>

namespace tw {

/// A caller's first message, with a fresh number in it.
[[nodiscard]] std::string make_hello(const NetIdentity& identity);

/// Why a listener that is `own` refuses the caller, in words for the caller. Empty if it does not.
[[nodiscard]] std::optional<Diagnostic> judge_hello(std::string_view hello, const NetIdentity& own);

}  // namespace tw
