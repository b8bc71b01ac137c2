#pragma once

#include <charconv>
#include <optional>

#include <tickwork/core/text.hpp>
#include <tickwork/math/vec.hpp>

#include "arguments.hpp"

namespace tw::cli {

template <class T>
bool parse_within(std::string_view text, T low, T high, T& value) {
  const char* const end = text.data() + text.size();
  const auto [next, error] = std::from_chars(end - text.size(), end, value);
  return error == std::errc() && next == end && value >= low && value <= high;
}

/// Nothing if --window-size was not given.
inline Result<std::optional<IVec2>> read_window_size(const Arguments& arguments) {
  constexpr int max_side = 8192;
  const std::optional<std::string> text = arguments.value("--window-size");
  if (!text) return std::nullopt;
  const std::size_t by = text->find('x');
  IVec2 size;
  if (by != std::string::npos && parse_within(text->substr(0, by), 1, max_side, size.x) &&
      parse_within(text->substr(by + 1), 1, max_side, size.y)) {
    return size;
  }
  return failure(
      wrong_call(concat({"'", *text, "' is not a size of at most ", max_side, " a side"}),
                 "Write it as --window-size 1280x720."));
}

}  // namespace tw::cli
