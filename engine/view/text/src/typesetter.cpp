#include "typesetter.hpp"

#include <algorithm>

#include <tickwork/text/unicode.hpp>

#include "layout_data.hpp"
#include "letters.hpp"

namespace tw {
namespace {

/// So that text which is given the width that it measured still fits. Like all lengths here, in
/// ems.
constexpr float width_tolerance = 1e-3F;
/// From the middle of a line to its baseline: half the height of a capital.
constexpr float baseline_drop = 0.375F;

struct Grapheme {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::u32string letters;
  const Font* font = nullptr;
  std::uint32_t script = 0;
  int level = 0;  ///< 1 runs right to left, and 2 is a number within that.
  float advance = 0;
  float left = 0;

  [[nodiscard]] bool is_space() const { return letters.front() == U' '; }
};

using Graphemes = std::span<Grapheme>;

struct ShapedLine {
  std::vector<PlacedGlyph> glyphs;
  float width = 0;
};

/// What has no script takes its neighbour's, so that a word and its comma are shaped together.
void spread_scripts(Graphemes graphemes) {
  const auto first = std::ranges::find_if(graphemes, &Grapheme::script);
  std::uint32_t script = first != graphemes.end() ? first->script : 0;
  for (Grapheme& each : graphemes) {
    if (each.script != 0) script = each.script;
    each.script = script;
  }
}

/// A paragraph runs left to right, and may hold phrases that run the other way.
void assign_levels(Graphemes graphemes) {
  bool in_phrase = false;
  std::size_t settled = 0;
  for (std::size_t index = 0; index < graphemes.size(); ++index) {
    const Direction direction = direction_of(graphemes[index].letters.front());
    if (direction == Direction::left_to_right) in_phrase = false;
    const bool number = in_phrase && direction == Direction::number;
    if (direction != Direction::right_to_left && !number) continue;
    if (in_phrase) {
      const bool separator = number && index == settled + 1 && graphemes[settled - 1].level == 2 &&
                             !graphemes[settled].is_space();
      for (; settled < index; ++settled) graphemes[settled].level = separator ? 2 : 1;
    }
    graphemes[index].level = number ? 2 : 1;
    in_phrase = true;
    settled = index + 1;
  }
}

/// Stretches of one font, script and direction, from left to right.
std::vector<Graphemes> runs_of(Graphemes line) {
  std::vector<Graphemes> runs;
  for (auto first = line.begin(); first != line.end();) {
    const auto last = std::find_if(first, line.end(), [&](const Grapheme& each) {
      return each.font != first->font || each.script != first->script || each.level != first->level;
    });
    runs.emplace_back(first, last);
    first = last;
  }
  for (const int level : {2, 1}) {
    const auto turns = [&](Graphemes run) { return run.front().level >= level; };
    for (auto first = runs.begin(); first != runs.end();) {
      first = std::find_if(first, runs.end(), turns);
      const auto last = std::find_if_not(first, runs.end(), turns);
      std::reverse(first, last);
      first = last;
    }
  }
  return runs;
}

void shape_run(Graphemes run, ShapedLine& line) {
  std::u32string letters;
  std::vector<std::size_t> owners;
  for (std::size_t index = 0; index < run.size(); ++index) {
    letters += run[index].letters;
    owners.resize(letters.size(), index);
    run[index].advance = 0;
  }
  const bool backwards = run.front().level == 1;
  const Font& font = *run.front().font;
  float left = line.width;
  std::vector<bool> has_glyph(run.size());
  for (const ShapedGlyph& glyph : font.shape(letters, backwards)) {
    line.glyphs.push_back({&font, glyph.glyph, Vec2{line.width, 0} + glyph.offset});
    line.width += glyph.advance;
    run[owners.at(glyph.cluster)].advance += glyph.advance;
    has_glyph[owners[glyph.cluster]] = true;
  }
  // A ligature's width is shared out, so that the caret can stand inside it.
  for (std::size_t first = 0, last = 0; first < run.size(); first = last) {
    for (++last; last < run.size() && !has_glyph[last];) ++last;
    const float share = run[first].advance / static_cast<float>(last - first);
    for (Grapheme& each : run.subspan(first, last - first)) each.advance = share;
  }
  for (std::size_t index = 0; index < run.size(); ++index) {
    Grapheme& each = run[backwards ? run.size() - 1 - index : index];
    each.left = left;
    left += each.advance;
  }
}

/// Also sets each grapheme's place and advance.
ShapedLine shape_line(Graphemes graphemes) {
  ShapedLine line;
  for (const Graphemes run : runs_of(graphemes)) shape_run(run, line);
  if (!graphemes.empty()) {
    line.width = std::max(line.width - graphemes.back().font->trailing_gap(), 0.0F);
  }
  return line;
}

bool may_break_between(const Grapheme& before, const Grapheme& after) {
  if (before.is_space()) return true;
  const char32_t last = before.letters.front();
  const char32_t next = after.letters.front();
  if (is_ideograph(next)) return true;
  const bool starts_word =
      kind_of_letter(next) == LetterKind::word && direction_of(next) != Direction::number;
  return starts_word && (last == U'-' || last == U'/' || is_ideograph(last));
}

/// How many graphemes go on the next line, with the spaces after them. At least one.
std::size_t line_length(Graphemes rest, float limit) {
  float pen = 0;
  std::size_t last_break = 0;
  for (std::size_t index = 0; index < rest.size(); ++index) {
    const Grapheme& each = rest[index];
    pen += each.advance;
    if (index == 0 || each.is_space()) continue;
    if (may_break_between(rest[index - 1], each)) last_break = index;
    if (pen - each.font->trailing_gap() > limit) return last_break > 0 ? last_break : index;
  }
  return rest.size();
}

Graphemes without_final_spaces(Graphemes line) {
  while (!line.empty() && line.back().is_space()) line = line.first(line.size() - 1);
  return line;
}

class Typesetter {
public:
  Typesetter(const TextFormat& format, const FontChooser& choose_font)
      : format_(format), choose_font_(choose_font) {
    data_.font_size = format.size;
  }

