#pragma once

#include <span>
#include <string>

#include <tickwork/player/player.hpp>

namespace tw {

/// An error is a wrong call.
[[nodiscard]] Result<PlayerOptions> parse_flags(std::span<const std::string> arguments,
                                                std::span<const FrontendFlag> frontend_flags);

[[nodiscard]] std::string help_text(std::span<const FrontendFlag> frontend_flags);

[[nodiscard]] Diagnostic wrong_call(TextPieces message, std::string remedy = {});
[[nodiscard]] bool is_wrong_call(const Diagnostic& diagnostic);

}  // namespace tw
