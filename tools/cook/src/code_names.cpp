#include "code_names.hpp"

#include <algorithm>
#include <cctype>
#include <unordered_set>

#include <tickwork/core/text.hpp>

#include "text_rules.hpp"

namespace tw::cook {
namespace {

class LiteralScanner {
public:
  LiteralScanner(std::string_view code, std::string_view path) : rest_(code), path_(path) {}

  std::vector<AssetReference> scan() && {
    while (!rest_.empty()) take_token();
    end_literal();
    return std::move(found_);
  }

private:
  static bool is_word_letter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
  }

  void take_token() {
    if (rest_.starts_with("//") || rest_.starts_with("#include")) {
      take_through("\n");
    } else if (rest_.starts_with("/*")) {
      take(2);
      take_through("*/");
    } else if (rest_.front() == '"') {
      start_literal();
      literal_ += take_quoted();
    } else if (is_word_letter(rest_.front())) {
      take_word();
    } else if (rest_.front() == '\'') {
      end_literal();
      take_quoted();
    } else if (std::isspace(static_cast<unsigned char>(take(1).front())) == 0) {
      end_literal();
    }
  }

  void take_word() {
    end_literal();
    // An apostrophe in a number only groups its digits.
    const bool is_number = std::isdigit(static_cast<unsigned char>(rest_.front())) != 0;
    const auto end = std::ranges::find_if_not(rest_, [is_number](char letter) {
      return is_word_letter(letter) || (is_number && letter == '\'');
    });
    const std::string_view word = take(static_cast<std::size_t>(end - rest_.begin()));
    if ((word != "R" && word != "u8R") || !rest_.starts_with('"')) return;
    start_literal();
    take(1);
    literal_ = take_through(concat({")", take_through("("), "\""}));
  }

  std::string take_quoted() {
    const char quote = take(1).front();
    std::string text;
    while (!rest_.empty() && rest_.front() != quote && rest_.front() != '\n') {
      if (rest_.front() == '\\') take(1);
      text += take(1);
    }
    take(1);
    return text;
  }

  /// Gives what came before `end`.
  std::string_view take_through(std::string_view end) {
    const std::string_view before = take(rest_.find(end));
    take(end.size());
    return before;
  }

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    for (const char letter : taken) {
      line_ += letter == '\n' ? 1 : 0;
      column_ = letter == '\n' ? 1 : column_ + 1;
    }
    return taken;
  }

  /// Literals that follow each other are one.
  void start_literal() {
    if (literal_.empty()) start_ = {std::string(path_), line_, column_};
  }

  void end_literal() {
    if (!literal_.empty() && seen_.insert(literal_).second) {
      found_.push_back({.name = literal_, .place = start_, .required = false});
    }
    literal_.clear();
  }

  std::string_view rest_;
  std::string_view path_;
  int line_ = 1;
  int column_ = 1;
  std::string literal_;
  Place start_;
  std::unordered_set<std::string> seen_;
  std::vector<AssetReference> found_;
};

}  // namespace

bool is_code_file(std::string_view path) {
  if (!path.starts_with("src/") && !path.starts_with("view/")) return false;
  const std::string_view extension = extension_of(path);
  return extension == ".cpp" || extension == ".hpp" || extension == ".h" || extension == ".inc" ||
         extension == ".inl";
}

std::vector<AssetReference> literals_in(std::string_view code, std::string_view path) {
  return LiteralScanner(code, path).scan();
}

}  // namespace tw::cook
