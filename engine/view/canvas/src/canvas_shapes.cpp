#include <algorithm>

#include <tickwork/canvas/canvas.hpp>
#include <tickwork/canvas/quads.hpp>

namespace tw {
namespace {

Quad shape_quad(Rect area, const ShapeStyle& style, unsigned flags) {
  return upright_quad(area, style.color, flags | (style.additive ? Quad::additive : 0));
}

std::uint16_t to_unit16(float fraction) {
  return static_cast<std::uint16_t>(round_to_int(saturated(fraction) * UINT16_MAX));
}

void add_disc(DrawList& list, Vec2 center, float radius, const ShapeStyle& style, float sweep,
              float softness) {
  if (!(radius > 0 && sweep > 0)) return;
  // The edge fades over the quad's last pixel, so half of that lies outside the circle.
  const float reach = radius + (0.5F / pixels_per_unit(list));
  Quad quad = shape_quad(Rect::from_center(center, {2 * reach, 2 * reach}), style, Quad::disc);
  quad.source = {.x = to_unit16(style.thickness > 0 ? (radius - style.thickness) / reach : 0),
                 .y = to_unit16(sweep),
                 .width = to_unit16(softness)};
  add_if_seen(list, style.layer, quad);
}

std::uint16_t to_sixteenths(float pixels) { return to_unit16(pixels * 16 / UINT16_MAX); }

/// `axis` is the direction of the box's width.
void add_box(DrawList& list, Vec2 center, Vec2 axis, Vec2 size, const BoxStyle& style,
             unsigned flags) {
  const float scale = pixels_per_unit(list);
  const float radius = std::min(style.radius, std::min(size.x, size.y) / 2);
  const float edge_pixels = std::max(std::round(style.thickness * scale), 1.0F);
  Quad quad = upright_quad({}, style.color, Quad::box | flags);
  quad.source = {.x = to_sixteenths(radius * scale),
                 .y = to_sixteenths(style.thickness > 0 ? edge_pixels : 0),
                 .width = to_sixteenths(style.blur * scale)};
  const float margin = ((static_cast<float>(quad.source.width) / 16) + 1) / scale;
  quad.across = axis * (size.x + (2 * margin));
  quad.down = perpendicular(axis) * (size.y + (2 * margin));
  quad.corner = center - ((quad.across + quad.down) / 2);
  add_if_seen(list, style.layer, quad);
}

/// The nearest point that falls between the output's pixels.
Vec2 on_pixel_grid(Vec2 point, const Placement& placement) {
  if (placement.x_axis.y != 0) return point;
  const Vec2 pixel = placement.origin + (point * placement.x_axis.x);
  const Vec2 whole{std::floor(pixel.x + 0.502F), std::floor(pixel.y + 0.502F)};
  return (whole - placement.origin) / placement.x_axis.x;
}

}  // namespace

void Canvas::box(Rect area, const BoxStyle& style) {
  if (!(area.width > 0 && area.height > 0)) return;
  const Rect sharp = Rect::from_corners(on_pixel_grid(area.min(), list_->placement),
                                        on_pixel_grid(area.max(), list_->placement));
  add_box(*list_, sharp.center(), {1, 0}, sharp.size(), style, 0);
}

void Canvas::stroke(Vec2 from, Vec2 to, const ShapeStyle& style) {
  const float width = std::max(style.thickness > 0 ? style.thickness : 1, 1 / scale());
  const float span = distance(from, to);
  add_box(*list_, (from + to) / 2, span > 0 ? (to - from) / span : Vec2{1, 0},
          {span + width, width}, {.color = style.color, .layer = style.layer, .radius = width},
          style.additive ? Quad::additive : 0);
}

void Canvas::triangle(Vec2 a, Vec2 b, Vec2 c, const ShapeStyle& style) {
  Quad quad = shape_quad({}, style, Quad::triangle);
  quad.corner = a;
  quad.across = b - a;
  quad.down = c - a;
  add_if_seen(*list_, style.layer, quad);
}

void Canvas::rect(Rect area, const ShapeStyle& style) {
  if (!(area.width > 0 && area.height > 0)) return;
  const auto fill = [&](Rect part) {
    add_if_seen(*list_, style.layer, shape_quad(part, style, Quad::snap));
  };
  const float edge = std::max(style.thickness, 1 / pixels_per_unit(*list_));
  if (style.thickness <= 0 || 2 * edge >= std::min(area.width, area.height)) {
    fill(area);
    return;
  }
  const Rect inside = area.grown(-edge);
  fill({area.x, area.y, area.width, edge});
  fill({area.x, inside.max().y, area.width, edge});
  fill({area.x, inside.y, edge, inside.height});
  fill({inside.max().x, inside.y, edge, inside.height});
}

void Canvas::gradient(Rect area, Color bottom, const ShapeStyle& style) {
  Quad quad = shape_quad(area, style, Quad::snap | Quad::gradient);
  quad.second = to_rgba8(bottom);
  if (can_be_seen(quad, visible_area())) list_->append(style.layer) = quad;
}

void Canvas::line(Vec2 from, Vec2 to, const ShapeStyle& style) {
  const float width =
      std::max(style.thickness > 0 ? style.thickness : 1, 1 / pixels_per_unit(*list_));
  Quad quad = shape_quad({}, style, 0);
  quad.across = to - from;
  quad.down = perpendicular(normalize(quad.across)) * width;
  quad.corner = from - (quad.down / 2);
  add_if_seen(*list_, style.layer, quad);
}

void Canvas::circle(Vec2 center, float radius, const ShapeStyle& style) {
  add_disc(*list_, center, radius, style, 1, 0);
}

void Canvas::arc(Vec2 center, float radius, float fraction, const ShapeStyle& style) {
  add_disc(*list_, center, radius, style, fraction, 0);
}

void Canvas::glow(Vec2 center, float radius, const ShapeStyle& style) {
  add_disc(*list_, center, radius, style, 1, 1);
}

}  // namespace tw
