#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include <tickwork/json/json.hpp>
#include <tickwork/ui/style.hpp>

namespace tw::ui {

using Palette = std::map<std::string, Color, std::less<>>;

/// One property and its value.
struct Declaration {
  std::size_t property = 0;
  std::array<float, 4> numbers{};
  Name name;  ///< Of a font, a sheet or one of the palette's colours.

  bool operator==(const Declaration&) const = default;
};

/// Faults if there is no such property.
[[nodiscard]] std::size_t property_index(std::string_view name);
/// With no palette, any name passes for a colour.
[[nodiscard]] Result<Declaration> read_declaration(const JsonMember& member,
                                                   const Palette* palette);
/// A colour that the palette lacks changes nothing.
void apply_declaration(const Declaration& declaration, const Palette& palette, Style& style);

}  // namespace tw::ui
