#include "convex_pieces.hpp"

#include <algorithm>
#include <optional>

namespace tw::maps {
namespace {

using Outline = std::vector<Vec2>;

Vec2 point_at(const Outline& outline, std::size_t index) { return outline[index % outline.size()]; }

/// Positive where a clockwise outline is convex.
float turn_at(const Outline& outline, std::size_t index) {
  const Vec2 here = point_at(outline, index);
  return cross(here - point_at(outline, index + outline.size() - 1),
               point_at(outline, index + 1) - here);
}

void drop_straight_corners(Outline& outline) {
  for (std::size_t index = 0; index < outline.size() && outline.size() > 2;) {
    if (abs(turn_at(outline, index)) > 1e-6F) {
      ++index;
    } else {
      outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(index));
      index = 0;
    }
  }
}

bool is_convex(const Outline& outline) {
  for (std::size_t index = 0; index < outline.size(); ++index) {
    if (turn_at(outline, index) <= 0) return false;
  }
  return true;
}

bool crosses_itself(const Outline& outline) {
  const auto parts = [](Vec2 from, Vec2 to, Vec2 one, Vec2 other) {
    return cross(to - from, one - from) * cross(to - from, other - from) < 0;
  };
  for (std::size_t first = 0; first < outline.size(); ++first) {
    for (std::size_t second = first + 2; second < outline.size(); ++second) {
      const Vec2 a = outline[first];
      const Vec2 b = outline[first + 1];
      const Vec2 c = outline[second];
      const Vec2 d = point_at(outline, second + 1);
      if (parts(a, b, c, d) && parts(c, d, a, b)) return true;
    }
  }
  return false;
}

/// Takes off a corner's triangle that holds no other point.
std::optional<Outline> clip_ear(Outline& outline) {
  for (std::size_t index = 0; index < outline.size(); ++index) {
    Outline ear{point_at(outline, index + outline.size() - 1), outline[index],
                point_at(outline, index + 1)};
    const auto inside = [&](Vec2 point) {
      return std::ranges::count(ear, point) == 0 && cross(ear[1] - ear[0], point - ear[0]) >= 0 &&
             cross(ear[2] - ear[1], point - ear[1]) >= 0 &&
             cross(ear[0] - ear[2], point - ear[2]) >= 0;
    };
    if (turn_at(outline, index) <= 0 || std::ranges::any_of(outline, inside)) continue;
    outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(index));
    drop_straight_corners(outline);
    return ear;
  }
  return std::nullopt;
}

/// Adds the triangle to the piece if they share an edge and the result is still a `TileShape`.
bool absorb(Outline& piece, const Outline& triangle) {
  for (std::size_t edge = 0; edge < piece.size(); ++edge) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      if (triangle[corner] != point_at(piece, edge + 1) ||
          point_at(triangle, corner + 1) != piece[edge])
        continue;
      Outline grown = piece;
      grown.insert(grown.begin() + static_cast<std::ptrdiff_t>(edge) + 1,
                   point_at(triangle, corner + 2));
      drop_straight_corners(grown);
      if (grown.size() > TileShape::max_points || !is_convex(grown)) return false;
      piece = std::move(grown);
      return true;
    }
  }
  return false;
}

TileShape shape_of(std::span<const Vec2> points) {
  TileShape shape{.point_count = static_cast<int>(points.size())};
  std::ranges::copy(points, shape.points.begin());
  return shape;
}

}  // namespace

std::vector<TileShape> line_pieces(std::span<const Vec2> points) {
  std::vector<TileShape> lines;
  for (std::size_t index = 0; index + 1 < points.size(); ++index) {
    if (points[index] != points[index + 1]) lines.push_back(shape_of(points.subspan(index, 2)));
  }
  return lines;
}

std::vector<TileShape> convex_pieces(std::vector<Vec2> outline) {
  if (outline.empty()) return {};
  Outline edges = outline;
  edges.push_back(outline.front());
  drop_straight_corners(outline);
  if (outline.size() < 3 || crosses_itself(outline)) return line_pieces(edges);
  float twice_area = 0;
  for (std::size_t index = 0; index < outline.size(); ++index)
    twice_area += cross(outline[index], point_at(outline, index + 1));
  if (twice_area < 0) std::ranges::reverse(outline);

  std::vector<Outline> pieces;
  while (outline.size() > 2) {
    std::optional<Outline> ear = clip_ear(outline);
    if (!ear) return line_pieces(edges);
    if (std::ranges::none_of(pieces, [&](Outline& piece) { return absorb(piece, *ear); }))
      pieces.push_back(*std::move(ear));
  }
  std::vector<TileShape> shapes;
  shapes.reserve(pieces.size());
  for (const Outline& piece : pieces) shapes.push_back(shape_of(piece));
  return shapes;
}

}  // namespace tw::maps
