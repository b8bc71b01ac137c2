#include "inspected_play.hpp"

#if TICKWORK_DEVELOPMENT

#include <algorithm>
#include <chrono>

#include <tickwork/inspection/inspector.hpp>

namespace tw {
namespace {

constexpr int paused_glance_ms = 100;
/// A paused window is drawn this seldom, unless a request comes first.
constexpr int paused_frame_ms = 50;

/// In real time, since someone is watching through the debugger.
void play_without_window(const Play& play, Inspector& inspector) {
  using Steady = std::chrono::steady_clock;
  const auto tick_time =
      std::chrono::nanoseconds(std::chrono::seconds(1)) / play.content.settings.tick_rate;
  Steady::time_point due = Steady::now();
  while (play.keep_going()) {
    if (play.reload) play.reload();
    const bool moves = inspector.motion() != Motion::paused;
    if (moves && Steady::now() >= due) {
      inspector.step();
      due = std::max<Steady::time_point>(due + tick_time, Steady::now());
    }
    const auto wait = std::chrono::ceil<std::chrono::milliseconds>(due - Steady::now());
    const int wait_ms = static_cast<int>(std::max<std::int64_t>(wait.count(), 0));
    if (!inspector.serve(moves ? wait_ms : paused_glance_ms)) return;
  }
}

}  // namespace

Result<> play_inspected(const Host& host, const Game& game, Play play, InputSource& input,
                        bool windowed) {
  Session& session = play.session;
  Inspector inspector(*host.channel,
                      {.game = game,
                       .files = host.files,
                       .session = &session,
                       .input = &input,
                       .has_window = windowed},
                      windowed && !session.is_replay() ? Motion::live : Motion::paused);
  play.inspector = &inspector;
  play.max_ticks.reset();
  if (play.reload && !session.is_replay()) {
    // A reload forgets the past, so it waits while that is being studied.
    play.reload = [&inspector, reload = play.reload] {
      return inspector.motion() == Motion::live ? reload() : std::nullopt;
    };
  }
  Result<> outcome;
  if (windowed) {
    play.keep_going = [&inspector, keep_going = play.keep_going] {
      const bool rests = inspector.motion() == Motion::paused;
      return inspector.serve(rests ? paused_frame_ms : 0) && keep_going();
    };
    outcome = host.frontend->run_window(play);
  } else {
    play_without_window(play, inspector);
  }
  inspector.conclude();
  return outcome;
}

}  // namespace tw

#endif
