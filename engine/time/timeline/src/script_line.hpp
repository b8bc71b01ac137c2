#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <tickwork/core/diagnostic.hpp>
#include <tickwork/core/text.hpp>

namespace tw {

/// As UTF-8, with no byte-order mark, '\n' for every line ending, and a space for a no-break one.
[[nodiscard]] std::string clean_script_text(std::string_view bytes);

/// The words of one line of an input script. It keeps the line's first problem and no more, so a
/// statement can be read to its end whatever is wrong.
class ScriptLine {
public:
  ScriptLine(std::string_view text, std::string_view path, int number, Diagnostics& problems)
      : text_(text), path_(path), number_(number), problems_(problems) {}

  /// Whether only a comment is left, if that.
  [[nodiscard]] bool at_end();
  /// `wanted` describes it for the message if there is none: "a button".
  std::string_view word(std::string_view wanted);
  /// The same in lower case.
  std::string keyword(std::string_view wanted);
  std::int64_t integer(std::string_view wanted, std::int64_t min, std::int64_t max);
  std::uint64_t seed();
  double number(std::string_view wanted, double min, double max);
  /// All that is left, without any comment.
  std::string_view rest();
  void expect_end();

  /// At the word that was read last.
  void refuse(std::string_view code, TextPieces message, std::string remedy = {});
  /// For a problem whose column counts from the start of that word.
  void refuse(Diagnostic problem);
  [[nodiscard]] bool ok() const { return ok_; }
  [[nodiscard]] Place place() const;

private:
  std::string_view text_;
  std::string_view path_;
  int number_;
  Diagnostics& problems_;
  std::size_t word_start_ = 0;
  std::size_t next_ = 0;
  bool ok_ = true;
};

}  // namespace tw
