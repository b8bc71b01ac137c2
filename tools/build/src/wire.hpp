#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/base64.hpp>
#include <tickwork/json/json_reader.hpp>

// What the journal, the workers and the settings share in reading and writing JSON.

namespace tw::build {

[[nodiscard]] Result<std::string> read_base64(std::string_view text);

/// With no limit but the text's own size, since a report may list a great many steps.
[[nodiscard]] Result<Json> parse_message(std::string_view text, std::string_view label);

[[nodiscard]] std::vector<std::string> read_words(std::span<const Json> list, std::string_view what,
                                                  Diagnostics& problems);
[[nodiscard]] Json words_json(const std::vector<std::string>& words);
[[nodiscard]] Diagnostic read_diagnostic(const Json& json, Diagnostics& problems);
/// Those of a program run with --json, whose files are then named from `project`.
[[nodiscard]] Diagnostics read_printed_diagnostics(std::string_view printed,
                                                   std::string_view project);

/// Valid UTF-8, without a terminal's escape sequences or other control characters.
[[nodiscard]] std::string plain_text(std::string_view bytes);
[[nodiscard]] std::vector<std::string_view> lines_of(std::string_view text);
[[nodiscard]] std::string replace_all(std::string text, std::string_view from, std::string_view to);

}  // namespace tw::build
