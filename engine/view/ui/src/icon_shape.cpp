#include "icon_shape.hpp"

#include <array>
#include <charconv>

#include <tickwork/math/rect.hpp>

#include "words.hpp"

namespace tw::ui {
namespace {

constexpr float icon_grid = 16;
constexpr float icon_stroke = 1.3F;
constexpr std::size_t longest_icon_path = 4096;

class IconBuilder {
public:
  /// False if a path cannot go on so.
  bool add(char command, const std::array<float, 5>& numbers) {
    const Vec2 point{numbers[0], numbers[1]};
    if (command == 'F' || command == 'S') {
      filled_ = command == 'F';
    } else if (command == 'M') {
      begin().push_back(point);
    } else if (command == 'O') {
      add_arc(begin(), point, numbers[2], 0, 360);
    } else if (command == 'A') {
      add_arc(begin(), point, numbers[2], numbers[3], numbers[4]);
    } else if (command == 'R') {
      add_rounded_box({point.x, point.y, numbers[2], numbers[3]}, numbers[4]);
    } else if (shape.outlines.empty()) {
      return false;
    } else {
      extend(command, point, {numbers[2], numbers[3]});
    }
    return true;
  }

  IconShape shape;

private:
  std::vector<Vec2>& begin() {
    shape.outlines.push_back({.filled = filled_});
    return shape.outlines.back().points;
  }

  void extend(char command, Vec2 first, Vec2 second) {
    constexpr int curve_steps = 8;
    std::vector<Vec2>& points = shape.outlines.back().points;
    const Vec2 last = points.back();
    if (command == 'L') points.push_back(first);
    if (command == 'H') points.push_back({first.x, last.y});
    if (command == 'V') points.push_back({last.x, first.x});
    if (command == 'Z') points.push_back(points.front());
    for (int step = 1; command == 'Q' && step <= curve_steps; ++step) {
      const float part = static_cast<float>(step) / curve_steps;
      points.push_back(lerp(lerp(last, first, part), lerp(first, second, part), part));
    }
  }

  static void add_arc(std::vector<Vec2>& points, Vec2 center, float radius, float from, float to) {
    const int steps = clamp(ceil_to_int(abs(to - from) / 18), 1, 40);
    for (int step = 0; step <= steps; ++step) {
      const float angle = lerp(from, to, static_cast<float>(step) / static_cast<float>(steps));
      points.push_back(center + (from_angle(radians(angle)) * radius));
    }
  }

  void add_rounded_box(Rect box, float radius) {
    const Rect inner = box.grown(-radius);
    std::vector<Vec2>& points = begin();
    add_arc(points, inner.max(), radius, 0, 90);
    add_arc(points, {inner.x, inner.max().y}, radius, 90, 180);
    add_arc(points, inner.min(), radius, 180, 270);
    add_arc(points, {inner.max().x, inner.y}, radius, 270, 360);
    points.push_back(points.front());
  }

  bool filled_ = false;
};

/// From the point to the nearest line of the outline, or 0 within one that is filled.
float distance_to_outline(const IconShape::Outline& outline, Vec2 point) {
  float nearest = distance_squared(point, outline.points.front());
  bool inside = false;
  for (std::size_t index = 1; index < outline.points.size(); ++index) {
    const Vec2 from = outline.points[index - 1];
    const Vec2 to = outline.points[index];
    const Vec2 edge = to - from;
    const float along = dot(point - from, edge) / max(length_squared(edge), 1e-9F);
    nearest = min(nearest, distance_squared(point, from + (edge * clamp(along, 0.0F, 1.0F))));
    if ((from.y > point.y) != (to.y > point.y) &&
        point.x < from.x + (edge.x * (point.y - from.y) / edge.y)) {
      inside = !inside;
    }
  }
  return outline.filled && inside ? 0 : tw::sqrt(nearest);
}

}  // namespace

std::optional<IconShape> parse_icon(std::string_view path) {
  constexpr std::string_view commands = "FSZHVMLOQAR";
  constexpr std::array<std::size_t, commands.size()> counts{0, 0, 0, 1, 1, 2, 2, 3, 4, 5, 5};
  if (path.size() > longest_icon_path) return std::nullopt;
  IconBuilder builder;
  for (std::string_view word = take_word(path); !word.empty(); word = take_word(path)) {
    const std::size_t command = commands.find(word.front());
    if (command == std::string_view::npos) return std::nullopt;
    word.remove_prefix(1);
    std::array<float, 5> numbers{};
    for (std::size_t index = 0; index < counts[command]; ++index) {
      if (word.empty()) word = take_word(path);
      const auto read = std::from_chars(word.data(), word.data() + word.size(), numbers[index]);
      if (read.ec != std::errc{} || read.ptr != word.data() + word.size()) return std::nullopt;
      if (!is_finite(numbers[index]) || abs(numbers[index]) > 1000) return std::nullopt;
      word = {};
    }
    if (!word.empty() || !builder.add(commands[command], numbers)) return std::nullopt;
  }
  return std::move(builder.shape);
}

Picture rasterise_icon(const IconShape& shape, int side_pixels) {
  const float pixels_per_cell = static_cast<float>(side_pixels) / icon_grid;
  // Strokes thicken more slowly than the icon grows, and never vanish.
  const float reach =
      clamp(icon_stroke * pixels_per_cell, 1.0F, 1.5F + (0.7F * pixels_per_cell)) / 2;
  ImageAsset image{.width = side_pixels, .height = side_pixels};
  image.pixels.assign(std::size_t{4} * side_pixels * side_pixels, 255);
  for (int y = 0; y < side_pixels; ++y) {
    for (int x = 0; x < side_pixels; ++x) {
      const Vec2 point = (to_vec2({x, y}) + Vec2{0.5F, 0.5F}) / pixels_per_cell;
      float nearest = icon_grid;
      for (const IconShape::Outline& outline : shape.outlines) {
        nearest = min(nearest, distance_to_outline(outline, point));
      }
      const float coverage = clamp(reach + 0.5F - (nearest * pixels_per_cell), 0.0F, 1.0F);
      image.pixels[(4 * ((y * side_pixels) + x)) + 3] =
          static_cast<std::uint8_t>(round_to_int(coverage * 255));
    }
  }
  return Picture(std::move(image));
}

}  // namespace tw::ui
