#include "layouts.hpp"

#include <algorithm>

#include <tickwork/lua/function.hpp>
#include <tickwork/lua_game/lua_game.hpp>

#include "surroundings.hpp"

namespace tw::lua {

void Layouts::show(Name layout) {
  if (std::ranges::count(shown_, layout, &Shown::name) == 0) shown_.push_back({layout, nullptr});
}

void Layouts::hide(Name layout) {
  std::erase_if(shown_, [&](const Shown& each) { return each.name == layout; });
}

void Layouts::set(std::string_view name, Json value) {
  values_[std::string(name)] = std::move(value);
}

bool Layouts::wants_pointer() const {
  return std::ranges::any_of(shown_,
                             [](const Shown& each) { return each.ui && each.ui->wants_pointer(); });
}

std::string Layouts::translate(std::string_view key) const {
  return !shown_.empty() && shown_.front().ui ? shown_.front().ui->translate(key)
                                              : std::string(key);
}

std::vector<UiAction> Layouts::update(ViewFrame& frame, Diagnostics& problems) {
  std::vector<UiAction> actions;
  for (Shown& each : shown_) {
    try {
      if (!each.ui) each.ui = std::make_unique<GameUi>(each.name);
      for (const auto& [name, value] : values_) each.ui->set(name, value);
      for (UiAction& action : each.ui->update(frame)) actions.push_back(std::move(action));
    } catch (const Fault& fault) {
      problems.push_back(fault.diagnostic());
      each.ui.reset();
    }
  }
  std::erase_if(shown_, [](const Shown& each) { return !each.ui; });
  return actions;
}

void Layouts::draw(Canvas& screen) {
  for (const Shown& each : shown_) {
    if (each.ui) each.ui->draw(screen);
  }
}

namespace {

const Function layout_functions[] = {
    {"ui.show(layout)", "Shows a .ui.json from now on, over any others.",
     [](Name layout) { these_layouts().show(layout); }, Side::view},
    {"ui.hide(layout)", "Takes it away, with all that its widgets held.",
     [](Name layout) { these_layouts().hide(layout); }, Side::view},
    {"ui.set(name, value)", "Offers the layouts a value of the view's own.",
     [](std::string_view name, const AnyValue& value) { these_layouts().set(name, value.json); },
     Side::view},
    {"ui.wants_pointer()", "Whether a click is on a layout, and so not for the world.",
     [] { return these_layouts().wants_pointer(); }, Side::view},
    {"ui.translate(key)", "A text in the language of the first layout that shows.",
     [](std::string_view key) { return String(std::string_view(these_layouts().translate(key))); },
     Side::view},
};

}  // namespace
}  // namespace tw::lua
