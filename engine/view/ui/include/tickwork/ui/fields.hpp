#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include <tickwork/ui/controls.hpp>

namespace tw::ui {

/// One line of text, with selection, clipboard, undo and input methods. Up and Down go on to its
/// ancestors. So do Enter with no `on_submit`, and Escape and Ctrl+Z with nothing to take back.
class TextField : public Widget {
public:
  explicit TextField(std::string_view text = {}, std::string_view placeholder = {});
  ~TextField() override;

  TextField& set_placeholder(std::string_view text);
  /// Before the text: "search".
  TextField& set_icon(std::string_view name);
  /// It can still be selected and copied.
  TextField& set_read_only(bool read_only);
  void select_all();
  [[nodiscard]] std::string selected_text() const;
  /// The user has typed something that is not committed yet.
  [[nodiscard]] bool edited() const;

  [[nodiscard]] std::string text() const override;
  void set_text(std::string_view text) override;
  [[nodiscard]] Json json_value() const override { return text(); }
  void set_json_value(const Json& value) override;
  bool handle(const Event& event) override;
  void paint(Painter& painter) override;
  [[nodiscard]] Vec2 measure_content(float available_width) override;

  std::function<void(const std::string&)> on_change;  ///< At each keystroke.
  /// On Enter, or when the focus leaves, if the text has changed. Escape puts the old text back.
  std::function<void(const std::string&)> on_commit;
  /// On every Enter, after any commit.
  std::function<void(const std::string&)> on_submit;

private:
  struct Editor;
  std::unique_ptr<Editor> editor_;
};

/// Drag it sideways, finely with Shift, or click and type a number or a sum such as "64*3+1".
class NumberField : public Widget {
public:
  explicit NumberField(double value = 0, NumberRange range = {});
  ~NumberField() override;

  [[nodiscard]] double value() const;
  /// Leaves alone a drag or typing that is under way.
  void set_value(double value);
  void set_range(NumberRange range);
  /// A letter before the number, in one of the theme's colours: `set_prefix("X", "axis_x")`.
  NumberField& set_prefix(std::string_view text, std::string_view color = "muted");
  /// Shows a dash until it is next set, for a selection whose values differ.
  void set_mixed();

  [[nodiscard]] Json json_value() const override;
  void set_json_value(const Json& value) override;
  bool handle(const Event& event) override;

  std::function<void(double)> on_change;  ///< At each step of a drag, and before each commit.
  std::function<void(double)> on_commit;  ///< Once for a whole drag, key or typed number.

private:
  struct Editor;
  std::unique_ptr<Editor> editor_;
};

}  // namespace tw::ui
