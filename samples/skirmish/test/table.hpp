#pragma once

#include <functional>
#include <string_view>

#include <tickwork/model/command_input.hpp>
#include <tickwork/timeline/session.hpp>

#include "computer.hpp"

namespace skirmish {

inline constexpr int blue = 0;
inline constexpr int red = 1;

/// The project, loaded once.
[[nodiscard]] const tw::Game& game();

/// A world in which a scene is being played. Entities can be read while it lasts, and a tick that
/// fails or reports anything throws.
class Table {
public:
  explicit Table(std::string_view scene = "scenes/valley", tw::Stepper* stepper = nullptr);

  [[nodiscard]] tw::World& world() { return world_; }
  [[nodiscard]] const Match& model() const { return **tw::find_model<Match>(world_); }
  [[nodiscard]] const Side& side(int index = blue) const { return model().side(index); }

  /// Sends a command in the next tick's input, and runs that tick. Gives the reason for a refusal,
  /// or empty text.
  template <class Command>
  std::string_view order(const Command& command, int player = blue) {
    tw::TickInput input;
    tw::add_command(input, player, command);
    return step_and_listen(input);
  }
  void step(const tw::TickInput& input = {});
  void wait(int seconds);
  /// False if the time ran out.
  [[nodiscard]] bool wait_until(int seconds, const std::function<bool()>& done);

  // These cheat, to set a test up.

  void stage(const std::function<void()>& change);
  tw::Entity place(Kind kind, int side, tw::IVec2 tile);
  void grant(int gold);
  void dismiss_computer();

private:
  std::string_view step_and_listen(const tw::TickInput& input);

  tw::World world_;
  tw::ReadScope scope_;
  tw::Stepper* stepper_;
};

[[nodiscard]] inline int health_of(tw::Entity piece) { return piece.read(keys::health); }

}  // namespace skirmish
