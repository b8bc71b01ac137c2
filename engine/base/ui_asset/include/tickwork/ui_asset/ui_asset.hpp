#pragma once

#include <string_view>

#include <tickwork/hash/name.hpp>
#include <tickwork/json/json.hpp>

// Only views read these, so no replay or match depends on them.

namespace tw {

/// A .ui.json file.
struct LayoutAsset {
  static constexpr std::string_view kind = "layout";

  Name name;
  Json json;
};

/// A .theme.json file.
struct ThemeAsset {
  static constexpr std::string_view kind = "theme";

  Name name;
  Json json;
};

/// A .strings.json file: texts in one language.
struct StringsAsset {
  static constexpr std::string_view kind = "strings";

  Name name;
  Json json;
};

}  // namespace tw
