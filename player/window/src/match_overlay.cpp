#include "match_overlay.hpp"

#include <algorithm>
#include <cmath>

namespace tw::window {
namespace {

constexpr double noticeable_stall_seconds = 0.4;

std::string with_tenths(double value) {
  const auto tenths = std::llround(std::abs(value) * 10);
  return concat({value < 0 && tenths != 0 ? "-" : "", tenths / 10, ".", tenths % 10});
}

}  // namespace

void MatchOverlay::follow(const MatchStatus& status, std::int64_t tick, double seconds) {
  const bool was_playing = status_.phase == MatchPhase::playing && status_.players > 0;
  if (was_playing && status.players != status_.players) {
    news_.show(status.players > status_.players ? "A player has joined" : "A player has left");
  }
  status_ = status;
  tick_ = tick;
  frame_seconds_ = static_cast<float>(seconds);
  counted_seconds_ += seconds;
  if (counted_seconds_ < 1) return;
  const auto gain = [&](auto MatchStatus::* total) {
    return static_cast<double>(status.*total - second_ago_.*total);
  };
  const double rollbacks = gain(&MatchStatus::rollbacks);
  rates_ = {.sent_kb = gain(&MatchStatus::sent_bytes) / 1000 / counted_seconds_,
            .received_kb = gain(&MatchStatus::received_bytes) / 1000 / counted_seconds_,
            .rollbacks = rollbacks / counted_seconds_,
            .rollback_ticks = gain(&MatchStatus::repeated_ticks) / std::max(rollbacks, 1.0),
            .waiting_percent = 100 * gain(&MatchStatus::waiting_frames) /
                               std::max(gain(&MatchStatus::frames), 1.0)};
  second_ago_ = status;
  counted_seconds_ = 0;
}

std::string MatchOverlay::trouble() const {
  if (status_.phase == MatchPhase::reconnecting) return "The connection was lost. Reconnecting...";
  if (status_.phase == MatchPhase::catching_up) {
    return concat({"Catching up: tick ", tick_, " of ", status_.newest_tick});
  }
  const bool stalled = status_.stalled_seconds > noticeable_stall_seconds;
  return stalled && status_.phase == MatchPhase::playing ? "Waiting for the other players..." : "";
}

void MatchOverlay::draw(Canvas& overlay) {
  if (shows_statistics_) draw_statistics(overlay);
  news_.draw(overlay, frame_seconds_);
  const std::string text = trouble();
  if (text.empty()) return;
  const Rect all = overlay.visible_area();
  const Rect area = overlay.text(text, {tw::floor(all.width / 2), tw::floor(all.height / 3)},
                                 {.align = Align::center, .layer = 3});
  overlay.rect(area.grown(8), {.color = panel_color, .layer = 2});
}

void MatchOverlay::draw_statistics(Canvas& overlay) const {
  const MatchStatus& now = status_;
  const std::pair<std::string_view, std::string> rows[] = {
      {now.mode == NetMode::rollback ? "Rollback" : "Lock-step",
       now.seat ? concat({"player ", *now.seat + 1, " of ", now.players}) : "watching"},
      {"Round trip", concat({std::lround(now.rtt_ms), " ms"})},
      {"Jitter", concat({std::lround(now.jitter_ms), " ms"})},
      {"Loss", concat({std::lround(now.loss_percent), "%"})},
      {"Delay (F6, F7)", concat({now.input_delay_ticks, " ticks"})},
      {"Guessed", concat({tick_ - now.confirmed_tick, " ticks"})},
      {"Rollbacks",
       concat({std::lround(rates_.rollbacks), "/s of ", with_tenths(rates_.rollback_ticks)})},
      {"Waiting", with_tenths(rates_.waiting_percent) + "%"},
      {"Lead", with_tenths(now.lead_ticks) + " ticks"},
      {"Sent", with_tenths(rates_.sent_kb) + " KB/s"},
      {"Received", with_tenths(rates_.received_kb) + " KB/s"},
      {"Direct links", concat({now.direct_links})}};
  constexpr float line_height = 10;
  constexpr float margin = 5;
  const float width = overlay.measure("Delay (F6, F7)  player 8 of 8").x + (2 * margin);
  const Rect panel{overlay.visible_area().width - width - margin, 40, width,
                   (line_height * static_cast<float>(std::size(rows))) + (2 * margin)};
  overlay.rect(panel, {.color = panel_color});
  float y = panel.y + margin;
  for (const auto& [label, value] : rows) {
    const bool heading = y == panel.y + margin;
    overlay.text(label, {panel.x + margin, y}, {.color = heading ? accent_color : faint_color});
    overlay.text(value, {panel.max().x - margin, y}, {.align = Align::right});
    y += line_height;
  }
}

}  // namespace tw::window
