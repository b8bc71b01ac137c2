#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <tickwork/ui/event.hpp>
#include <tickwork/ui/style.hpp>

namespace tw::ui {

class Painter;
class Ui;
struct WidgetNode;

/// What a theme's selector can ask about, as in "button:hover".
enum class Mark : std::uint8_t {
  hover,
  pressed,
  focus,
  focus_visible,  ///< The focus came by keyboard or pad.
  focus_within,
  disabled,
  checked,
  selected,
  invalid,
  drop_target,
};

/// A node of the retained tree: a box that owns its children and lays them out by its style.
/// Setters give the widget back, and do nothing when the value is the same. No setter runs an `on_`
/// callback: those report what the user did. A callback may remove any widget, even its own.
class Widget {
public:
  /// `type` is what a theme's selectors call it.
  explicit Widget(std::string_view type = "box");
  virtual ~Widget();
  Widget(const Widget&) = delete;
  Widget& operator=(const Widget&) = delete;

  /// `auto& save = row.add<ui::Button>("Save");`
  template <class W = Widget, class... Arguments>
  W& add(Arguments&&... arguments) {
    return static_cast<W&>(adopt(std::make_unique<W>(std::forward<Arguments>(arguments)...)));
  }
  Widget& adopt(std::unique_ptr<Widget> child, std::size_t index = SIZE_MAX);
  /// Takes it from its parent, to be adopted by another.
  [[nodiscard]] std::unique_ptr<Widget> detach();
  /// Takes it from its parent. It is destroyed by the next `Ui::update`, or now if it is in no UI.
  void remove();
  /// Removes every child.
  void clear();

  [[nodiscard]] Widget* parent() const;
  [[nodiscard]] std::span<const std::unique_ptr<Widget>> children() const;
  /// Null until it is in a UI's tree.
  [[nodiscard]] Ui* ui() const;
  /// Expires when the widget is destroyed: for a callback that may outlive it.
  [[nodiscard]] std::weak_ptr<void> lifetime() const;
  /// True for itself too.
  [[nodiscard]] bool contains(const Widget* other) const;
  /// The first in this subtree with that ID, if it is a `W`; otherwise null.
  template <class W = Widget>
  [[nodiscard]] W* find(std::string_view id) {
    return dynamic_cast<W*>(find_widget(id));
  }
  /// Faults where `find` gives null.
  template <class W = Widget>
  [[nodiscard]] W& get(std::string_view id) {
    W* found = find<W>(id);
    if (found == nullptr) fail_to_find(id);
    return *found;
  }
  /// Itself, then its descendants. `visitor` must not change the tree's shape.
  void visit(const std::function<void(Widget&)>& visitor);

  Widget& set_id(std::string_view id);
  /// One name, or several between spaces.
  Widget& add_class(std::string_view names);
  Widget& set_class(std::string_view name, bool present);
  Widget& set_mark(Mark mark, bool present);
  Widget& set_visible(bool visible);
  /// A disabled widget and its descendants get no input.
  Widget& set_enabled(bool enabled);
  Widget& set_focusable(bool focusable);
  /// Cuts what it and its children draw to its area.
  Widget& set_clips(bool clips);
  Widget& set_tooltip(std::string_view text);
  /// Shows the translation of `key`, through `set_text`, now and whenever the language changes.
  Widget& set_text_key(std::string_view key);

  [[nodiscard]] std::string_view type() const;
  [[nodiscard]] const std::string& id() const;
  [[nodiscard]] bool has_class(std::string_view name) const;
  [[nodiscard]] bool has_mark(Mark mark) const;
  [[nodiscard]] bool visible() const;
  /// It is in a UI, and neither it nor an ancestor is hidden.
  [[nodiscard]] bool shown() const;
  /// Neither it nor an ancestor is disabled.
  [[nodiscard]] bool enabled() const;
  [[nodiscard]] bool focusable() const;
  [[nodiscard]] const std::string& tooltip() const;

