#pragma once

#include <string_view>

namespace tw::ui {

/// Removes and gives what comes before the next separator. Empty only when `text` has run out.
inline std::string_view take_word(std::string_view& text, char separator = ' ') {
  while (text.starts_with(separator)) text.remove_prefix(1);
  const std::string_view word = text.substr(0, text.find(separator));
  text.remove_prefix(word.size());
  return word;
}

}  // namespace tw::ui
