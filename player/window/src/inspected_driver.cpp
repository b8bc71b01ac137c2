#include "time_driver.hpp"

#if TICKWORK_DEVELOPMENT

#include <tickwork/files/path.hpp>
#include <tickwork/inspection/inspector.hpp>

#include "overlay.hpp"

namespace tw::window {
namespace {

class InspectedDriver final : public TimeDriver {
public:
  InspectedDriver(const Play& play, Stage& stage, InputMapper& input, const Clock& clock)
      : session_(play.session),
        inspector_(*play.inspector),
        stage_(stage),
        input_(input),
        pacer_(play.content.settings.tick_rate, clock),
        live_(session_.is_replay() ? nullptr : make_live_driver(play, stage, input, clock)) {}

  bool handle(const DeviceEvent& event) override {
    const std::string control = pushed_control(event);
    // The editor's keys, as it is this window that has the keyboard while the game is played.
    const bool is_free = !control.empty() && (!is_live_ || !input_.bindings().uses(event.control));
    if ((control == "key:f8" && is_free) || (control == "key:space" && session_.is_replay())) {
      if (!event.repeat) inspector_.toggle_pause();
    } else if ((control == "key:f9" || control == "key:f10") && !is_live_) {
      inspector_.nudge(control == "key:f9" ? -1 : 1);
    } else {
      return false;
    }
    return true;
  }

  Result<> run(double seconds) override {
    if (inspector_.take_jump()) stage_.after_jump();
    is_live_ = inspector_.motion() == Motion::live;
    if (!is_live_) {
      follow_recording(seconds);
    } else if (const Result<> ran = live_->run(seconds); !ran) {
      inspector_.stop_at(ran.error());
      is_live_ = false;
    }
    if (inspector_.take_jump()) stage_.after_jump();
    if (inspector_.motion() == Motion::paused) pacer_.settle();
    return {};
  }

  void describe(ViewTime& time) const override {
    if (is_live_) return live_->describe(time);
    time.alpha = pacer_.alpha();
    time.replaying = session_.is_replay();
    time.paused = inspector_.motion() == Motion::paused;
  }

  void draw(Canvas& overlay) override {
    if (is_live_) return;
    constexpr int layer = 10;
    const Rect all = overlay.visible_area();
    const std::string_view file = session_.is_replay() ? file_name(session_.recording().path) : "";
    const Rect area =
        overlay.text({file, file.empty() ? "" : ": ",
                      inspector_.motion() == Motion::paused ? "Paused at tick " : "Replaying tick ",
                      session_.tick(), " of ", session_.last_tick()},
                     {tw::floor(all.width / 2), all.height - 16},
                     {.color = accent_color, .align = Align::center, .layer = layer + 1});
    overlay.rect(area.grown(4), {.color = panel_color, .layer = layer});
  }

  [[nodiscard]] bool finished() const override { return false; }

private:
  void follow_recording(double seconds) {
    input_.discard_pending();
    stage_.commands.clear();
    pacer_.begin_frame(seconds, 1);
    while (inspector_.motion() == Motion::recorded && pacer_.take_tick()) {
      stage_.before_step();
      inspector_.step();
      stage_.after_step();
    }
  }

  const Session& session_;
  Inspector& inspector_;
  Stage& stage_;
  InputMapper& input_;
  Pacer pacer_;
  std::unique_ptr<TimeDriver> live_;
  bool is_live_ = false;
};

}  // namespace

// NOLINTBEGIN(performance-unnecessary-value-param): every driver is made alike.
std::unique_ptr<TimeDriver> make_inspected_driver(const Play& play, Stage& stage,
                                                  InputMapper& input, Clock clock) {
  return std::make_unique<InspectedDriver>(play, stage, input, clock);
}
// NOLINTEND(performance-unnecessary-value-param)

}  // namespace tw::window

#endif
