#pragma once

#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/game_view/game_view.hpp>
#include <tickwork/json/json.hpp>

namespace tw {
namespace ui {
class Ui;
}

/// The player pressed or changed a widget that has an "action".
struct UiAction {
  std::string name;
  Json value;  ///< The widget's own, or else the one that it is bound to.
};

/// Draws the "custom" widgets whose "painter" is `name`.
struct UiPainter {
  std::string_view name;
  std::function<void(Canvas& canvas, Rect area, const Json& value)> paint;
};

/// A game's HUD and menus, from a .ui.json file: see docs/game-ui.md. Keep one in a view. It takes
/// up its files again when the content is reloaded. What is wrong with a binding is logged, once.
class GameUi {
public:
  explicit GameUi(Name layout);
  ~GameUi();
  GameUi(const GameUi&) = delete;
  GameUi& operator=(const GameUi&) = delete;

  /// Offers the layout a value of the view's own: `set("game", tw::to_json(game))`.
  void set(std::string_view name, Json value);

  /// Call it from `GameView::update`. Takes the frame's input, reads the bound values, and passes
  /// on the commands and requests of what was pressed. Faults if the layout cannot be loaded at the
  /// start; after a reload, the last good one stays.
  std::vector<UiAction> update(ViewFrame& frame);
  /// Call it from `GameView::draw`. It draws on layer 0, in the layout's order.
  void draw(Canvas& screen, std::initializer_list<UiPainter> painters = {});

  /// The pointer is over a panel or a control, so a click is not for the world.
  [[nodiscard]] bool wants_pointer() const;

  /// These work after the first `update`. The language starts as the nearest to the player's own.
  [[nodiscard]] const std::string& language() const;
  [[nodiscard]] std::vector<std::string> languages() const;
  void set_language(std::string_view wanted);
  /// For text that the view draws itself. An unknown key stands for itself. `count` chooses the
  /// plural form and fills "{count}"; other placeholders stay as they are.
  [[nodiscard]] std::string translate(std::string_view key, std::optional<int> count = {}) const;

  /// For what a file cannot say: <tickwork/ui/ui.hpp>. A reload replaces the widgets.
  [[nodiscard]] ui::Ui& toolkit();

private:
  class Implementation;
  std::unique_ptr<Implementation> implementation_;
};

/// A view that shows one layout, and does nothing else.
[[nodiscard]] std::unique_ptr<GameView> make_ui_view(Name layout);

}  // namespace tw

/// Write it once, outside any function: `TW_GAME_UI("ui/hud")`.
#define TW_GAME_UI(layout)                                   \
  [[maybe_unused]] static const bool tw_game_ui_registered = \
      ::tw::register_game_view([] { return ::tw::make_ui_view(layout); });
