#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include <tickwork/game_ui/game_ui.hpp>

namespace tw::lua {

/// The .ui.json files that scripts show, each over those before it, and the values that they share.
class Layouts {
public:
  void show(Name layout);
  void hide(Name layout);
  void set(std::string_view name, Json value);
  [[nodiscard]] bool wants_pointer() const;
  [[nodiscard]] std::string translate(std::string_view key) const;

  /// One that cannot be loaded is hidden, and added to `problems`.
  [[nodiscard]] std::vector<UiAction> update(ViewFrame& frame, Diagnostics& problems);
  void draw(Canvas& screen);

private:
  struct Shown {
    Name name;
    std::unique_ptr<GameUi> ui;  ///< Null until the next `update`.
  };

  std::vector<Shown> shown_;
  std::map<std::string, Json> values_;
};

}  // namespace tw::lua
