#pragma once

#include <memory>
#include <span>
#include <string_view>

#include <tickwork/json/json.hpp>
#include <tickwork/math/color.hpp>

namespace tw::ui {

struct ThemeData;

/// Named colours, icons, and rules that give widgets their styles. Cheap to copy.
class Theme {
public:
  /// The built-in dark theme.
  Theme();
  /// For games: the pixel font, and controls to match it. It has the same colours' names and icons.
  [[nodiscard]] static Theme pixel();

  /// A copy with a theme file laid over it. A colour that the file redefines changes in the older
  /// rules too. If anything is added to `problems`, the copy is unchanged.
  [[nodiscard]] Theme with(const Json& file, Diagnostics& problems) const;

  /// The dark theme has: window, panel, raised, field, popup, border, hover, selection, accent,
  /// on_accent, text, muted, faint, success, warning, error, axis_x, axis_y, axis_z.
  /// Faults for an unknown name.
  [[nodiscard]] Color color(std::string_view name) const;
  [[nodiscard]] bool has_icon(std::string_view name) const;
  [[nodiscard]] std::span<const std::string_view> icon_names() const;

  [[nodiscard]] const ThemeData& data() const { return *data_; }

private:
  explicit Theme(std::shared_ptr<const ThemeData> data) : data_(std::move(data)) {}

  std::shared_ptr<const ThemeData> data_;
};

}  // namespace tw::ui
