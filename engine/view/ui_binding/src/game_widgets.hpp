#pragma once

#include <tickwork/content/assets.hpp>
#include <tickwork/ui_binding/bound_layout.hpp>

namespace tw::ui {

/// A frame or a clip of one of the project's sheets, at its own size unless the style gives one.
class SpriteWidget : public Widget {
public:
  /// `look` has "sheet", and may have "frame", "clip" and "tinted".
  SpriteWidget(const BindingSource& source, const Json& look);

  /// A frame's name or number, or an object like `look`. Faults if there is no such thing.
  void set_json_value(const Json& value) override;
  void paint(Painter& painter) override;
  [[nodiscard]] Vec2 measure_content(float available_width) override;

private:
  [[nodiscard]] const SheetAsset* sheet() const;

  const BindingSource& source_;
  Name sheet_;
  Name clip_;
  int frame_ = 0;
  bool tinted_ = false;
};

/// A box that the game draws in.
class CustomWidget : public Widget {
public:
  CustomWidget(const BindingSource& source, std::string_view painter)
      : Widget("custom"), source_(source), painter_(painter) {}

  [[nodiscard]] Json json_value() const override { return value_; }
  void set_json_value(const Json& value) override { value_ = value; }
  void paint(Painter& painter) override;

private:
  const BindingSource& source_;
  std::string painter_;
  Json value_;
};

/// Replaces each "frame" that is a name, beside a "sheet", with its number: 0 with no `content`.
void number_frames(Json& value, const Content* content, Diagnostics& problems);

}  // namespace tw::ui
