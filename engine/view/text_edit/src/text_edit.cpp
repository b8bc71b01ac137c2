#include <algorithm>

#include <tickwork/text/unicode.hpp>
#include <tickwork/text_edit/text_edit.hpp>

namespace tw {
namespace {

constexpr std::size_t most_undo_steps = 200;

/// Well-formed, with no control characters, and with line breaks only if they are wanted.
std::string cleaned(std::string_view text, bool multiline) {
  std::string result;
  for (std::size_t offset = 0; offset < text.size();) {
    char32_t letter = read_letter(text, offset);
    if (letter == U'\r' && text.substr(offset).starts_with('\n')) continue;
    if (letter == U'\r') letter = U'\n';
    const bool spacing = letter == U'\n' || letter == U'\t';
    if (spacing && !multiline) letter = U' ';
    if (spacing || (letter >= U' ' && letter != 0x7f && letter != 0xfeff)) {
      append_letter(result, letter);
    }
  }
  return result;
}

/// The start of the grapheme that holds `offset`.
std::size_t grapheme_start(std::string_view text, std::size_t offset) {
  return offset >= text.size() ? text.size() : previous_grapheme(text, offset + 1);
}

LetterKind kind_at(std::string_view text, std::size_t offset) {
  return kind_of_letter(read_letter(text, offset));
}

std::size_t skip_forwards(std::string_view text, std::size_t offset, LetterKind kind) {
  while (offset < text.size() && kind_at(text, offset) == kind) {
    offset = next_grapheme(text, offset);
  }
  return offset;
}

std::size_t skip_backwards(std::string_view text, std::size_t offset, LetterKind kind) {
  while (offset > 0) {
    const std::size_t before = previous_grapheme(text, offset);
    if (kind_at(text, before) != kind) break;
    offset = before;
  }
  return offset;
}

std::size_t next_word_end(std::string_view text, std::size_t offset) {
  offset = skip_forwards(text, offset, LetterKind::space);
  return offset < text.size() ? skip_forwards(text, offset, kind_at(text, offset)) : offset;
}

std::size_t previous_word_start(std::string_view text, std::size_t offset) {
  offset = skip_backwards(text, offset, LetterKind::space);
  if (offset == 0) return 0;
  return skip_backwards(text, offset, kind_at(text, previous_grapheme(text, offset)));
}

}  // namespace

void TextEdit::set_text(std::string_view text) {
  std::string clean = cleaned(text, options_.multiline);
  *this = TextEdit(options_);
  text_ = std::move(clean);
  anchor_ = caret_ = text_.size();
}

TextRange TextEdit::selection() const {
  return {std::min(anchor_, caret_), std::max(anchor_, caret_)};
}

std::string_view TextEdit::selected_text() const {
  const auto [begin, end] = selection();
  return std::string_view(text_).substr(begin, end - begin);
}

std::string TextEdit::shown_text() const {
  if (composition_.empty()) return text_;
  return text_.substr(0, selection().begin) + composition_ + text_.substr(selection().end);
}

std::size_t TextEdit::shown_caret() const {
  return composition_.empty() ? caret_ : selection().begin + composition_caret_;
}

TextRange TextEdit::shown_selection() const {
  return composition_.empty() ? selection() : TextRange{shown_caret(), shown_caret()};
}

TextRange TextEdit::shown_composition() const {
  return {selection().begin, selection().begin + composition_.size()};
}

void TextEdit::select(std::size_t anchor, std::size_t caret) {
  anchor_ = grapheme_start(text_, anchor);
  caret_ = grapheme_start(text_, caret);
  column_ = -1;
  run_ = Run::none;
}

TextRange TextEdit::unit_at(const TextLayout& layout, Vec2 point) const {
  const std::size_t offset = grapheme_start(text_, layout.offset_at(point));
  if (clicks_ < 2 || text_.empty()) return {offset, offset};
  if (clicks_ > 2) {
    return {offset == 0 ? 0 : text_.rfind('\n', offset - 1) + 1,
            std::min(text_.find('\n', offset), text_.size())};
  }
  const bool left_of_caret = offset == text_.size() || point.x < layout.caret(offset).x;
  const std::size_t under = left_of_caret ? previous_grapheme(text_, offset) : offset;
  const LetterKind kind = kind_at(text_, under);
  return {skip_backwards(text_, under, kind), skip_forwards(text_, under, kind)};
}

void TextEdit::press(const TextLayout& layout, Vec2 point, int clicks, bool extend) {
  if (!composition_.empty()) return;
  clicks_ = clicks;
  pressed_ = extend ? TextRange{anchor_, anchor_} : unit_at(layout, point);
  drag(layout, point);
}

void TextEdit::drag(const TextLayout& layout, Vec2 point) {
  if (!composition_.empty()) return;
  const TextRange unit = unit_at(layout, point);
  if (unit.begin < pressed_.begin) {
    select(pressed_.end, unit.begin);
  } else {
    select(pressed_.begin, std::max(unit.end, pressed_.end));
  }
}

std::size_t TextEdit::target(TextMove where, const TextLayout& layout) const {
  const std::size_t index = layout.line_at(caret_);
  const auto on_line = [&](std::size_t line) {
    const float x = column_ >= 0 ? column_ : layout.caret(caret_).x;
    return layout.offset_at({x, layout.lines()[line].area.center().y});
  };
  switch (where) {
    case TextMove::left:
      return previous_grapheme(text_, caret_);
    case TextMove::right:
      return next_grapheme(text_, caret_);
    case TextMove::word_left:
      return previous_word_start(text_, caret_);
    case TextMove::word_right:
      return next_word_end(text_, caret_);
    case TextMove::line_start:
      return options_.multiline ? layout.lines()[index].begin : 0;
    case TextMove::line_end:
      return options_.multiline ? layout.lines()[index].end : text_.size();
    case TextMove::up:
      return index > 0 ? on_line(index - 1) : 0;
    case TextMove::down:
      return index + 1 < layout.lines().size() ? on_line(index + 1) : text_.size();
    case TextMove::start:
      return 0;
    case TextMove::end:
      break;
  }
  return text_.size();
}

void TextEdit::move(TextMove where, bool extend, const TextLayout& layout) {
  std::size_t offset = target(where, layout);
  if (!extend && !selection().empty()) {
    if (where == TextMove::left) offset = selection().begin;
    if (where == TextMove::right) offset = selection().end;
  }
  const float column = column_ >= 0 ? column_ : layout.caret(caret_).x;
  select(extend ? anchor_ : offset, offset);
  if (where == TextMove::up || where == TextMove::down) column_ = column;
}

void TextEdit::compose(std::string_view text, std::size_t caret_bytes) {
  if (options_.read_only) return;
  composition_ = cleaned(text, false);
  composition_caret_ = grapheme_start(composition_, caret_bytes);
}

bool TextEdit::insert(std::string_view text) { return put(text, Run::none); }

bool TextEdit::put(std::string_view text, Run run) {
  composition_.clear();
  // Cleaning shortens text to a third at most, so a huge paste need not be read to be refused.
  if (text.size() / 3 > options_.max_bytes) return false;
  // Text that was copied as a whole line comes with its line break.
  while (!options_.multiline && (text.ends_with('\n') || text.ends_with('\r'))) {
    text.remove_suffix(1);
  }
  const std::string clean = cleaned(text, options_.multiline);
  if (clean.empty()) return false;
  if (text_.size() - selected_text().size() + clean.size() > options_.max_bytes) return false;
  if (clean == " ") run_ = Run::none;  // Undo then goes a word at a time.
  return replace(selection(), clean, run);
}

bool TextEdit::erase(TextMove towards, const TextLayout& layout) {
  if (!selection().empty()) return replace(selection(), {}, Run::none);
  const std::size_t other = grapheme_start(text_, target(towards, layout));
  if (other == caret_) return false;
  return replace({std::min(other, caret_), std::max(other, caret_)}, {}, Run::erasing);
}

bool TextEdit::replace(TextRange range, std::string_view clean_text, Run run) {
  if (options_.read_only) return false;
  if (run == Run::none || run != run_) {
    if (history_.size() == most_undo_steps) history_.erase(history_.begin());
    history_.push_back({text_, anchor_, caret_});
  }
  undone_.clear();
  text_.replace(range.begin, range.end - range.begin, clean_text);
  // An accent that follows may now belong to the new letter.
  std::size_t end = range.begin + clean_text.size();
  if (const std::size_t start = grapheme_start(text_, end); start < end) {
    end = next_grapheme(text_, start);
  }
  select(end, end);
  run_ = run;
  return true;
}

bool TextEdit::restore(std::vector<Version>& from, std::vector<Version>& to) {
  if (from.empty()) return false;
  to.push_back({std::move(text_), anchor_, caret_});
  text_ = std::move(from.back().text);
  select(from.back().anchor, from.back().caret);
  from.pop_back();
  return true;
}

bool TextEdit::undo() { return restore(history_, undone_); }
bool TextEdit::redo() { return restore(undone_, history_); }

}  // namespace tw
