#pragma once

#include <functional>
#include <memory>

#include <tickwork/files/memory_file_system.hpp>
#include <tickwork/timeline/session.hpp>

#include "match.hpp"

namespace arena {

/// The project, loaded once.
[[nodiscard]] const tw::Game& arena_game();
[[nodiscard]] inline const tw::Content& content() { return *arena_game().content; }

/// A session of the game. Entities can be read while it lasts, and a tick that fails or reports
/// anything throws.
class Play {
public:
  explicit Play(const tw::SessionOptions& options);

  [[nodiscard]] tw::Session& session() { return *session_; }
  [[nodiscard]] const tw::World& world() const { return session_->world(); }
  [[nodiscard]] const Match& match() const;
  [[nodiscard]] tw::Entity hero(int seat = 0) const { return match().seat(seat).hero; }

  void run(tw::InputSource& source, int ticks);
  /// Throws if `done` does not come to hold within ten minutes of play.
  void run_until(tw::InputSource& source, const std::function<bool()>& done);
  /// These play one player, and leave the others' hands off.
  void hold(const tw::PlayerInput& input, int ticks, int seat = 0);
  void tap(tw::Name action, int seat = 0);
  void wait(int ticks) { hold({}, ticks); }
  void wait_until(const std::function<bool()>& done);

private:
  void check(const tw::Result<>& result);

  tw::MemoryFileSystem files_;
  std::unique_ptr<tw::Session> session_;
  tw::ReadScope scope_;
};

}  // namespace arena
