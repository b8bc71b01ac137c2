#pragma once

#include <functional>
#include <memory>

#include <tickwork/files/memory_file_system.hpp>
#include <tickwork/timeline/session.hpp>

#include "game.hpp"

namespace platformer {

/// The project, loaded once.
[[nodiscard]] const tw::Game& cooked_game();

/// A session of the game, with hands on the first player's controls. Entities can be read while it
/// lasts. A tick that fails or reports anything throws, and so does waiting in vain.
class Play {
public:
  explicit Play(const tw::SessionOptions& options = {});

  [[nodiscard]] tw::Session& session() { return *session_; }
  [[nodiscard]] const tw::World& world() const { return session_->world(); }
  [[nodiscard]] const Game& game() const { return *world().find_part<Game>(); }
  [[nodiscard]] tw::Entity hero() const { return game().seat(0).hero; }

  void run(tw::InputSource& source, int ticks);
  void wait(int ticks);
  void wait_until(const std::function<bool()>& done);
  void hold(tw::Name button, bool held);
  void tap(tw::Name button);
  void lean(tw::Name axis, float value);

  /// These two head for a place on the ground, and end when the hero stands there.
  void walk_to(tw::Vec3 place);
  void leap_to(tw::Vec3 place);

  tw::TickInput input;

private:
  void check(const tw::Result<>& result);
  /// True once it is there.
  bool steer(tw::Vec3 place);

  tw::MemoryFileSystem files_;
  std::unique_ptr<tw::Session> session_;
  tw::ReadScope scope_;
};

}  // namespace platformer
