#include <cmath>

#include <tickwork/math/math.hpp>

#include "functions.hpp"
#include "values.hpp"

namespace tw::lua {
namespace {

using Part = std::optional<float>;

int make_color(lua_State* state) {
  lua_settop(state, 4);
  if (lua_type(state, 1) != LUA_TNUMBER) return give(state, argument<Color>(state, 1));
  return give(state, Color{argument<float>(state, 1), argument<float>(state, 2),
                           argument<float>(state, 3), argument<Part>(state, 4).value_or(1)});
}

/// Gives one of its arguments, so whole numbers stay whole.
int clamp_number(lua_State* state) {
  lua_settop(state, 3);
  for (int index = 1; index <= 3; ++index) static_cast<void>(argument<double>(state, index));
  const int raised = lua_compare(state, 1, 2, LUA_OPLT) != 0 ? 2 : 1;
  lua_pushvalue(state, lua_compare(state, 3, raised, LUA_OPLT) != 0 ? 3 : raised);
  return 1;
}

const Function math_functions[] = {
    {"vec2(x, y)", "A position or distance in 2D.",
     [](Part x, Part y) { return Vec2{x.value_or(0), y.value_or(0)}; }},
    {"vec3(x, y, z)", "A position or distance in 3D.",
     [](Part x, Part y, Part z) { return Vec3{x.value_or(0), y.value_or(0), z.value_or(0)}; }},
    {"quat(x, y, z, w)", "A rotation. With no arguments, none.",
     [](Part x, Part y, Part z, Part w) {
       return Quat{x.value_or(0), y.value_or(0), z.value_or(0), w.value_or(1)};
     }},
    {"quat_around(axis, angle)", "A rotation about an axis, in radians.",
     [](Vec3 axis, float angle) { return Quat::around(normalize(axis), angle); }},
    {"color(r: number|string, g?: number, b?: number, a?: number) -> tw.Color",
     R"(From parts from 0 to 1, or from "#rrggbb".)", binding::Raw{&make_color}},
    {"rect(x, y, width, height)", "From its top left corner.",
     [](float x, float y, float width, float height) { return Rect{x, y, width, height}; }},
    {"from_angle(angle)", "Of length 1. Angle 0 points right, and angles grow clockwise.",
     [](float angle) { return from_angle(angle); }},
    {"clamp(value: number, low: number, high: number) -> number", "The nearest in the range.",
     binding::Raw{&clamp_number}},
    {"lerp(from, to, fraction)", "That far from one to the other.",
     [](double from, double to, double fraction) { return from + ((to - from) * fraction); }},
    {"sign(value)", "-1, 0 or 1.", [](double value) { return static_cast<int>(sign(value)); }},
    {"round(value)", "The nearest whole number. Halves go away from zero.",
     [](double value) { return to_int64(std::round(value)); }},
    {"move_towards(from, to, step)", "Goes at most `step`, and never past `to`.",
     [](double from, double to, double step) {
       return from < to ? tw::min(from + step, to) : tw::max(from - step, to);
     }},

    {"Vec2:length()", "From the origin.", [](Vec2 self) { return length(self); }},
    {"Vec2:normalize()", "Of length 1, or zero if it has no direction.",
     [](Vec2 self) { return normalize(self); }},
    {"Vec2:dot(other)", "The dot product.", [](Vec2 self, Vec2 other) { return dot(self, other); }},
    {"Vec2:cross(other)", "Positive when the other is clockwise of it.",
     [](Vec2 self, Vec2 other) { return cross(self, other); }},
    {"Vec2:distance(other)", "Between two points.",
     [](Vec2 self, Vec2 other) { return distance(self, other); }},
    {"Vec2:angle()", "The inverse of `tw.from_angle`.", [](Vec2 self) { return angle_of(self); }},
    {"Vec2:rotate(angle)", "Clockwise.",
     [](Vec2 self, float angle) { return rotate(self, angle); }},
    {"Vec2:lerp(to, fraction)", "That far towards the other.",
     [](Vec2 self, Vec2 to, float fraction) { return lerp(self, to, fraction); }},
    {"Vec2:move_towards(to, step)", "Goes at most `step`, and never past `to`.",
     [](Vec2 self, Vec2 to, float step) { return move_towards(self, to, step); }},
    {"Vec2:clamp_length(most)", "No longer than that.",
     [](Vec2 self, float most) { return clamp_length(self, most); }},
    {"Vec2:with_x(x)", "With another x.", [](Vec2 self, float x) { return Vec2{x, self.y}; }},
    {"Vec2:with_y(y)", "With another y.", [](Vec2 self, float y) { return Vec2{self.x, y}; }},

    {"Vec3:length()", "From the origin.", [](Vec3 self) { return length(self); }},
    {"Vec3:normalize()", "Of length 1, or zero.", [](Vec3 self) { return normalize(self); }},
    {"Vec3:dot(other)", "The dot product.", [](Vec3 self, Vec3 other) { return dot(self, other); }},
    {"Vec3:cross(other)", "At right angles to both.",
     [](Vec3 self, Vec3 other) { return cross(self, other); }},
    {"Color:with_alpha(alpha)", "With another alpha.",
     [](Color self, float alpha) { return self.with_alpha(alpha); }},
    {"Rect:center()", "Its middle.", [](Rect self) { return self.center(); }},
    {"Rect:contains(point)", "It holds its top and left edges, and not the others.",
     [](Rect self, Vec2 point) { return self.contains(point); }},
    {"Rect:overlaps(other)", "Touching is not overlapping.",
     [](Rect self, Rect other) { return self.overlaps(other); }},
};

}  // namespace

void link_math_functions() {}

}  // namespace tw::lua
