#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/ui/theme.hpp>
#include <tickwork/ui/widget.hpp>

namespace tw {
class Canvas;
class Drawing;
class FileSystem;
class Fonts;
class TextLayout;
}  // namespace tw

namespace tw::ui {

struct UiState;

/// What a UI asks of its surroundings, which must outlive it. Any may be empty.
struct Host {
  Fonts* fonts = nullptr;  ///< Otherwise the UI has its own, like the clipboard.
  Clipboard* clipboard = nullptr;
  std::function<void(Cursor)> set_cursor;
  /// The caret in pixels while text is wanted, for the input method, and nothing when it is not.
  std::function<void(std::optional<Rect>)> set_text_input;
};

struct PopupOptions {
  enum class Side : std::uint8_t { below, right, center, top, bottom_right };

  /// It opens below or right of this, or opposite if there is no room. Other sides are the UI's.
  Rect beside;
  Side side = Side::below;
  bool modal = false;       ///< Dims what is under it, which gets no input.
  bool dismissable = true;  ///< Escape closes it, and so does a click outside unless it is modal.
  bool takes_focus = true;  ///< Until it closes. Otherwise keys go on to where they went.
  std::function<void()> on_close;
};

/// A tree of widgets, with its focus, popups and timers. It has no clock or window of its own:
///
///     for (const DeviceEvent& event : pump.poll()) ui.handle(event);
///     ui.resize(window.size_pixels(), scale);
///     if (ui.update(now_seconds)) { drawing.begin(size); ui.draw(drawing); present(drawing); }
///     // Sleep until an event comes, or until ui.next_wake_seconds().
class Ui {
public:
  explicit Ui(Host host = {}, Theme theme = {});
  ~Ui();
  Ui(const Ui&) = delete;
  Ui& operator=(const Ui&) = delete;

  /// A stack as large as the UI, with no background.
  [[nodiscard]] Widget& root();
  /// Looks in the popups too.
  template <class W = Widget>
  [[nodiscard]] W* find(std::string_view id) {
    return everything().find<W>(id);
  }
  /// The parent of the root and of the popups.
  [[nodiscard]] Widget& everything();

  /// `scale` is the pixels in a unit: 2 on a HiDPI display. `origin` is where the UI's corner is in
  /// the window, for pointer events.
  void resize(IVec2 size_pixels, float scale = 1, Vec2 origin_pixels = {});
  [[nodiscard]] Vec2 size() const;  ///< In units.
  [[nodiscard]] float scale() const;

  /// True if the UI used the event, so that a game should not.
  bool handle(const DeviceEvent& event);
  /// Drops something from outside, such as files, at a point in units.
  bool drop(const DragData& data, Vec2 position);
  /// The pointer is over something that has a background or takes input, or is held by it.
  [[nodiscard]] bool wants_pointer() const;

  /// Runs the timers that are due, then styles and lays out what changed. True if what would be
  /// drawn differs from what was drawn last.
  bool update(double now_seconds);
  /// When `update` next has work without any event. Nothing if never.
  [[nodiscard]] std::optional<double> next_wake_seconds() const;
  [[nodiscard]] double now_seconds() const;
  /// Draws on the overlay, which it sets to this UI's scale. The background is left alone.
  void draw(Drawing& drawing);
  /// Draws on any canvas, in its units.
  void draw(Canvas canvas, int layer = 0);
  void redraw();

  /// Runs `task` in the first `update` after the delay, unless `owner` has been destroyed.
  void after(double delay_seconds, const Widget& owner, std::function<void()> task);

  [[nodiscard]] const Theme& theme() const;
  void set_theme(Theme theme);
  /// Lays the file over the present theme, now and whenever it changes.
  void watch_theme(FileSystem& files, std::string path);
  /// Gives `load` the file's JSON, now and whenever it changes, while `owner` lives. What is wrong
  /// with it goes to `on_problems`. `files` must outlive the UI.
  void watch(FileSystem& files, std::string path, const Widget& owner,
             std::function<Diagnostics(const Json&)> load);
  /// Call it again when the language changes. With none, a key stands for itself.
  void set_translator(std::function<std::string(std::string_view key)> translate);
  [[nodiscard]] std::string translate(std::string_view key) const;

  [[nodiscard]] Widget* focused() const;
  void set_focus(Widget* widget);
  /// To the next widget in the tree's order, or the one before, as Tab does.
  void move_focus(bool backwards = false);
  [[nodiscard]] Widget* hovered() const;
  /// The topmost at a point in units.
  [[nodiscard]] Widget* widget_at(Vec2 position);
  [[nodiscard]] Vec2 pointer() const;
  [[nodiscard]] Modifiers modifiers() const;

  /// Shows `content` over everything, at the size that it wants.
  Widget& open_popup(std::unique_ptr<Widget> content, PopupOptions options = {});
  /// Closes the popup that holds `inside`, and those that were opened from it.
  void close_popup(const Widget& inside);
  /// Their contents, from the lowest.
  [[nodiscard]] std::vector<Widget*> popups() const;

  /// While a button is down. Whoever took the press gets a `release` at once.
  void start_drag(DragData data);
  [[nodiscard]] const DragData* dragged() const;

  [[nodiscard]] Clipboard& clipboard();
  /// A tool adds its fonts before the first `update`: `add_desktop_fonts(ui.fonts())`.
  [[nodiscard]] Fonts& fonts();
  /// With a `wrap_width` of 0, lines break only at '\n'.
  [[nodiscard]] Vec2 measure_text(std::string_view text, const TextLook& look,
                                  float wrap_width = 0);
  [[nodiscard]] TextLayout lay_out(std::string_view text, const TextLook& look,
                                   float wrap_width = 0, float cut_width = 0);

  /// Hears keys that no widget took, before they move the focus: the place for shortcuts. It is
  /// silent while a modal popup is open.
  std::function<bool(const Event&)> on_key;
  std::function<void(std::string_view action, Widget& source)> on_action;
  /// What is wrong with a watched file, or nothing once it has loaded. If empty, they are logged.
  std::function<void(std::string_view path, const Diagnostics&)> on_problems;

  [[nodiscard]] UiState& state() const { return *state_; }  ///< The toolkit's own.

private:
  std::unique_ptr<UiState> state_;
};

}  // namespace tw::ui
