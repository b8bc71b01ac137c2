#include "panels.hpp"

#include <algorithm>

#include <tickwork/state/json_form.hpp>

#include "card.hpp"
#include "looks.hpp"
#include "minimap.hpp"
#include "theme.hpp"

namespace skirmish {
namespace {

using tw::Json;

Json describe_piece(Kind kind) {
  return Json::object({{"kind", tw::to_json(kind)}, {"number", static_cast<int>(kind)}});
}

/// One entry for each kind.
Json list_selection(const Hud& hud) {
  Json pieces = Json::array();
  const bool alone = hud.selection.size() == 1;
  for (const Recipe& recipe : roster) {
    const auto count = std::ranges::count(hud.selection, recipe.kind, &Picked::kind);
    if (count == 0) continue;
    Json& piece = pieces.push_back(describe_piece(recipe.kind));
    piece.set("count", count);
    piece.set("alone", alone);
    piece.set("finished", !alone || hud.selection.front().finished);
  }
  return pieces;
}

Json list_jobs(const Hud& hud, double ticks) {
  Json jobs = Json::array();
  for (const Job& job : hud.jobs) {
    if (hud.selection.size() != 1 || job.building != hud.selection.front().entity) continue;
    const double ticks_left = static_cast<double>(job.done_tick) - hud.clock(ticks);
    jobs.push_back(describe_piece(job.kind))
        .set("done", 1 - (ticks_left / recipe_of(job.kind).ticks()));
  }
  return jobs;
}

Json describe_button(const CardButton& button, const Hud& hud, const tw::LocalInput& input) {
  const bool makes = button.verb == CardButton::Verb::make;
  const Recipe recipe = makes ? recipe_of(button.kind) : Recipe{};
  Json shown = makes ? describe_piece(button.kind) : Json::object({{"kind", {}}});
  shown.set("name", makes ? tw::to_json(button.kind) : tw::to_json(button.verb));
  shown.set("slot", button.slot);
  shown.set("key", input.prompt(button.action()));
  shown.set("held", input.held(button.action()));
  shown.set("gold", recipe.gold);
  shown.set("too_dear", recipe.gold > hud.gold);
  shown.set("eats", recipe.eats);
  shown.set("houses", recipe.houses);
  return shown;
}

Json list_card(const Hud& hud, const tw::LocalInput& input) {
  Json slots = Json::array();
  for (int slot = 0; slot < CardButton::slot_count; ++slot) slots.push_back({});
  for (const CardButton& button : card_for(hud)) {
    slots.at(static_cast<std::size_t>(button.slot)) = describe_button(button, hud, input);
  }
  return slots;
}

}  // namespace

Json Panels::latest_news(const tw::ViewFrame& frame, const Hud& hud) {
  const auto say = [](std::string_view text, const char* tone, Kind piece = {}) {
    return Json::object({{"text", text}, {"tone", tone}, {"piece", tw::to_json(piece)}});
  };
  const auto is_fresh = [&](const News& news) {
    return news.tick != 0 &&
           frame.time.ticks < static_cast<double>(news.tick + (5 * ticks_per_second));
  };
  if (!hud.refusal.empty()) {
    refusal_ = hud.refusal;
    refusal_ends_seconds_ = frame.time.real_seconds + 2;
  }
  if (frame.time.real_seconds < refusal_ends_seconds_) {
    const std::string key = tw::concat({"refused.", refusal_});
    return say(ui_.translate(key) != key ? key : "refused", "note");
  }
  if (is_fresh(hud.alarm) && !frame.camera.visible_area().contains(hud.alarm.where)) {
    return say("news.attacked", "bad", hud.alarm.kind);
  }
  if (is_fresh(hud.worked_out)) return say("news.worked_out", "note");
  return is_fresh(hud.completed) ? say("news.completed", "good", hud.completed.kind) : Json();
}

void Panels::update(tw::ViewFrame& frame, const Hud& hud) {
  Json colours = Json::array();
  for (int side = 0; side < hud.side_count; ++side) colours.push_back(tw::to_json(colour_of(side)));
  ui_.set("colours", std::move(colours));
  ui_.set("supply_limit", tw::min(hud.housing, max_supply));
  ui_.set("seconds",
          (hud.clock(frame.time.ticks) - static_cast<double>(hud.start_tick)) / ticks_per_second);
  ui_.set("selection", list_selection(hud));
  ui_.set("jobs", list_jobs(hud, frame.time.ticks));
  ui_.set("card", list_card(hud, frame.input));
  ui_.set("news", latest_news(frame, hud));

  clicked_slot_.reset();
  for (const tw::UiAction& action : ui_.update(frame)) {
    if (action.name == "card") clicked_slot_ = static_cast<int>(action.value.at("slot").as_int64());
  }
}

void Panels::draw(const tw::ViewFrame& frame, const Hud& hud, const Scenery& scenery,
                  tw::Canvas& screen) {
  const auto minimap = [&](tw::Canvas& canvas, tw::Rect area, const Json& /*value*/) {
    minimap_ = area;
    draw_minimap(frame, hud, scenery, canvas, area);
  };
  const auto portrait = [&](tw::Canvas& canvas, tw::Rect area, const Json& piece) {
    const Json* too_dear = piece.find("too_dear");
    const bool dim = too_dear != nullptr && too_dear->as_bool();
    draw_piece(canvas, static_cast<Kind>(piece.at("number").as_int64()), hud.side, "portrait",
               area.center(), {.tint = dim ? tw::Color::rgb(0x77707f) : tw::Color{}});
  };
  const auto shade = [](tw::Canvas& canvas, tw::Rect area, const Json& /*value*/) {
    canvas.gradient(area, ink::dark.with_alpha(0), {.color = ink::dark.with_alpha(0.8F)});
  };
  ui_.draw(screen, {{"minimap", minimap}, {"portrait", portrait}, {"shade", shade}});
}

}  // namespace skirmish