  // These win over the theme.
  Widget& set_direction(Direction direction);
  Widget& set_grow(float share = 1);
  Widget& set_width(float width);
  Widget& set_height(float height);
  Widget& set_gap(float gap);
  Widget& set_padding(Edges padding);
  Widget& set_padding(float all) { return set_padding({all, all, all, all}); }
  Widget& set_align(Alignment align);
  Widget& set_justify(Alignment justify);
  Widget& set_anchor(Anchor anchor);
  Widget& set_cursor(Cursor cursor);
  /// Any property as a theme writes it: `set_style("color", "warning")`. A bad one faults.
  Widget& set_style(std::string_view property, const Json& value);

  /// These three are as of the last `Ui::update`. Areas are from the UI's top left corner.
  [[nodiscard]] const Style& style() const;
  [[nodiscard]] Rect area() const;
  [[nodiscard]] Rect content_area() const;  ///< Inside the padding.

  /// Takes the keyboard, and scrolls into view. It may be asked before the widget is in a UI.
  void focus();
  /// Asks for a frame. Nothing is drawn until something does.
  void redraw();
  /// Says that what `measure_content` or `arrange_content` depend on has changed.
  void relayout();

  /// What it says, for widgets that say something. Never translated or read as markup.
  [[nodiscard]] virtual std::string text() const;
  virtual void set_text(std::string_view text);
  /// What it shows or edits, for bindings. A value of the wrong kind is ignored.
  [[nodiscard]] virtual Json json_value() const;
  virtual void set_json_value(const Json& value);

  /// Hears each event before `handle`. True takes it.
  std::function<bool(const Event&)> on_event;
  /// Draws after `paint`, and before the children.
  std::function<void(Painter&)> on_paint;
  /// Asked once the pointer has been pressed here and pulled away.
  std::function<std::optional<DragData>()> on_drag;
  /// While it says yes, the widget has `Mark::drop_target`, and letting go calls `on_drop`.
  std::function<bool(const DragData&)> accepts_drop;
  std::function<void(const DragData&, Vec2 position)> on_drop;
  /// A right click, or the menu key.
  std::function<void(Vec2 position)> on_context_menu;

  std::string action;   ///< Given to `Ui::on_action` when the user presses or changes the widget.
  std::string binding;  ///< A layout file's "bind", for whoever feeds `set_json_value`.

  // For new kinds of widget.

  /// The size that it wants, padding included, given at most that width.
  [[nodiscard]] Vec2 measure(float available_width = Style::unbounded);
  /// For a parent's `arrange_content`.
  void place(Rect area);
  /// Tells `Ui::on_action`, if there is an action.
  void report_action();
  /// True takes the event.
  virtual bool handle(const Event& event);
  /// Draws over the background and border, and under the children.
  virtual void paint(Painter& painter);
  virtual void paint_over(Painter& painter);
  /// Without padding. Like `arrange_content`, it lays out the children unless overridden.
  [[nodiscard]] virtual Vec2 measure_content(float available_width);
  virtual void arrange_content(Rect content);
  /// Called on each ancestor of a widget that should be seen.
  virtual void reveal(Rect area);

  [[nodiscard]] WidgetNode& node() const { return *node_; }  ///< The toolkit's own.

private:
  [[nodiscard]] Widget* find_widget(std::string_view id);
  [[noreturn]] static void fail_to_find(std::string_view id);

  std::unique_ptr<WidgetNode> node_;
};

/// Children side by side, centred on one line, with a small gap.
struct Row : Widget {
  Row() : Widget("row") {}
};
/// Children one under another, at full width, with no gap.
struct Column : Widget {
  Column() : Widget("column") {}
};
/// Children over each other, each at its anchor.
struct Stack : Widget {
  Stack() : Widget("stack") {}
};
/// Takes up the room that is left.
struct Spacer : Widget {
  Spacer() : Widget("spacer") {}
};
/// A thin line across a row or a column.
struct Separator : Widget {
  Separator() : Widget("separator") {}
};

}  // namespace tw::ui
