#pragma once

#include <functional>

#include <tickwork/ui/controls.hpp>

namespace tw::ui {

/// A swatch that opens a picker, with hue, saturation, brightness, alpha and "#rrggbbaa".
class ColorField : public Button {
public:
  explicit ColorField(Color value = {});

  [[nodiscard]] Color value() const { return value_; }
  void set_value(Color value);

  /// "#rrggbb", or "#rrggbbaa" unless it is opaque.
  [[nodiscard]] Json json_value() const override { return text(); }
  void set_json_value(const Json& value) override;

  std::function<void(Color)> on_change;  ///< At each step of a drag.
  std::function<void(Color)> on_commit;  ///< Once, when the picker closes with another colour.

private:
  void activate() override;

  Color value_;
};

}  // namespace tw::ui
