#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include <tickwork/canvas/picture.hpp>
#include <tickwork/text/fonts.hpp>
#include <tickwork/ui/notify.hpp>
#include <tickwork/ui/ui.hpp>

#include "widget_node.hpp"

namespace tw::ui {

/// Covers the UI, and holds one popup, tooltip or dragged label.
class PopupLayer : public Widget {
public:
  PopupLayer(std::unique_ptr<Widget> held, PopupOptions wanted);

  /// Null if it has been removed.
  [[nodiscard]] Widget* content() const {
    return children().empty() ? nullptr : children()[0].get();
  }
  void arrange_content(Rect room) override;

  PopupOptions options;
  WidgetRef focus_before;
  bool needs_focus = false;
};

struct Timer {
  double due_seconds = 0;
  std::weak_ptr<void> owner;
  std::function<void()> task;
};

struct UiState {
  UiState(Ui& owner, Host surroundings, Theme first_theme);

  /// Styles and lays out whatever is stale.
  void settle();
  /// Drops every pointer to a subtree that is leaving.
  void forget(const Widget& leaving);
  void tell_host();

  /// To that widget alone.
  static bool deliver(Widget& widget, const Event& event);
  /// Gives the widget that took it, which may have left the UI since, or null.
  static Widget* bubble(Widget* first, const Event& event);
  [[nodiscard]] Event make_event(Event::Kind kind) const;

  // pointer_input.cpp
  bool move_pointer(Vec2 position);
  bool press_button(MouseCode button, int clicks);
  bool release_button(MouseCode button);
  void end_capture();
  void update_hover();
  void hide_tooltip();
  void show_tooltip();

  // drag_and_drop.cpp
  void consider_dragging();
  void update_drop_target(const DragData& data);
  /// With no data, the drag is cancelled. True if it was dropped on something.
  bool finish_drag(const DragData* data);

  // key_input.cpp
  bool handle_key(const DeviceEvent& device);
  bool handle_pad(const DeviceEvent& device);
  bool handle_text(const DeviceEvent& device);
  bool send_key(const Event& event);
  bool send_pad_key(KeyCode key, bool repeat);
  bool hold_pad_direction(KeyCode key, bool down);

  // focus.cpp
  /// What Tab and the arrows stay within.
  [[nodiscard]] Widget& focus_scope();
  void change_focus(Widget* widget, KeyCode by_key = KeyCode::none);
  bool step_focus(bool backwards);
  bool steer_focus(KeyCode arrow);

  // popups.cpp
  void close_layer(PopupLayer& layer);
  /// True if that was all that the click should do.
  bool dismiss_popups_outside(const Widget* target);
  void tidy_popups();

  Ui& ui;
  Host host;
  Theme theme;
  std::unique_ptr<Fonts> own_fonts;
  Clipboard own_clipboard;
  std::function<std::string(std::string_view)> translator;
  std::map<std::pair<std::uint64_t, int>, Picture> icon_pictures;

  std::unique_ptr<Widget> everything;
  Widget* root = nullptr;
  std::vector<PopupLayer*> layers;
  std::vector<std::unique_ptr<Widget>> removed;
  std::vector<Timer> timers;

  Vec2 size;
  Vec2 origin_pixels;
  float scale = 1;
  double now_seconds = 0;
  bool needs_drawing = true;
  bool settling = false;

  Vec2 pointer;
  bool pointer_inside = false;
  Modifiers modifiers;
  Widget* hovered = nullptr;
  Widget* captor = nullptr;
  MouseCode captured_button = MouseCode::left;
  Cursor told_cursor = Cursor::arrow;

  WidgetRef tooltip_layer;
  std::optional<double> tooltip_due_seconds;

  WidgetRef drag_source;
  Vec2 press_position;
  std::shared_ptr<const DragData> drag;
  WidgetRef drag_layer;
  WidgetRef drop_target;

  Widget* focused = nullptr;
  WidgetRef wanting_focus;
  WidgetRef to_reveal;
  bool navigating = false;  ///< The keyboard or a pad was used more lately than the mouse.
  Rect caret;
  std::optional<Rect> told_caret;

  std::array<KeyCode, 2> stick_keys{};
  KeyCode held_pad_key = KeyCode::none;
  double pad_repeat_seconds = 0;
};

/// Whether the pointer stops at it, rather than reaching what lies under it.
[[nodiscard]] bool is_solid(const Widget& widget);

}  // namespace tw::ui
