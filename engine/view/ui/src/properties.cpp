#include "properties.hpp"

#include <algorithm>
#include <vector>

#include <tickwork/core/fault.hpp>
#include <tickwork/json/json_reader.hpp>

#include "words.hpp"

namespace tw::ui {
namespace {

constexpr float longest_length = 100'000;

enum class ValueKind : std::uint8_t { length, edges, color, name, choice };

struct PropertyValue {
  std::array<float, 4> numbers;
  Name name;

  [[nodiscard]] float number() const { return numbers[0]; }
  [[nodiscard]] Edges edges() const { return {numbers[0], numbers[1], numbers[2], numbers[3]}; }
  [[nodiscard]] Color color() const { return {numbers[0], numbers[1], numbers[2], numbers[3]}; }
  template <class Choice>
  void choose(Choice& choice) const {
    choice = static_cast<Choice>(to_int(numbers[0]));
  }
};

struct Property {
  std::string_view name;
  ValueKind kind;
  void (*set)(Style&, const PropertyValue&);
  std::string_view choices;  ///< In the enum's order, between spaces.
  float least = 0;
  float most = longest_length;
};

#define TW_SETS(statement) [](Style& style, const PropertyValue& value) { statement; }
constexpr std::string_view alignments = "start center end stretch";
constexpr auto properties = std::to_array<Property>({
    {"direction", ValueKind::choice, TW_SETS(value.choose(style.direction)),
     "row column stack flow"},
    {"align", ValueKind::choice, TW_SETS(value.choose(style.align)), alignments},
    {"align_self", ValueKind::choice, TW_SETS(value.choose(style.align_self)),
     "start center end stretch auto"},
    {"justify", ValueKind::choice, TW_SETS(value.choose(style.justify)), alignments},
    {"anchor", ValueKind::choice, TW_SETS(value.choose(style.anchor)),
     "top_left top top_right left center right bottom_left bottom bottom_right fill"},
    {"cursor", ValueKind::choice, TW_SETS(value.choose(style.cursor)),
     "arrow text hand move resize_horizontal resize_vertical crosshair not_allowed busy"},
    {"gap", ValueKind::length, TW_SETS(style.gap = value.number())},
    {"grow", ValueKind::length, TW_SETS(style.grow = value.number())},
    {"shrink", ValueKind::length, TW_SETS(style.shrink = value.number())},
    {"width", ValueKind::length, TW_SETS(style.width = value.number()), {}, -1},
    {"height", ValueKind::length, TW_SETS(style.height = value.number()), {}, -1},
    {"min_width", ValueKind::length, TW_SETS(style.min_width = value.number())},
    {"min_height", ValueKind::length, TW_SETS(style.min_height = value.number())},
    {"max_width", ValueKind::length, TW_SETS(style.max_width = value.number())},
    {"max_height", ValueKind::length, TW_SETS(style.max_height = value.number())},
    {"padding", ValueKind::edges, TW_SETS(style.padding = value.edges())},
    {"margin", ValueKind::edges, TW_SETS(style.margin = value.edges()), {}, -longest_length},
    {"background", ValueKind::color, TW_SETS(style.background = value.color())},
    {"border_color", ValueKind::color, TW_SETS(style.border_color = value.color())},
    {"accent", ValueKind::color, TW_SETS(style.accent = value.color())},
    {"border", ValueKind::length, TW_SETS(style.border = value.number())},
    {"radius", ValueKind::length, TW_SETS(style.radius = value.number())},
    {"shadow", ValueKind::length, TW_SETS(style.shadow = value.number()), {}, 0, 256},
    {"opacity", ValueKind::length, TW_SETS(style.opacity = value.number()), {}, 0, 1},
    {"sheet", ValueKind::name, TW_SETS(style.sheet = value.name)},
    {"frame", ValueKind::length, TW_SETS(style.frame = to_int(value.number()))},
    {"slice", ValueKind::length, TW_SETS(style.slice = to_int(value.number()))},
    {"color", ValueKind::color, TW_SETS(style.text.color = value.color())},
    {"font", ValueKind::name, TW_SETS(style.text.font = value.name)},
    {"text_size", ValueKind::length, TW_SETS(style.text.size = value.number()), {}, 1, 512},
    {"text_align", ValueKind::choice, TW_SETS(value.choose(style.text.align)), "start center end"},
    {"text_outline", ValueKind::color, TW_SETS(style.text.outline = value.color())},
    {"text_shadow", ValueKind::color, TW_SETS(style.text.shadow = value.color())},
});
#undef TW_SETS

Result<float> read_length(const Json& value, const Property& property) {
  if (value.is_number() && value.as_float() >= property.least &&
      value.as_float() <= property.most) {
    return value.as_float();
  }
  return failure(wrong_type(
      value, property.name,
      concat({"a number from ", to_int(property.least), " to ", to_int(property.most)})));
}

Result<> read_edges(const Json& value, const Property& property, Declaration& result) {
  const auto sides = value.is_array() ? value.items() : std::span<const Json>(&value, 1);
  if (sides.size() != 1 && sides.size() != 2 && sides.size() != 4) {
    return failure(
        wrong_type(value, property.name, "a number, [across, down] or [left, top, right, bottom]"));
  }
  for (std::size_t side = 0; side < 4; ++side) {
    const Result<float> number = read_length(sides[side % sides.size()], property);
    if (!number) return failure(number.error());
    result.numbers[side] = *number;
  }
  return {};
}

Result<> read_color_value(const Json& value, const Property& property, const Palette* palette,
                          Declaration& result) {
  const auto text = read_string(value, property.name);
  if (!text) return failure(text.error());
  if (const auto color = parse_color(*text == "none" ? "#0000" : *text)) {
    result.numbers = {color->r, color->g, color->b, color->a};
    return {};
  }
  const bool named = !text->empty() && !text->starts_with('#');
  if (named && (palette == nullptr || palette->contains(*text))) {
    result.name = Name::intern(*text);
    return {};
  }
  std::string remedy = R"(Write "#rrggbb", "#rrggbbaa", "none" or the name of a theme's colour.)";
  if (named) {
    std::vector<std::string_view> names;
    for (const auto& entry : *palette) names.emplace_back(entry.first);
    remedy = suggest_name(*text, names);
  }
  return failure(
      error_at(value, "ui.unknown_color", concat({"'", *text, "' is not a colour"}), remedy));
}

Result<> read_property_value(const Json& value, const Property& property, const Palette* palette,
                             Declaration& result) {
  switch (property.kind) {
    case ValueKind::length:
      return read_length(value, property).map([&](float number) { result.numbers[0] = number; });
    case ValueKind::edges:
      return read_edges(value, property, result);
    case ValueKind::color:
      return read_color_value(value, property, palette, result);
    case ValueKind::name:
      return read_string(value, property.name).map([&](std::string_view text) {
        result.name = Name::intern(text);
      });
    case ValueKind::choice:
      break;
  }
  std::vector<std::string_view> choices;
  for (std::string_view rest = property.choices; !rest.empty();) choices.push_back(take_word(rest));
  return read_choice(value, property.name, choices).map([&](std::size_t index) {
    result.numbers[0] = static_cast<float>(index);
  });
}

std::size_t find_property(std::string_view name) {
  std::size_t index = 0;
  while (index < properties.size() && properties[index].name != name) ++index;
  return index;
}

}  // namespace

std::size_t property_index(std::string_view name) {
  const std::size_t index = find_property(name);
  TW_ASSERT(index < properties.size(), "no style has the property '", name, "'");
  return index;
}

Result<Declaration> read_declaration(const JsonMember& member, const Palette* palette) {
  Declaration result{.property = find_property(member.key)};
  if (result.property == properties.size()) {
    std::vector<std::string_view> names;
    names.reserve(properties.size());
    for (const Property& property : properties) names.push_back(property.name);
    return failure(unknown_key(member, "a style", names));
  }
  const Result<> read =
      read_property_value(member.value, properties[result.property], palette, result);
  if (!read) return failure(read.error());
  return result;
}

void apply_declaration(const Declaration& declaration, const Palette& palette, Style& style) {
  const Property& property = properties[declaration.property];
  PropertyValue value{declaration.numbers, declaration.name};
  if (property.kind == ValueKind::color && !value.name.empty()) {
    const auto found = palette.find(value.name.text());
    if (found == palette.end()) return;
    value.numbers = {found->second.r, found->second.g, found->second.b, found->second.a};
  }
  property.set(style, value);
}

}  // namespace tw::ui
