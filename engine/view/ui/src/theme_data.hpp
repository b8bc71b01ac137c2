#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <tickwork/json/json_reader.hpp>
#include <tickwork/ui/theme.hpp>

#include "icon_shape.hpp"
#include "properties.hpp"

namespace tw::ui {

/// What one widget must be, as in "button.primary:hover". Names are held as their `name_id`.
struct SelectorPart {
  std::uint64_t type = 0;
  std::uint64_t id = 0;
  unsigned marks = 0;
  std::vector<std::uint64_t> classes;
};

struct Rule {
  SelectorPart subject;
  std::vector<SelectorPart> ancestors;  ///< From the outermost.
  int specificity = 0;
  std::vector<Declaration> declarations;
};

struct ThemeData {
  Palette colors;
  std::map<std::string_view, IconShape> icons;  ///< The names are interned.
  std::vector<std::string_view> icon_names;
  std::vector<Rule> rules;  ///< The weakest first.
};

/// Reports a "format" that is later than this build reads.
void read_file_format(ObjectReader& file);

}  // namespace tw::ui
