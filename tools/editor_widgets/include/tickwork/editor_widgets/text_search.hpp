#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tw::editor {

/// What is typed in a search field: words that must all be found, in any order. Case does not count
/// in Latin, Greek and Cyrillic.
class TextSearch {
public:
  explicit TextSearch(std::string_view typed = {});

  [[nodiscard]] bool empty() const { return words_.empty(); }
  [[nodiscard]] bool matches(std::string_view text) const;

private:
  std::vector<std::string> words_;
};

}  // namespace tw::editor
