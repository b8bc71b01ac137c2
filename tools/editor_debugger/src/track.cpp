#include "track.hpp"

#include <algorithm>
#include <cmath>

#include <tickwork/core/text.hpp>

namespace tw::editor {
namespace {

constexpr float track_margin = 16;
constexpr float groove_top = 25;
constexpr float groove_height = 8;
constexpr float closest_labels = 64;

/// 1, 2, 5, 10, 20 and so on: the least that leaves room for the numbers.
std::int64_t ruler_step(double ticks_per_unit) {
  for (std::int64_t power = 1;; power *= 10) {
    for (const std::int64_t step : {power, 2 * power, 5 * power}) {
      if (static_cast<double>(step) >= ticks_per_unit * closest_labels) return step;
    }
  }
}

double span_of(const TimeStatus& status) {
  return static_cast<double>(std::max<std::int64_t>(status.last_tick - status.first_tick, 1));
}

}  // namespace

Track::Track(Debugger& debugger) : debugger_(debugger) {
  set_id("time.track").set_height(44).set_focusable(true);
}

Rect Track::groove() const {
  const Rect all = area();
  return {all.x + track_margin, all.y + groove_top, std::max(all.width - (2 * track_margin), 1.0F),
          groove_height};
}

float Track::x_of(std::int64_t tick) const {
  const TimeStatus& status = debugger_.status();
  const double fraction = static_cast<double>(tick - status.first_tick) / span_of(status);
  return groove().x + (groove().width * static_cast<float>(std::clamp(fraction, 0.0, 1.0)));
}

std::int64_t Track::tick_at(float x) const {
  const TimeStatus& status = debugger_.status();
  return status.first_tick + std::llround((x - groove().x) / groove().width * span_of(status));
}

bool Track::handle(const ui::Event& event) {
  using Kind = ui::Event::Kind;
  if (event.is_press()) {
    is_dragged_ = true;
    focus();
  }
  if (event.is_press() || (event.kind == Kind::move && is_dragged_)) {
    debugger_.seek(tick_at(event.position.x));
    return true;
  }
  if (event.kind == Kind::release) return std::exchange(is_dragged_, false);
  if (event.kind == Kind::wheel && event.motion.y != 0) {
    debugger_.seek(debugger_.shown_tick() + (event.motion.y > 0 ? -1 : 1));
    return true;
  }
  return event.kind == Kind::key && handle_key(event);
}

bool Track::handle_key(const ui::Event& event) {
  using ui::KeyCode;
  const TimeStatus& status = debugger_.status();
  const std::int64_t stride = event.modifiers.shift ? status.tick_rate : 1;
  if (event.key == KeyCode::left || event.key == KeyCode::right) {
    debugger_.seek(debugger_.shown_tick() + (event.key == KeyCode::left ? -stride : stride));
  } else if (event.key == KeyCode::home || event.key == KeyCode::end) {
    debugger_.seek(event.key == KeyCode::home ? status.first_tick : status.last_tick);
  } else if (event.key == KeyCode::space) {
    if (!event.repeat) debugger_.toggle_pause();
  } else {
    return false;
  }
  return true;
}

void Track::paint(ui::Painter& painter) {
  const TimeStatus& status = debugger_.status();
  const Rect bar = groove();
  const auto fill_to = [&](std::int64_t tick, Color color) {
    painter.fill({bar.x, bar.y, x_of(tick) - bar.x, bar.height}, color, bar.height / 2);
  };
  painter.fill(bar, painter.color("field"), bar.height / 2);
  if (!status.has_world) return;
  const Color accent = painter.color(status.is_live ? "success" : "accent");
  fill_to(status.run_tick, accent.with_alpha(0.22F));
  fill_to(status.tick, accent.with_alpha(0.75F));
  const std::vector<Flag> all_flags = flags();
  paint_ruler(painter, all_flags);
  for (const Flag& flag : all_flags) paint_flag(painter, flag);
  const Vec2 head{x_of(debugger_.shown_tick()), bar.y + (bar.height / 2)};
  if (has_mark(ui::Mark::focus) || has_mark(ui::Mark::hover))
    painter.circle(head, 11, accent.with_alpha(0.25F));
  painter.circle(head, 7, accent);
  painter.circle(head, 3, painter.color("panel"));
}

void Track::paint_ruler(ui::Painter& painter, std::span<const Flag> flags) const {
  const TimeStatus& status = debugger_.status();
  const std::int64_t step = ruler_step(span_of(status) / groove().width);
  ui::TextLook look = style().text;
  look.color = painter.color("faint");
  look.size = 11;
  look.align = ui::Alignment::center;
  for (std::int64_t tick = (status.first_tick + step - 1) / step * step; tick <= status.last_tick;
       tick += step) {
    const float x = std::round(x_of(tick));
    painter.fill({x, groove().y - 6, 1, 4}, look.color);
    const auto is_near = [&](const Flag& flag) {
      return std::abs(x_of(flag.tick) - x) < closest_labels / 2;
    };
    if (std::ranges::any_of(flags, is_near)) continue;
    painter.text(concat({tick}), {x - (closest_labels / 2), area().y + 3, closest_labels, 14},
                 look);
  }
}

std::vector<Track::Flag> Track::flags() const {
  const TimeStatus& status = debugger_.status();
  std::vector<Flag> all;
  all.reserve(status.freezes.size());
  for (const std::int64_t tick : status.freezes) all.push_back({tick, "snowflake", "text"});
  if (const Json* tick = debugger_.comparison().find("tick"))
    all.push_back({tick->as_int64(), "diff", "warning"});
  if (status.fault_tick) all.push_back({*status.fault_tick, "error", "error"});
  return all;
}

void Track::paint_flag(ui::Painter& painter, const Flag& flag) const {
  const float x = std::round(x_of(flag.tick));
  painter.fill({x - 1, groove().y - 6, 2, groove_height + 10}, painter.color(flag.color));
  painter.icon(flag.icon, {x - 7, area().y + 3, 14, 14}, painter.color(flag.color));
}

}  // namespace tw::editor
