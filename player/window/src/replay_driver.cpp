#include <algorithm>
#include <cmath>
#include <optional>

#include "overlay.hpp"
#include "replay_bar.hpp"
#include "time_driver.hpp"

namespace tw::window {
namespace {

constexpr double slowest_speed = 0.125;
constexpr double fastest_speed = 16;
constexpr std::int64_t skip_seconds = 5;
/// A replay that nobody has touched closes this long after its end.
constexpr double linger_seconds = 2;

class ReplayDriver final : public TimeDriver {
public:
  ReplayDriver(const Play& play, Stage& stage, InputMapper& input, Clock clock)
      : play_(play),
        session_(play.session),
        stage_(stage),
        input_(input),
        pacer_(play.content.settings.tick_rate, std::move(clock)),
        checked_tick_(session_.tick()),
        paused_(play.options.seek.has_value() && !play.max_ticks),
        touched_(paused_) {}

  bool handle(const DeviceEvent& event) override {
    const bool used = handle_mouse(event) || handle_key(event);
    touched_ = touched_ || used;
    return used;
  }

  Result<> run(double seconds) override {
    stage_.commands.clear();
    input_.discard_pending();
    rewinding_ = input_.rewind_held();
    touched_ = touched_ || rewinding_;
    seconds_at_end_ = at_end() ? seconds_at_end_ + seconds : 0;
    pacer_.begin_frame(seconds, speed_);
    Result<> result = target_ ? pursue(*target_) : play_on();
    if (standing()) pacer_.settle();
    return result;
  }

  void describe(ViewTime& time) const override {
    time.alpha = pacer_.alpha();
    time.replaying = true;
    time.rewinding = rewinding_;
    time.paused = standing();
  }

  void draw(Canvas& overlay) override {
    if (hidden_) return;
    bar_.draw(overlay, stage_.drawing().overlay_list.placement.x_axis.x,
              {.first_tick = session_.oldest_tick(),
               .tick = session_.tick(),
               .last_tick = session_.last_tick(),
               .checked_tick = checked_tick_,
               .tick_rate = play_.content.settings.tick_rate,
               .speed = speed_,
               .paused = standing(),
               .rewinding = rewinding_,
               .closing = at_end() && !touched_});
  }

  [[nodiscard]] bool finished() const override {
    if (play_.max_ticks) return step_count_ >= *play_.max_ticks || at_end();
    return !touched_ && seconds_at_end_ >= linger_seconds;
  }

private:
  [[nodiscard]] bool at_end() const { return session_.tick() >= session_.last_tick(); }
  [[nodiscard]] bool standing() const {
    return dragging_ || target_ || (!rewinding_ && (paused_ || at_end()));
  }

  void seek_to(std::int64_t tick) {
    target_ = std::clamp(tick, session_.oldest_tick(), session_.last_tick());
  }
  void seek_by(std::int64_t ticks) { seek_to(target_.value_or(session_.tick()) + ticks); }

  bool handle_key(const DeviceEvent& event) {
    const std::string name = pushed_control(event);
    const std::int64_t skip_ticks = skip_seconds * play_.content.settings.tick_rate;
    if (name == "key:space" || name == "pad:start") {
      if (!event.repeat) toggle_pause();
    } else if (name == "key:comma" || name == "key:period") {
      paused_ = true;
      seek_by(name == "key:comma" ? -1 : 1);
    } else if (name == "key:left" || name == "pad:dpad_left") {
      seek_by(-skip_ticks);
    } else if (name == "key:right" || name == "pad:dpad_right") {
      seek_by(skip_ticks);
    } else if (name == "key:up" || name == "pad:dpad_up") {
      speed_ = std::min(speed_ * 2, fastest_speed);
    } else if (name == "key:down" || name == "pad:dpad_down") {
      speed_ = std::max(speed_ / 2, slowest_speed);
    } else if (name == "key:home" || name == "key:end") {
      seek_to(name == "key:home" ? session_.oldest_tick() : session_.last_tick());
    } else if (name == "key:tab") {
      hidden_ = hidden_ == event.repeat;
    } else {
      return false;
    }
    return true;
  }

  void toggle_pause() {
    if (at_end() && touched_) {
      seek_to(session_.oldest_tick());
      paused_ = false;
    } else {
      paused_ = !paused_;
    }
  }

  bool handle_mouse(const DeviceEvent& event) {
    const bool grabs = pushed_control(event) == "mouse:left" && !hidden_ && bar_.contains(pointer_);
    if (event.kind == DeviceEvent::Kind::pointer_moved) {
      pointer_ = event.pointer;
    } else if (event.kind == DeviceEvent::Kind::control &&
               event.control.device == DeviceKind::mouse) {
      dragging_ = grabs;
    }
    if (dragging_) {
      const auto length = static_cast<double>(session_.last_tick() - session_.oldest_tick());
      seek_to(session_.oldest_tick() + std::llround(bar_.fraction_at(pointer_) * length));
    }
    return grabs;
  }

  Result<> step_to(std::int64_t tick) {
    stage_.before_step();
    if (Result<> stepped = session_.seek(tick); !stepped) return stepped;
    stage_.after_step();
    checked_tick_ = std::max(checked_tick_, session_.tick());
    ++step_count_;
    return {};
  }

  Result<> play_on() {
    while (!standing() && !finished() && pacer_.take_tick()) {
      if (Result<> stepped = step_to(session_.tick() + (rewinding_ ? -1 : 1)); !stepped) {
        return stepped;
      }
    }
    return {};
  }

  /// Ticks that have never run must all be run, so a far target is approached over many frames.
  Result<> pursue(std::int64_t target) {
    constexpr std::int64_t slice_ticks = 16;
    Result<> result;
    if (target == session_.tick() + 1) {
      result = step_to(target);
    } else if (target != session_.tick()) {
      do {
        result = session_.seek(std::min(target, checked_tick_ + slice_ticks));
        checked_tick_ = std::max(checked_tick_, session_.tick());
      } while (result && session_.tick() < target && !pacer_.out_of_time());
      if (result) stage_.after_jump();
    }
    if (session_.tick() >= target) target_.reset();
    pacer_.settle();
    return result;
  }

  const Play& play_;
  Session& session_;
  Stage& stage_;
  InputMapper& input_;
  Pacer pacer_;
  ReplayBar bar_;
  std::optional<std::int64_t> target_;
  std::int64_t checked_tick_;
  std::int64_t step_count_ = 0;
  double speed_ = 1;
  double seconds_at_end_ = 0;
  Vec2 pointer_;
  bool paused_;
  bool touched_;
  bool rewinding_ = false;
  bool dragging_ = false;
  bool hidden_ = false;
};

}  // namespace

std::unique_ptr<TimeDriver> make_replay_driver(const Play& play, Stage& stage, InputMapper& input,
                                               Clock clock) {
  return std::make_unique<ReplayDriver>(play, stage, input, std::move(clock));
}

}  // namespace tw::window
