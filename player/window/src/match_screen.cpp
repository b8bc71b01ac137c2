#include "match_screen.hpp"

#include <chrono>
#include <thread>

#include <tickwork/canvas/drawing.hpp>
#include <tickwork/net/match.hpp>
#include <tickwork/platform/event_pump.hpp>

#include "overlay.hpp"

namespace tw::window {
namespace {

struct Placard {
  std::string heading;
  std::string text;
  std::string hint;
  bool is_error = false;
};

/// A match asks nothing of its player before it has a session.
class Nobody final : public MatchPlayer {
public:
  SeatInput take_input(const World& /*world*/, int /*seat*/) override { return {}; }
};

void draw_placard(Canvas& overlay, std::string_view game, const Placard& placard) {
  const Rect all = overlay.visible_area();
  const float middle = tw::floor(all.width / 2);
  const float wrap_width = all.width - 48;
  overlay.rect(all, {.color = panel_color.with_alpha(1)});
  overlay.text(game, {middle, tw::floor(all.height / 5)},
               {.color = faint_color, .align = Align::center});
  const Rect heading =
      overlay.text(placard.heading, {middle, tw::floor(all.height / 5) + 20},
                   {.size = 16,
                    .color = placard.is_error ? Color::rgb(0xff9a8c) : accent_color,
                    .align = Align::center,
                    .wrap_width = wrap_width});
  overlay.text(placard.text, {middle, heading.max().y + 16},
               {.align = Align::center, .wrap_width = wrap_width});
  overlay.text(placard.hint, {middle, all.height - 24},
               {.color = faint_color, .align = Align::center});
}

/// Shows what `next` gives until it gives nothing. False if the user closed it first. `next` is
/// told whether Enter was pressed.
bool show_placards(const MatchPlay& play, Window& window, Renderer& renderer,
                   const std::function<std::optional<Placard>(bool)>& next) {
  EventPump pump;
  Drawing drawing(play.content);
  window.show_cursor(true);
  while (play.keep_going()) {
    bool entered = false;
    for (const DeviceEvent& event : pump.poll()) {
      const std::string control = event.repeat ? "" : pushed_control(event);
      if (event.kind == DeviceEvent::Kind::quit || control == "key:escape" ||
          control == "pad:back") {
        return false;
      }
      entered = entered || control == "key:enter" || control == "pad:start";
    }
    const std::optional<Placard> placard = next(entered);
    if (!placard) return true;
    if (!window.minimised()) {
      drawing.begin(window.size_pixels());
      Canvas overlay = drawing.overlay();
      draw_placard(overlay, play.content.settings.name, *placard);
      if (auto shown = renderer.present(drawing); !shown) throw Fault(std::move(shown.error()));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(25));
  }
  return false;
}

Placard lobby_placard(const MatchPlay& play) {
  const MatchStatus& status = play.match.status();
  if (status.phase == MatchPhase::connecting) {
    return {"Connecting", "to " + play.address, "Escape: give up"};
  }
  const bool hosting = play.options.host.has_value();
  return {"Waiting for players",
          concat({status.players, " of ", status.wanted_players, " are here\n\n",
                  status.seat ? concat({"You are player ", *status.seat + 1}) : "You are watching",
                  hosting ? "\nHosting on " : "\nJoined ", play.address}),
          hosting ? "Enter: begin now     Escape: give up" : "Escape: leave"};
}

}  // namespace

bool show_lobby(const MatchPlay& play, Window& window, Renderer& renderer) {
  Match& match = play.match;
  Nobody nobody;
  const auto lobby_is_over = [&] {
    return match.session() != nullptr || match.status().phase == MatchPhase::ended;
  };
  const bool stayed = show_placards(play, window, renderer, [&](bool entered) {
    if (entered) match.begin_now();
    if (!lobby_is_over()) match.update(nobody);
    return lobby_is_over() ? std::nullopt : std::optional(lobby_placard(play));
  });
  return stayed && match.session() != nullptr;
}

void show_ending(const MatchPlay& play, Window& window, Renderer& renderer) {
  const bool unattended = play.input != nullptr || play.options.ticks;
  if (unattended || play.match.status().phase != MatchPhase::ended) return;
  Placard placard{"The match is over", "The host has ended it.", "Enter or Escape: close"};
  if (const Result<>& outcome = play.match.outcome(); !outcome) {
    const Diagnostic& problem = outcome.error();
    placard.heading = play.match.session() != nullptr ? "The match has stopped" : "Could not join";
    placard.text = concat({problem.message, "\n\n", problem.remedy, "\n\n[", problem.code, "]"});
    placard.is_error = true;
  } else if (!play.match.status().seat && play.options.host) {
    placard.text = "All the players have left.";
  }
  show_placards(play, window, renderer, [&](bool entered) {
    // The last words to the other peers may still be on their way.
    Nobody nobody;
    play.match.update(nobody);
    return entered ? std::nullopt : std::optional(placard);
  });
}

}  // namespace tw::window
