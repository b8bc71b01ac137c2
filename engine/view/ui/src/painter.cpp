#include <cmath>

#include <tickwork/canvas/drawing.hpp>
#include <tickwork/ui/painter.hpp>

#include "theme_data.hpp"
#include "ui_state.hpp"

namespace tw::ui {
namespace {

constexpr int largest_icon_pixels = 256;

float snapped(float length, float scale) { return std::floor((length * scale) + 0.5F) / scale; }

float aligned_x(Rect area, float width, Alignment align) {
  if (align == Alignment::center) return area.x + ((area.width - width) / 2);
  return align == Alignment::end ? area.max().x - width : area.x;
}

void paint_box(const Widget& widget, Painter& painter) {
  const Style& style = widget.style();
  const Rect area = widget.area();
  if (style.shadow > 0) {
    painter.shadow({area.x, area.y + (style.shadow / 3), area.width, area.height},
                   painter.color("shadow"), style.shadow);
  }
  painter.fill(area, style.background, style.radius);
  if (!style.sheet.empty()) {
    painter.canvas().nine_slice(
        style.sheet, area, style.slice,
        {.frame = style.frame, .layer = painter.layer(), .tint = {1, 1, 1, painter.opacity}});
  }
}

void paint_subtree(Widget& widget, Painter& painter) {
  const Style& style = widget.style();
  if (!widget.visible() || !widget.area().grown(style.shadow + 1).overlaps(painter.clip())) return;
  const float outer_opacity = std::exchange(painter.opacity, painter.opacity * style.opacity);
  paint_box(widget, painter);
  const auto paint_contents = [&] {
    widget.paint(painter);
    if (widget.on_paint) widget.on_paint(painter);
    for (const auto& child : widget.children()) paint_subtree(*child, painter);
    widget.paint_over(painter);
  };
  if (widget.node().clips) {
    painter.clipped(widget.area(), paint_contents);
  } else {
    paint_contents();
  }
  if (style.border > 0)
    painter.outline(widget.area(), style.border_color, style.border, style.radius);
  painter.opacity = outer_opacity;
}

}  // namespace

void Painter::fill(Rect area, Color color, float radius) {
  if (color.a <= 0 || area.width <= 0 || area.height <= 0) return;
  if (radius > 0) {
    canvas_.box(area, {.color = faded(color),
                       .layer = layer_,
                       .radius = min(radius, min(area.width, area.height) / 2)});
  } else {
    canvas_.rect(area, {.color = faded(color), .layer = layer_});
  }
}

void Painter::outline(Rect area, Color color, float thickness, float radius) {
  if (color.a <= 0 || area.width <= 0 || area.height <= 0) return;
  // Whole pixels, so that all four sides look alike at any scale.
  const float scale = canvas_.scale();
  thickness = max(std::floor((thickness * scale) + 0.25F), 1.0F) / scale;
  if (radius > 0) {
    canvas_.box(area, {.color = faded(color),
                       .layer = layer_,
                       .radius = min(radius, min(area.width, area.height) / 2),
                       .thickness = thickness});
  } else {
    canvas_.rect(area, {.color = faded(color), .layer = layer_, .thickness = thickness});
  }
}

void Painter::gradient(Rect area, Color top, Color bottom) {
  canvas_.gradient(area, faded(bottom), {.color = faded(top), .layer = layer_});
}

void Painter::shadow(Rect area, Color color, float spread) {
  canvas_.box(area, {.color = faded(color), .layer = layer_, .radius = spread / 2, .blur = spread});
}

void Painter::line(Vec2 from, Vec2 to, Color color, float thickness) {
  const ShapeStyle style{.color = faded(color), .layer = layer_, .thickness = thickness};
  if (from.x == to.x || from.y == to.y) {
    const Vec2 half =
        (from.x == to.x ? Vec2{0.5F, 0} : Vec2{0, 0.5F}) * max(thickness, 1 / canvas_.scale());
    fill(Rect::from_corners(min(from, to) - half, max(from, to) + half), color);
  } else {
    canvas_.stroke(from, to, style);
  }
}

void Painter::circle(Vec2 center, float radius, Color color) {
  canvas_.circle(center, radius, {.color = faded(color), .layer = layer_});
}

void Painter::icon(std::string_view name, Rect area, Color color) {
  const auto& icons = ui_.theme().data().icons;
  const auto shape = icons.find(name);
  const float scale = canvas_.scale();
  const int pixels = round_to_int(min(area.width, area.height) * scale);
  if (shape == icons.end() || pixels < 1 || color.a <= 0) return;
  const int drawn = min(pixels, largest_icon_pixels);
  Picture& image = ui_.state().icon_pictures[{name_id(name), drawn}];
  if (image.image() == nullptr) image = rasterise_icon(shape->second, drawn);
  const float side = static_cast<float>(pixels) / scale;
  const Vec2 corner = area.center() - Vec2{side / 2, side / 2};
  picture(image, {snapped(corner.x, scale), snapped(corner.y, scale), side, side}, color);
}

void Painter::picture(const Picture& picture, Rect area, Color tint) {
  canvas_.picture(picture, area, {.layer = layer_, .tint = faded(tint)});
}

void Painter::shaped(const TextLayout& layout, Vec2 corner, const TextLook& look) {
  const float scale = canvas_.scale();
  canvas_.shaped_text(layout, {snapped(corner.x, scale), snapped(corner.y, scale)},
                      {.color = faded(look.color),
                       .layer = layer_,
                       .outline = faded(look.outline),
                       .shadow = faded(look.shadow)});
}

void Painter::text(std::string_view text, Rect area, const TextLook& look) {
  if (text.empty() || area.width < 2) return;
  TextLayout layout = ui_.lay_out(text, look);
  // Snapping to pixels can take up to a unit from an area that was measured to fit.
  if (layout.size().x > area.width + 1) layout = ui_.lay_out(text, look, 0, area.width);
  const Vec2 size = layout.size();
  shaped(layout, {aligned_x(area, size.x, look.align), area.center().y - (size.y / 2)}, look);
}

void Painter::paragraph(std::string_view text, Rect area, const TextLook& look) {
  if (text.empty()) return;
  const TextLayout layout = ui_.lay_out(text, look, area.width + 1);
  shaped(layout, {aligned_x(area, layout.size().x, look.align), area.y}, look);
}

Color Painter::color(std::string_view name) const { return ui_.theme().color(name); }

void Ui::draw(Drawing& drawing) {
  drawing.set_overlay_scale(scale());
  draw(drawing.overlay());
}

void Ui::draw(Canvas canvas, int layer) {
  state_->settle();
  state_->needs_drawing = false;
  Painter painter(*this, canvas, layer);
  paint_subtree(everything(), painter);
  state_->tell_host();
}

}  // namespace tw::ui
