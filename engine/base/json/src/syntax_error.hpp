#pragma once

#include <cstddef>
#include <string_view>

#include <tickwork/core/diagnostic.hpp>

#include "source_cursor.hpp"

namespace tw {

/// Turns the parser's complaint into one for people, naming the usual slips. `cursor` stands after
/// the last good token, and `offset` is how far the parser had read.
[[nodiscard]] Diagnostic explain_syntax_error(SourceCursor cursor, std::size_t offset,
                                              std::string_view complaint);

}  // namespace tw
