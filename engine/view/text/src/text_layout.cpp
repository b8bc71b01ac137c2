#include <algorithm>

#include <tickwork/text/text_layout.hpp>

#include "layout_data.hpp"

namespace tw {
namespace {

std::span<const TextCell> cells_between(const TextLayout::Data& data, std::size_t begin,
                                        std::size_t end) {
  const auto first = std::ranges::lower_bound(data.cells, begin, {}, &TextCell::begin);
  return {first, std::ranges::lower_bound(first, data.cells.end(), end, {}, &TextCell::begin)};
}

std::shared_ptr<const TextLayout::Data> no_text() {
  static const auto data =
      std::make_shared<const TextLayout::Data>(TextLayout::Data{.lines = {TextLine{}}});
  return data;
}

}  // namespace

TextLayout::TextLayout() : data_(no_text()) {}
TextLayout::TextLayout(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

Vec2 TextLayout::size() const { return data_->size; }
float TextLayout::font_size() const { return data_->font_size; }
bool TextLayout::is_cut() const { return data_->is_cut; }
std::span<const TextLine> TextLayout::lines() const { return data_->lines; }
std::span<const PlacedGlyph> TextLayout::glyphs() const { return data_->glyphs; }

std::size_t TextLayout::line_at(std::size_t offset) const {
  const auto after = std::ranges::upper_bound(data_->lines, offset, {}, &TextLine::begin);
  return static_cast<std::size_t>(after - data_->lines.begin()) - 1;
}

Rect TextLayout::caret(std::size_t offset) const {
  const TextLine& line = data_->lines[line_at(offset)];
  const auto cells = cells_between(*data_, line.begin, line.end);
  const auto cell = std::ranges::upper_bound(cells, offset, {}, &TextCell::end);
  float x = line.area.x;
  if (cell != cells.end()) {
    x = cell->leading_edge();
  } else if (!cells.empty()) {
    x = cells.back().trailing_edge();
  }
  return {x, line.area.y, 0, line.area.height};
}

std::size_t TextLayout::offset_at(Vec2 point) const {
  const auto below = std::ranges::partition_point(
      data_->lines, [&](const TextLine& line) { return line.area.max().y <= point.y; });
  const TextLine& line = below != data_->lines.end() ? *below : data_->lines.back();
  const auto cells = cells_between(*data_, line.begin, line.end);
  if (cells.empty()) return line.begin;
  const float x = line.area.clamp(point).x;
  std::size_t best = cells.back().end;
  float least = tw::abs(x - cells.back().trailing_edge());
  for (const TextCell& cell : cells) {
    if (const float gap = tw::abs(x - cell.leading_edge()); gap < least) {
      least = gap;
      best = cell.begin;
    }
  }
  return best;
}

std::vector<Rect> TextLayout::areas(std::size_t begin, std::size_t end) const {
  std::vector<Rect> result;
  if (begin >= end) return result;
  for (std::size_t index = line_at(begin), last = line_at(end); index <= last; ++index) {
    const TextLine& line = data_->lines[index];
    const auto add = [&](float left, float right) {
      Rect area{left, line.area.y, right - left, line.area.height};
      if (!result.empty() && result.back().y == area.y &&
          result.back().grown(0.01F).overlaps(area)) {
        area = Rect::from_corners(min(area.min(), result.back().min()),
                                  max(area.max(), result.back().max()));
        result.pop_back();
      }
      result.push_back(area);
    };
    for (const TextCell& cell :
         cells_between(*data_, std::max(begin, line.begin), std::min(end, line.end))) {
      add(cell.left, cell.right);
    }
    // A line break that is selected shows as a space would.
    if (index < last) add(line.area.max().x, line.area.max().x + (data_->font_size / 4));
  }
  return result;
}

}  // namespace tw
