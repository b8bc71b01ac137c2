#include "syntax_error.hpp"

#include <array>
#include <string>

#include <tickwork/core/text.hpp>
#include <tickwork/json/unicode.hpp>

namespace tw {
namespace {

/// What to say when `sign` is seen.
struct Slip {
  std::string_view sign;
  std::string_view message;
  std::string_view remedy;
};

constexpr std::string_view use_double_quotes = "Put text in straight double quotes: \"like this\".";

/// By how the bad token starts.
constexpr std::array token_slips = {
    Slip{"//", "JSON has no comments", "Remove the comment."},
    Slip{"/*", "JSON has no comments", "Remove the comment."},
    Slip{"#", "JSON has no comments, and a colour needs quotes", "Remove it, or put it in quotes."},
    Slip{"'", "JSON has no single quotes", use_double_quotes},
    Slip{"\u201c", "this is a curly quote, as word processors type", use_double_quotes},
    Slip{"\u201d", "this is a curly quote, as word processors type", use_double_quotes},
    Slip{"\u00a0", "this is a no-break space", "Replace it with a plain space."},
    Slip{"\u2212", "this is a typographic minus sign", "Replace it with '-'."},
    Slip{"<<<<<<<", "this is a conflict marker from a merge", "Finish resolving the conflict."},
};

/// By the parser's complaint about a string.
constexpr std::array string_slips = {
    Slip{"UTF-8", "this text is not valid UTF-8", "Save the file with the encoding UTF-8."},
    Slip{"backslash", "this backslash starts no known escape",
         "Write a backslash as \\\\. In a path, use '/'."},
    Slip{"closing quote", "this text has no closing quote", "Add the quote."},
    Slip{"control character", "this text runs into a line break, tab or other control character",
         "Add the closing quote, or write the character as an escape such as \\n."},
    Slip{"", "this \\u escape is no character", "Type the character itself."},
};

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

Diagnostic syntax_error(const SourceCursor& cursor, std::string_view message,
                        std::string_view remedy) {
  return {.code = "json.syntax",
          .message = std::string(message),
          .remedy = std::string(remedy),
          .place = cursor.position().place()};
}

std::string quote_token(std::string_view rest) {
  constexpr std::size_t longest = 24;
  std::size_t size = 0;
  while (size < longest && size < rest.size() && static_cast<unsigned char>(rest[size]) > ' ' &&
         (size == 0 || !has(",:]}", rest.substr(size, 1)))) {
    const std::size_t character_size = utf8_character_size(rest.substr(size));
    if (character_size == 0) break;
    size += character_size;
  }
  return size == 0 ? "a byte that is not text" : concat({"'", rest.substr(0, size), "'"});
}

Diagnostic unexpected_token(const SourceCursor& cursor, std::string_view complaint) {
  const auto expected = [&](std::string_view wanted, std::string_view remedy) {
    return syntax_error(
        cursor, concat({"expected ", wanted, ", but found ", quote_token(cursor.rest())}), remedy);
  };
  if (has(complaint, "number overflow")) {
    return syntax_error(cursor, "this number is too large", "The largest is about 1.8e308.");
  }
  if (has(complaint, "expected end of input")) {
    return expected("the end of the file", "A file holds one value. Check that brackets pair up.");
  }
  if (has(complaint, "parsing object key")) return expected("a key in quotes", use_double_quotes);
  if (has(complaint, "parsing object separator")) {
    return expected("':'", "A colon goes between a key and its value.");
  }
  constexpr std::string_view add_comma = "Add the comma or bracket that is missing before it.";
  if (has(complaint, "parsing object")) return expected("',' or '}'", add_comma);
  if (has(complaint, "parsing array")) return expected("',' or ']'", add_comma);
  return expected("a value",
                  "Write \"text\", a number such as 0.5, true, false, null, [...] or {...}.");
}

}  // namespace

Diagnostic explain_syntax_error(SourceCursor cursor, std::size_t offset,
                                std::string_view complaint) {
  // What the parser last read is the user's text, and must not be taken for its own words.
  const bool wanted_the_end = complaint.ends_with("expected end of input");
  complaint =
      wanted_the_end ? "expected end of input" : complaint.substr(0, complaint.find("; last read"));
  cursor.skip_space();
  const SourceCursor separator = cursor;
  const bool after_comma = cursor.rest().starts_with(',');
  if ((after_comma || cursor.rest().starts_with(':')) && cursor.offset() + 1 < offset) {
    cursor.advance_to(cursor.offset() + 1);
    cursor.skip_space();
  }
  const std::string_view rest = cursor.rest();
  if (rest.empty()) {
    return cursor.last_token().empty()
               ? syntax_error(cursor, "the file is empty", "The least that it can hold is {}.")
               : syntax_error(cursor, "the file ends in the middle of a value",
                              "Add the closing brackets, or restore a file that was cut short.");
  }
  if (after_comma && (rest.starts_with('}') || rest.starts_with(']'))) {
    return syntax_error(separator, "JSON allows no comma after the last item", "Remove the comma.");
  }
  for (const Slip& slip : token_slips) {
    if (rest.starts_with(slip.sign)) return syntax_error(cursor, slip.message, slip.remedy);
  }
  for (const Slip& slip : string_slips) {
    if (!has(complaint, "invalid string") || !has(complaint, slip.sign)) continue;
    if (slip.sign != "closing quote") cursor.advance_to(offset - 1);
    return syntax_error(cursor, slip.message, slip.remedy);
  }
  return unexpected_token(cursor, complaint);
}

}  // namespace tw
