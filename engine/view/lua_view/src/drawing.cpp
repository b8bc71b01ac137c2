#include <tickwork/entity/entity.hpp>
#include <tickwork/lua/function.hpp>

#include "surroundings.hpp"

namespace tw::lua {
namespace {

struct SpriteTable : SpriteStyle {
  TW_FIELDS(frame, layer, tint, flash, rotation, scale, flip_x, flip_y, additive, sort_y,
            flash_color)
};
struct ImageTable : ImageStyle {
  TW_FIELDS(frame, layer, tint, scale, scroll, additive)
};
struct ShapeTable : ShapeStyle {
  TW_FIELDS(color, layer, thickness, additive)
};
struct BoxTable : BoxStyle {
  TW_FIELDS(color, layer, radius, thickness, blur)
};
struct TextTable : TextStyle {
  TW_FIELDS(size, color, align, vertical, layer, outline, shadow, wrap_width, font)
};

const Function drawing_functions[] = {
    {"draw.sprite(sheet, position, style)", "A frame, with its pivot at the position.",
     [](Name sheet, Vec2 at, const SpriteTable& style) { this_canvas().sprite(sheet, at, style); },
     Side::view},
    {"draw.stretch(sheet, area, style)", "A frame, stretched over the area.",
     [](Name sheet, Rect area, const ImageTable& style) {
       this_canvas().stretch(sheet, area, style);
     },
     Side::view},
    {"draw.tile(sheet, area, style)", "A frame, repeated over the area.",
     [](Name sheet, Rect area, const ImageTable& style) { this_canvas().tile(sheet, area, style); },
     Side::view},
    {"draw.nine_slice(sheet, area, border, style)", "A panel whose corners keep their size.",
     [](Name sheet, Rect area, int border, const ImageTable& style) {
       this_canvas().nine_slice(sheet, area, border, style);
     },
     Side::view},
    {"draw.rect(area, style)", "Filled, unless the style has a thickness.",
     [](Rect area, const ShapeTable& style) { this_canvas().rect(area, style); }, Side::view},
    {"draw.box(area, style)", "A rectangle that may be rounded or blurred.",
     [](Rect area, const BoxTable& style) { this_canvas().box(area, style); }, Side::view},
    {"draw.gradient(area, bottom, style)", "From the style's colour at the top to `bottom`.",
     [](Rect area, Color bottom, const ShapeTable& style) {
       this_canvas().gradient(area, bottom, style);
     },
     Side::view},
    {"draw.line(from, to, style)", "As wide as the style's thickness, or 1.",
     [](Vec2 from, Vec2 to, const ShapeTable& style) { this_canvas().line(from, to, style); },
     Side::view},
    {"draw.triangle(a, b, c, style)", "Filled.",
     [](Vec2 a, Vec2 b, Vec2 c, const ShapeTable& style) {
       this_canvas().triangle(a, b, c, style);
     },
     Side::view},
    {"draw.circle(center, radius, style)", "Filled, unless the style has a thickness.",
     [](Vec2 center, float radius, const ShapeTable& style) {
       this_canvas().circle(center, radius, style);
     },
     Side::view},
    {"draw.arc(center, radius, fraction, style)", "Part of a circle, clockwise from the top.",
     [](Vec2 center, float radius, float fraction, const ShapeTable& style) {
       this_canvas().arc(center, radius, fraction, style);
     },
     Side::view},
    {"draw.glow(center, radius, style)", "A disc that fades to its edge: a light, when additive.",
     [](Vec2 center, float radius, const ShapeTable& style) {
       this_canvas().glow(center, radius, style);
     },
     Side::view},
    {"draw.text(text, position, style)", "Gives the rectangle that it takes up.",
     [](std::string_view text, Vec2 at, const TextTable& style) {
       return this_canvas().text(text, at, style);
     },
     Side::view},

    {"draw.measure(text, style)", "The size that the text would have.",
     [](std::string_view text, const TextTable& style) {
       return this_canvas().measure(text, style);
     },
     Side::view},
    {"draw.clip_frame(sheet, clip, age_ticks)", "The frame that a clip shows at that age.",
     [](Name sheet, Name clip, std::int64_t age_ticks) {
       return this_canvas().clip_frame(sheet, clip, age_ticks);
     },
     Side::view},
    {"draw.named_frame(sheet, frame)", "The number of a frame that has a name.",
     [](Name sheet, Name frame) { return this_canvas().named_frame(sheet, frame); }, Side::view},
    {"draw.visible_area()", "What can be seen, in the coordinates of this hook.",
     [] { return this_canvas().visible_area(); }, Side::view},
    {"draw.position(entity)", "Where the entity is drawn in this frame, between two ticks.",
     [](Entity entity) { return this_frame().position(entity); }, Side::view},
};

}  // namespace
}  // namespace tw::lua
