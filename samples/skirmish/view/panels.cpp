#include "panels.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "card.hpp"
#include "looks.hpp"

namespace skirmish {
namespace {

constexpr tw::Vec2 inside = layout::selection_panel.min() + tw::Vec2{9, 8};

tw::Rect draw_portrait(tw::Canvas& screen, const Hud& hud, Kind kind, float left) {
  const tw::Rect area{inside.x + left, inside.y + 1, 32, 32};
  draw_frame(screen, "button", area);
  draw_piece(screen, kind, hud.side, "portrait", area.center());
  return area;
}

void draw_advice(const tw::ViewFrame& frame, tw::Canvas& screen) {
  const tw::LocalInput& input = frame.input;
  const std::string time_keys =
      frame.time.networked ? "F3: network statistics"
                           : tw::concat({"Hold ", input.prompt("rewind"),
                                         " to take back a mistake.   F5: save   F9: load"});
  screen.text("Drag to select. Right-click to move, attack or dig gold.", inside + tw::Vec2{2, 1},
              lettering());
  screen.text({input.prompt("select_keep"), ": keep   ", input.prompt("select_idle_worker"),
               ": idle worker   ", input.prompt("select_army"), ": army   ",
               input.prompt("go_to_alarm"), ": last alarm\n", time_keys},
              inside + tw::Vec2{2, 14}, lettering(ink::dim));
}

void draw_jobs(const tw::ViewFrame& frame, const Hud& hud, tw::Canvas& screen) {
  constexpr float first_left = 258;
  float left = first_left;
  for (const Job& job : hud.jobs) {
    if (job.building != hud.selection.front().entity) continue;
    const tw::Rect area = draw_portrait(screen, hud, job.kind, left);
    if (left == first_left) {
      const double ticks_left = static_cast<double>(job.done_tick) - hud.clock(frame.time.ticks);
      draw_bar(screen, {area.x + 3, area.y + 27, 26, 2},
               static_cast<float>(1 - (ticks_left / recipe_of(job.kind).ticks())), ink::good);
    }
    left += 34;
  }
}

void draw_group(const Hud& hud, tw::Canvas& screen) {
  float left = 0;
  for (const Recipe& recipe : roster) {
    const auto count = std::ranges::count(hud.selection, recipe.kind, &Picked::kind);
    if (count == 0) continue;
    const tw::Rect area = draw_portrait(screen, hud, recipe.kind, left);
    screen.text(recipe.title, area.min() + tw::Vec2{38, 4}, lettering(ink::gold));
    screen.text({"x ", count}, area.min() + tw::Vec2{38, 17}, lettering());
    left += 104;
  }
}

void draw_purse(const Hud& hud, tw::Canvas& screen) {
  const int supply_limit = tw::min(hud.housing, max_supply);
  draw_frame(screen, "panel", {-4, -4, 142, 24});
  draw_icon(screen, "gold", {11, 8});
  screen.text({hud.gold}, {20, 4}, lettering(ink::gold));
  draw_icon(screen, "supply", {68, 8});
  screen.text({hud.supply_used, "/", supply_limit}, {77, 4},
              lettering(hud.supply_used >= supply_limit ? ink::bad : ink::text));
}

std::string_view explanation_of(tw::Name refusal) {
  struct Explanation {
    tw::Name reason;
    std::string_view text;
  };
  constexpr std::array<Explanation, 8> explanations{{
      {"too_poor", "Not enough gold"},
      {"no_supply", "No room for more units: build a house"},
      {"queue_full", "The queue is full"},
      {"blocked", "Something is in the way"},
      {"near_mine", "Too close to a mine"},
      {"near_enemy", "Too close to the enemy"},
      {"no_job", "Nothing is being trained"},
      {"off_the_map", "That is off the map"},
  }};
  for (const auto& [reason, explanation] : explanations) {
    if (reason == refusal) return explanation;
  }
  return "That cannot be done";
}

}  // namespace

void draw_top_bar(const tw::ViewFrame& frame, const Hud& hud, tw::Canvas& screen) {
  if (hud.mode != Mode::horde) draw_purse(hud, screen);

  const double ticks = hud.clock(frame.time.ticks) - static_cast<double>(hud.start_tick);
  const int seconds = tw::max(static_cast<int>(ticks) / ticks_per_second, 0);
  draw_frame(screen, "panel", {256, -4, 128, 24});
  screen.text({seconds / 60, ":", seconds % 60 / 10, seconds % 10}, {320, 4},
              lettering(ink::text, tw::Align::center));
  for (int side = 0; side < hud.side_count; ++side) {
    const float distance = hud.side_count == 2 ? 41 : (side < 2 ? 28 : 48);
    screen.text({hud.unit_counts[side]}, {320 + (side % 2 == 0 ? -distance : distance), 4},
                lettering(colour_of(side), tw::Align::center));
  }

  draw_button(screen, layout::menu_button, "Menu",
              layout::menu_button.contains(frame.input.pointer()));
}

void draw_selection_panel(const tw::ViewFrame& frame, const Hud& hud, tw::Canvas& screen) {
  draw_frame(screen, "panel", layout::selection_panel);
  if (hud.selection.empty()) return draw_advice(frame, screen);
  if (hud.selection.size() > 1) return draw_group(hud, screen);

  const Picked& picked = hud.selection.front();
  draw_portrait(screen, hud, picked.kind, 0);
  screen.text({recipe_of(picked.kind).title, picked.finished ? "" : " (being built)"},
              inside + tw::Vec2{38, 1}, lettering(ink::gold));
  tw::TextStyle wrapped = lettering(ink::dim);
  wrapped.wrap_width = 210;
  screen.text(description_of(picked.kind), inside + tw::Vec2{38, 13}, wrapped);
  draw_jobs(frame, hud, screen);
}

void Herald::update(const tw::ViewFrame& frame, const Hud& hud) {
  if (hud.refusal.empty()) return;
  refusal_ = hud.refusal;
  refusal_ends_seconds_ = frame.time.real_seconds + 2;
}

void Herald::draw(const tw::ViewFrame& frame, const Hud& hud, tw::Canvas& screen) const {
  const auto say = [&](tw::TextPieces words, tw::Color color) {
    screen.text(words, {314, 296},
                {.color = color, .align = tw::Align::center, .outline = ink::dark});
  };
  const auto is_fresh = [&](const News& news) {
    return news.tick != 0 &&
           frame.time.ticks < static_cast<double>(news.tick + (5 * ticks_per_second));
  };
  if (frame.time.real_seconds < refusal_ends_seconds_) {
    say({explanation_of(refusal_)}, ink::gold);
  } else if (is_fresh(hud.alarm) && !frame.camera.visible_area().contains(hud.alarm.where)) {
    say({recipe_of(hud.alarm.kind).title, " under attack! (", frame.input.prompt("go_to_alarm"),
         ")"},
        ink::bad);
  } else if (is_fresh(hud.worked_out)) {
    say({"A mine has run out: build a keep near another"}, ink::gold);
  } else if (is_fresh(hud.completed)) {
    say({recipe_of(hud.completed.kind).title, " finished"}, ink::good);
  }
}

}  // namespace skirmish
