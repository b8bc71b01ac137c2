#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <tickwork/math/rect.hpp>

namespace tw {

class Font;

struct PlacedGlyph {
  const Font* font = nullptr;
  std::uint32_t glyph = 0;
  Vec2 pen;  ///< On the baseline.
};

struct TextLine {
  std::size_t begin = 0;
  std::size_t end = 0;  ///< Before the line break, or the spaces at which it was wrapped.
  Rect area;
};

/// Text that is shaped and broken into lines, from `Fonts::lay_out`. It never changes, and is cheap
/// to copy. Positions are from its top left corner, and offsets are bytes of the text.
class TextLayout {
public:
  struct Data;

  TextLayout();  ///< One empty line, of no height.
  explicit TextLayout(std::shared_ptr<const Data> data);

  /// Empty text is one line high.
  [[nodiscard]] Vec2 size() const;
  [[nodiscard]] float font_size() const;
  /// Whether `cut_width` left something out.
  [[nodiscard]] bool is_cut() const;
  /// Never empty.
  [[nodiscard]] std::span<const TextLine> lines() const;
  [[nodiscard]] std::span<const PlacedGlyph> glyphs() const;

  [[nodiscard]] std::size_t line_at(std::size_t offset) const;
  /// Of no width, and as high as the line.
  [[nodiscard]] Rect caret(std::size_t offset) const;
  /// The nearest place for a caret.
  [[nodiscard]] std::size_t offset_at(Vec2 point) const;
  /// What to paint behind a selection.
  [[nodiscard]] std::vector<Rect> areas(std::size_t begin, std::size_t end) const;

private:
  std::shared_ptr<const Data> data_;
};

}  // namespace tw
