#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include <tickwork/ui/layout_view.hpp>
#include <tickwork/ui/theme.hpp>
#include <tickwork/ui_binding/expression.hpp>
#include <tickwork/ui_binding/strings.hpp>

namespace tw {
class Canvas;
class Content;
}  // namespace tw

namespace tw::ui {

/// What bound widgets draw on. It must outlive them.
struct BindingSource {
  const Content* content = nullptr;  ///< Null while a file is only being checked.
  Lookup lookup;
  Strings strings;
  std::string language;
  double ticks = 0;  ///< For sprites that play a clip.
  /// Draws a "custom" widget.
  std::function<void(std::string_view painter, Canvas& canvas, Rect area, const Json& value)> paint;
  /// Hears of a problem on each frame that it lasts.
  std::function<void(const Diagnostic&)> report;
};

/// In the order of `PlayerRequest`.
inline constexpr std::array<std::string_view, 5> request_names{
    "quit", "quick_save", "quick_load", "show_controls", "toggle_fullscreen"};

/// What a widget asks for when it is pressed or changed. Any may be empty, or null.
struct Trigger {
  std::string action;
  std::string request;
  std::string language;
  Json command;
  Json value;  ///< The widget's own, or else the one that it is bound to.
  Place place;
};

/// A layout file whose widgets follow a game's values: see docs/game-ui.md.
class BoundLayout : public LayoutView {
public:
  explicit BoundLayout(const BindingSource& source);
  ~BoundLayout() override;

  /// If there are problems, nothing changes.
  [[nodiscard]] Diagnostics load_bound(const Json& file);
  /// Brings the widgets that show up to date, and gives the focus to a menu that has appeared.
  void refresh();
  /// As of the last `refresh`.
  [[nodiscard]] bool shows_menu() const { return shows_menu_; }

  /// For the widget that `Ui::on_action` names.
  [[nodiscard]] static Trigger trigger_of(const Widget& widget);

  struct Bindings;
  [[nodiscard]] Bindings& bindings() const { return *bindings_; }  ///< The module's own.

private:
  std::unique_ptr<Bindings> bindings_;
  bool shows_menu_ = false;
};

/// A game's theme file, laid over `Theme::pixel`. `content` turns frames' names into numbers, and
/// may be null while the file is only being checked.
[[nodiscard]] Theme read_game_theme(const Json& file, const Content* content,
                                    Diagnostics& problems);

/// The name of the theme that a layout file asks for, or null.
[[nodiscard]] const Json* theme_of_layout(const Json& file);

}  // namespace tw::ui
