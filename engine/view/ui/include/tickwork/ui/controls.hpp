#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/ui/painter.hpp>
#include <tickwork/ui/widget.hpp>

namespace tw::ui {

/// Classes: title, heading, muted, small, mono, bold, success, warning, error, badge.
class Label : public Widget {
public:
  explicit Label(std::string_view text = {}, std::string_view classes = {});

  /// Otherwise a line that is too long ends in an ellipsis.
  Label& set_wraps(bool wraps);

  /// With the value in place of "{}", or of all the text if it has no "{}".
  [[nodiscard]] std::string text() const override;
  void set_text(std::string_view text) override;
  [[nodiscard]] Json json_value() const override { return value_; }
  void set_json_value(const Json& value) override;
  void paint(Painter& painter) override;
  [[nodiscard]] Vec2 measure_content(float available_width) override;

private:
  std::string text_;
  Json value_;
  bool wraps_ = false;
};

/// One of the theme's icons, in the text's colour. It takes a label's colour classes.
class Icon : public Widget {
public:
  explicit Icon(std::string_view name = {}, std::string_view classes = {});

  void set_icon(std::string_view name);
  [[nodiscard]] const std::string& icon() const { return name_; }

  void paint(Painter& painter) override;

private:
  std::string name_;
};

/// A picture, or a frame of one of the project's sheets, as large as fits without distortion.
class Image : public Widget {
public:
  explicit Image(Picture picture = {});

  void set_picture(Picture picture);
  /// Give the widget a width and a height too.
  void set_sheet(Name sheet, int frame = 0);
  [[nodiscard]] const Picture& picture() const { return picture_; }

  /// A number chooses the frame, and text the sheet.
  void set_json_value(const Json& value) override;
  void paint(Painter& painter) override;
  [[nodiscard]] Vec2 measure_content(float available_width) override;

private:
  Picture picture_;
  Name sheet_;
  int frame_ = 0;
};

/// Classes: primary, danger, flat. `set_mark(Mark::checked, true)` shows it as switched on.
class Button : public Widget {
public:
  explicit Button(std::string_view text = {}, std::function<void()> clicked = {});

  Button& set_icon(std::string_view name);
  /// As if the user had. Nothing happens while it is disabled.
  void click();

  [[nodiscard]] std::string text() const override;
  void set_text(std::string_view text) override;
  bool handle(const Event& event) override;

  std::function<void()> on_click;

protected:
  Button(std::string_view type, std::string_view text, std::function<void()> clicked);
  virtual void activate() {}

private:
  Icon* icon_;
  Label* label_;
};

/// A flat, square button for a toolbar. A click leaves the focus where it is.
class IconButton : public Button {
public:
  IconButton(std::string_view icon, std::string_view tooltip, std::function<void()> clicked = {});
};

class Checkbox : public Button {
public:
  explicit Checkbox(std::string_view text = {}, bool checked = false);

  [[nodiscard]] bool checked() const { return has_mark(Mark::checked); }
  void set_checked(bool checked);

  [[nodiscard]] Json json_value() const override { return checked(); }
  void set_json_value(const Json& value) override;

  std::function<void(bool)> on_change;

private:
  void activate() override;
};

class Dropdown : public Button {
public:
  explicit Dropdown(std::vector<std::string> options = {}, int selected = 0);

  void set_options(std::vector<std::string> options, int selected = 0);
  [[nodiscard]] const std::vector<std::string>& options() const { return options_; }
  /// -1 for none.
  [[nodiscard]] int selected() const { return selected_; }
  void set_selected(int index);

  /// The option's text. Setting takes its index too.
  [[nodiscard]] Json json_value() const override;
  void set_json_value(const Json& value) override;

  std::function<void(int index)> on_change;

private:
  void activate() override;

  std::vector<std::string> options_;
  int selected_ = -1;
};

struct NumberRange {
  double min = -1e300;
  double max = 1e300;
  /// A slider's values are multiples of it. A number field moves by it for each arrow key, and for
  /// every few units that it is dragged. 0 chooses one.
  double step = 0;
  bool whole = false;
};

class Slider : public Widget {
public:
  explicit Slider(double value = 0, NumberRange range = {.min = 0, .max = 1});

  [[nodiscard]] double value() const { return value_; }
  void set_value(double value);
  void set_range(NumberRange range);

  [[nodiscard]] Json json_value() const override { return value_; }
  void set_json_value(const Json& value) override;
  bool handle(const Event& event) override;
  void paint(Painter& painter) override;

  std::function<void(double)> on_change;  ///< At each step of a drag.
  std::function<void(double)> on_commit;  ///< Once, when the drag ends.

private:
  void slide_to(double value);

  NumberRange range_;
  double value_ = 0;
  double value_at_press_ = 0;
};

class ProgressBar : public Widget {
public:
  explicit ProgressBar(double fraction = 0);

  [[nodiscard]] double value() const { return value_; }
  void set_value(double value);
  /// The value at which it is full: 1 at first.
  void set_max(double max);

  [[nodiscard]] Json json_value() const override { return value_; }
  void set_json_value(const Json& value) override;
  void paint(Painter& painter) override;

private:
  double value_ = 0;
  double max_ = 1;
};

/// A heading that folds its body away.
class Section : public Widget {
public:
  explicit Section(std::string_view title = {}, bool open = true);

  [[nodiscard]] Widget& body() { return *body_; }
  /// A row. What is added to it stands at its right end.
  [[nodiscard]] Widget& header() { return *header_; }
  [[nodiscard]] bool is_open() const { return body_->visible(); }
  void set_open(bool open);

  void set_text(std::string_view text) override { header_->set_text(text); }

  std::function<void(bool open)> on_toggle;

private:
  Button* header_;
  Widget* body_;
};

}  // namespace tw::ui