  /// From `begin` to the end of `text`.
  void add_paragraph(std::string_view text, std::size_t begin) {
    std::vector<Grapheme> graphemes = split(text, begin);
    Graphemes rest = graphemes;
    if (const float limit = limit_of(format_.wrap_width); limit > 0) {
      shape_line(rest);
      for (std::size_t count = 0; (count = line_length(rest, limit)) < rest.size();) {
        add_line(without_final_spaces(rest.first(count)), begin);
        rest = rest.subspan(count);
        begin = rest.front().begin;
      }
    }
    add_line(rest, begin);
  }

  TextLayout finish() {
    const float share = static_cast<float>(format_.align) / 2;
    std::size_t glyph = 0;
    std::size_t cell = 0;
    for (std::size_t index = 0; index < data_.lines.size(); ++index) {
      TextLine& line = data_.lines[index];
      line.area.x = std::max(data_.size.x - line.area.width, 0.0F) * share;
      for (; glyph < glyph_ends_[index]; ++glyph) data_.glyphs[glyph].pen.x += line.area.x;
      for (; cell < data_.cells.size() && data_.cells[cell].begin < line.end; ++cell) {
        data_.cells[cell].left += line.area.x;
        data_.cells[cell].right += line.area.x;
      }
    }
    return TextLayout(std::make_shared<const TextLayout::Data>(std::move(data_)));
  }

private:
  [[nodiscard]] float limit_of(float width) const {
    return width > 0 && format_.size > 0 ? (width / format_.size) + width_tolerance : 0;
  }

  const Font* font_for(std::u32string_view letters) {
    std::shared_ptr<const Font> font = choose_font_(letters);
    if (std::ranges::count(data_.fonts, font) == 0) data_.fonts.push_back(font);
    return font.get();
  }

  std::vector<Grapheme> split(std::string_view text, std::size_t offset) {
    std::vector<Grapheme> graphemes;
    while (offset < text.size()) {
      Grapheme each{.begin = offset, .end = next_grapheme(text, offset)};
      while (offset < each.end) each.letters.push_back(read_letter(text, offset));
      if (each.letters.front() == U'\t') each.letters.front() = U' ';
      if (each.letters.front() == U'\r') each.letters.front() = U'\u200b';
      each.font = font_for(each.letters);
      each.script = script_of(each.letters.front());
      graphemes.push_back(std::move(each));
    }
    spread_scripts(graphemes);
    assign_levels(graphemes);
    return graphemes;
  }

  /// Shortens `graphemes` to those that are still shown.
  ShapedLine cut_line(Graphemes& graphemes, float limit) {
    std::vector<Grapheme> dots = split("…", 0);
    float room = limit - shape_line(dots).width;
    std::size_t count = 0;
    for (; count < graphemes.size() && graphemes[count].advance <= room; ++count) {
      room -= graphemes[count].advance;
    }
    graphemes = without_final_spaces(graphemes.first(count));
    ShapedLine line;
    for (const Graphemes run : runs_of(graphemes)) shape_run(run, line);
    if (room >= 0) {
      shape_run(dots, line);
      line.width -= dots.front().font->trailing_gap();
    }
    data_.is_cut = true;
    return line;
  }

  void add_line(Graphemes graphemes, std::size_t begin) {
    ShapedLine line = shape_line(graphemes);
    if (const float limit = limit_of(format_.cut_width); limit > 0 && line.width > limit) {
      line = cut_line(graphemes, limit);
    }
    const float size = format_.size;
    const float top = data_.size.y;
    const Vec2 origin{0, top + (((format_.line_height / 2) + baseline_drop) * size)};
    for (const PlacedGlyph& each : line.glyphs) {
      data_.glyphs.push_back({each.font, each.glyph, origin + (each.pen * size)});
    }
    glyph_ends_.push_back(data_.glyphs.size());
    for (const Grapheme& each : graphemes) {
      data_.cells.push_back({each.begin, each.end, each.left * size,
                             (each.left + each.advance) * size, each.level == 1});
    }
    data_.lines.push_back({begin,
                           graphemes.empty() ? begin : graphemes.back().end,
                           {0, top, line.width * size, format_.line_height * size}});
    // Spaces at the end of a paragraph hang over the edge.
    const bool hangs = format_.wrap_width > 0 && !graphemes.empty() && graphemes.back().is_space();
    const float width = line.width * size;
    data_.size = {std::max(data_.size.x, hangs ? std::min(width, format_.wrap_width) : width),
                  top + (format_.line_height * size)};
  }

  const TextFormat& format_;
  const FontChooser& choose_font_;
  TextLayout::Data data_;
  std::vector<std::size_t> glyph_ends_;
};

}  // namespace

TextLayout typeset(std::string_view text, const TextFormat& format,
                   const FontChooser& choose_font) {
  Typesetter typesetter(format, choose_font);
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find('\n', begin), text.size());
    const bool carriage_return = end > begin && text[end - 1] == '\r';
    typesetter.add_paragraph(text.substr(0, carriage_return ? end - 1 : end), begin);
    begin = end + 1;
  }
  return typesetter.finish();
}

}  // namespace tw
