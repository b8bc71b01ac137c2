#include <tickwork/ui/controls.hpp>

#include "number_text.hpp"
#include "ui_state.hpp"

namespace tw::ui {
namespace {

/// Where the middle of the knob can go.
Rect slider_track(const Widget& slider) {
  const Rect room = slider.content_area();
  const float knob = min(room.height, room.width);
  return {room.x + (knob / 2), room.center().y - (knob / 6), room.width - knob, knob / 3};
}

}  // namespace

Slider::Slider(double value, NumberRange range)
    : Widget("slider"), range_(range), value_(within_range(value, range)) {
  set_focusable(true);
}

void Slider::set_value(double value) {
  value = within_range(value, range_);
  if (std::exchange(value_, value) != value) redraw();
}

void Slider::set_range(NumberRange range) {
  if (range.min != range_.min || range.max != range_.max) redraw();
  range_ = range;
  set_value(value_);
}

void Slider::set_json_value(const Json& value) {
  if (value.is_number()) set_value(value.as_double());
}

void Slider::slide_to(double value) {
  const double before = value_;
  set_value(round_to_step(value, range_.step));
  if (value_ == before) return;
  report_action();
  notify(on_change, value_);
}

bool Slider::handle(const Event& event) {
  const double span = range_.max - range_.min;
  if (event.is_press() || (event.kind == Event::Kind::move && has_mark(Mark::pressed))) {
    if (event.is_press()) value_at_press_ = value_;
    const Rect track = slider_track(*this);
    const double part = clamp((event.position.x - track.x) / max(track.width, 1.0F), 0.0F, 1.0F);
    slide_to(range_.min + (span * round_to_step(part, span > 1000 ? 0 : 0.001)));
    return true;
  }
  if (event.kind == Event::Kind::key && !has_mark(Mark::pressed)) {
    const double step = max(range_.step > 0 ? range_.step : span / 20, range_.whole ? 1.0 : 0.0);
    value_at_press_ = value_;
    if (event.is_key(KeyCode::left) || event.is_key(KeyCode::right)) {
      slide_to(round_to_step(value_ + (event.key == KeyCode::left ? -step : step), step));
    } else if (event.is_key(KeyCode::home) || event.is_key(KeyCode::end)) {
      slide_to(event.key == KeyCode::home ? range_.min : range_.max);
    } else {
      return false;
    }
  } else if (event.kind != Event::Kind::release || event.button != MouseCode::left) {
    return false;
  }
  if (value_ != value_at_press_) notify(on_commit, value_);
  return true;
}

void Slider::paint(Painter& painter) {
  const Rect track = slider_track(*this);
  const double span = range_.max - range_.min;
  const float filled =
      span > 0 ? track.width * static_cast<float>((value_ - range_.min) / span) : 0;
  painter.fill(track, painter.color("track"), track.height / 2);
  painter.fill({track.x, track.y, filled, track.height}, style().accent, track.height / 2);
  painter.circle({track.x + filled, track.center().y}, track.height * 1.5F, style().text.color);
}

ProgressBar::ProgressBar(double fraction) : Widget("progress"), value_(fraction) {}

void ProgressBar::set_value(double value) {
  if (std::exchange(value_, value) != value) redraw();
}

void ProgressBar::set_max(double max) {
  if (std::exchange(max_, max) != max) redraw();
}

void ProgressBar::set_json_value(const Json& value) {
  if (value.is_number()) set_value(value.as_double());
}

void ProgressBar::paint(Painter& painter) {
  Rect filled = content_area();
  filled.width *=
      max_ > 0 ? static_cast<float>(within_range(value_ / max_, {.min = 0, .max = 1})) : 0;
  painter.fill(filled, style().accent, style().radius);
}

}  // namespace tw::ui
