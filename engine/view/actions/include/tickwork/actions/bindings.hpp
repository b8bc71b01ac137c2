#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/actions/control.hpp>
#include <tickwork/content/settings.hpp>

namespace tw {

class Content;

/// Written "[-]control[+|-][@player]": "-key:a", "pad:left_y-", "key:up@2".
struct Binding {
  Control control;
  bool inverted = false;  ///< Pushes an axis towards -1.
  int half = 0;           ///< 1 or -1 takes only that side of a stick's axis, as 0 to 1.
  /// From 0. Unless given, keys and the mouse are the first player's, and each pad its holder's.
  std::optional<int> player;

  bool operator==(const Binding&) const = default;
};

[[nodiscard]] Result<Binding> parse_binding(std::string_view text);
[[nodiscard]] std::string to_string(const Binding& binding);

/// What `event` should become if a player pushed it to replace `slot`, whose player and direction
/// it keeps. Empty if the event is no push of a control that can be bound.
[[nodiscard]] std::optional<Binding> binding_from(const DeviceEvent& event, ActionKind kind,
                                                  const Binding& slot);

struct BoundAction {
  Name name;
  ActionKind kind = ActionKind::button;
  int index = 0;  ///< In a tick's input, or `Bindings::rewind_index`.
  std::vector<Binding> defaults;
  std::vector<Binding> bindings;
};

/// The controls of each action: the project's, unless the user has chosen others.
class Bindings {
public:
  /// Of the action "rewind", which is there if the project binds it, and never reaches a tick.
  static constexpr int rewind_index = -1;

  /// Leaves out each binding that cannot be read, and adds it to `problems`.
  Bindings(const Content& content, Diagnostics& problems);

  /// Takes the user's choices from the text of a file. What is wrong with it comes back as
  /// warnings, and those actions stay as they were.
  [[nodiscard]] Diagnostics read_overrides(std::string_view text, std::string_view file);
  /// Holds only what differs from the project, so that later changes to other defaults arrive.
  [[nodiscard]] std::string write_overrides() const;

  [[nodiscard]] std::span<const BoundAction> actions() const { return actions_; }
  /// Change `bindings` through this to rebind.
  [[nodiscard]] BoundAction& at(std::size_t position) { return actions_.at(position); }
  [[nodiscard]] std::optional<std::size_t> position_of(std::string_view name) const;
  [[nodiscard]] bool uses(Control control) const;
  /// The remedy for an unknown action.
  [[nodiscard]] std::string suggest(std::string_view wrong) const;

private:
  std::vector<BoundAction> actions_;
};

}  // namespace tw
