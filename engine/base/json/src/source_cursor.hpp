#pragma once

#include <cstddef>
#include <string_view>

#include <tickwork/json/json.hpp>

namespace tw {

/// Follows a parser through its text, token by token, to say where each token starts.
class SourceCursor {
public:
  SourceCursor(std::string_view text, const char* file)
      : text_(text), position_{.file = file, .line = 1, .column = 1} {}

  /// Passes a token that the parser has accepted, and returns where it started.
  JsonPosition take_token();
  void skip_space();
  void advance_to(std::size_t offset);

  [[nodiscard]] std::string_view last_token() const { return last_token_; }
  [[nodiscard]] std::string_view rest() const { return text_.substr(offset_); }
  [[nodiscard]] std::size_t offset() const { return offset_; }
  [[nodiscard]] JsonPosition position() const { return position_; }

private:
  [[nodiscard]] std::size_t end_of_token() const;

  std::string_view text_;
  std::string_view last_token_;
  std::size_t offset_ = 0;
  JsonPosition position_;
};

}  // namespace tw
