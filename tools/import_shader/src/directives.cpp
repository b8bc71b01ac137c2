#include "directives.hpp"

#include <algorithm>
#include <cctype>

namespace tw::slang {
namespace {

bool is_word_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

/// `import a.b_c;` means a/b_c.slang, or else a/b-c.slang.
std::vector<std::string> module_paths(std::string name, bool is_quoted) {
  if (!is_quoted) std::ranges::replace(name, '.', '/');
  if (!name.ends_with(".slang")) name += ".slang";
  std::string hyphenated = name;
  std::ranges::replace(hyphenated, '_', '-');
  if (hyphenated == name) return {name};
  return {name, hyphenated};
}

class DirectiveFinder {
public:
  explicit DirectiveFinder(std::string_view text) : text_(text) {}

  std::vector<Directive> run() && {
    for (skip_space(); at_ < text_.size(); skip_space()) {
      if (text_[at_] == '"') {
        take_quoted('"');
      } else if (text_[at_] == '#') {
        ++at_;
        read_preprocessor_line();
      } else if (const std::string_view word = take_word(); word.empty()) {
        ++at_;
      } else if (word == "import" || word == "__import" || word == "__include") {
        read_import();
      }
    }
    return std::move(found_);
  }

private:
  [[nodiscard]] bool is_at(std::string_view start) const {
    return text_.substr(at_).starts_with(start);
  }

  void skip_space() {
    while (at_ < text_.size()) {
      if (is_at("//")) {
        at_ = std::min(text_.find('\n', at_), text_.size());
      } else if (is_at("/*")) {
        at_ = std::min(text_.find("*/", at_ + 2), text_.size() - 2) + 2;
      } else if (std::isspace(static_cast<unsigned char>(text_[at_])) != 0) {
        ++at_;
      } else {
        return;
      }
    }
  }

  std::string_view take_word() {
    const std::size_t begin = at_;
    while (at_ < text_.size() && is_word_letter(text_[at_])) ++at_;
    return text_.substr(begin, at_ - begin);
  }

  /// Empty if the line ends first.
  std::string take_quoted(char closing) {
    const std::size_t begin = ++at_;
    while (at_ < text_.size() && text_[at_] != closing && text_[at_] != '\n') {
      at_ += is_at("\\\"") || is_at("\\\\") ? 2 : 1;
    }
    if (at_ == text_.size() || text_[at_] != closing) return {};
    return std::string(text_.substr(begin, at_++ - begin));
  }

  void read_preprocessor_line() {
    skip_space();
    const std::string_view word = take_word();
    if (word.starts_with("if")) ++depth_;
    if (word == "endif") --depth_;
    if (word != "include") return;
    skip_space();
    if (!is_at("\"") && !is_at("<")) return;
    const std::size_t begin = at_;
    const std::string path = take_quoted(is_at("<") ? '>' : '"');
    if (!path.empty()) add({.begin = begin, .end = at_, .paths = {path}});
  }

  void read_import() {
    skip_space();
    const std::size_t begin = at_;
    const bool is_quoted = is_at("\"");
    std::string name = is_quoted ? take_quoted('"') : std::string(take_word());
    while (!is_quoted && is_at(".")) {
      ++at_;
      name.append(".").append(take_word());
    }
    const std::size_t end = at_;
    skip_space();
    // The module `glsl` is the compiler's own.
    if (name.empty() || name == "glsl" || !is_at(";")) return;
    add({.begin = begin, .end = end, .paths = module_paths(name, is_quoted), .is_module = true});
  }

  void add(Directive directive) {
    const std::string_view passed = text_.substr(counted_, directive.begin - counted_);
    line_ += static_cast<int>(std::ranges::count(passed, '\n'));
    counted_ = directive.begin;
    directive.line = line_;
    directive.is_conditional = depth_ > 0;
    found_.push_back(std::move(directive));
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t counted_ = 0;
  int line_ = 1;
  int depth_ = 0;
  std::vector<Directive> found_;
};

}  // namespace

std::vector<Directive> find_directives(std::string_view text) {
  return DirectiveFinder(text).run();
}

}  // namespace tw::slang
