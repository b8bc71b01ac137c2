#include "peer.hpp"

#include <algorithm>

#include <tickwork/files/path.hpp>

namespace tw::net {
namespace {

constexpr std::int64_t packet_period_us = second_us / 60;
constexpr std::int64_t longest_frame_us = 250 * millisecond_us;
/// These three keep a frame short, whatever there is to catch up on.
constexpr std::int64_t tick_budget_us = 40 * millisecond_us;
constexpr int most_ticks_per_frame = 600;
constexpr int most_events_per_frame = 4096;

constexpr int usual_rollback_delay_ticks = 2;
/// A spectator stays this far behind the newest input, so that jitter does not show.
constexpr double spectator_lag_seconds = 0.1;
/// One who is further behind than this runs as fast as it can.
constexpr double far_behind_seconds = 0.5;
constexpr std::size_t max_waiting_commands = 1024;
constexpr std::size_t max_waiting_reports = 1000;

}  // namespace

Diagnostic misbehaviour(std::string_view what) {
  return {.code = "net.misbehaved", .message = concat({"the link was dropped for ", what})};
}

Peer::Peer(MatchMeans given_means, MatchOptions given_options)
    : means(std::move(given_means)),
      options(std::move(given_options)),
      now_us(means.clock()),
      next_packets_us_(now_us) {
  report.mode = options.network.mode;
}

void Peer::update(MatchPlayer& player) {
  const std::int64_t before_us = std::exchange(now_us, means.clock());
  const std::int64_t elapsed_us = std::min(now_us - before_us, longest_frame_us);
  const bool had_begun = begun();
  for (int count = 0; count < most_events_per_frame; ++count) {
    std::optional<LinkEvent> event = means.transport.poll();
    if (!event) break;
    report.received_bytes += event->bytes.size();
    if (!ended()) {
      handle(*event);
    } else if (event->kind == LinkEvent::Kind::connected) {
      means.transport.refuse(event->link, {.code = "net.over", .message = "the match is over"});
    }
  }
  if (had_begun && !ended() && !predictor->session().broken()) play(player, elapsed_us);
  if (!ended()) tend(elapsed_us);
  if (had_begun && predictor->take_jump() && !predictor->session().broken()) player.after_jump();

  // The leeway lets frames of about the same period each send, however they jitter.
  if (begun() && !ended() && now_us >= next_packets_us_ - (packet_period_us / 2)) {
    next_packets_us_ =
        std::max(next_packets_us_, now_us - (packet_period_us / 2)) + packet_period_us;
    send_packets();
  }
  means.transport.flush();
  if (!begun()) return;
  report.confirmed_tick = predictor->confirmed_tick();
  report.newest_tick = complete_tick();
  report.players =
      static_cast<int>(std::ranges::count(predictor->controls(), true, &PlayerInput::present));
  report.alpha = ended() ? 1 : clock_.alpha();
  report.lead_ticks = clock_.lead_ticks();
}

std::int64_t Peer::complete_tick() const { return std::min(inputs->complete_tick(), end_tick); }

void Peer::play(MatchPlayer& player, std::int64_t elapsed_us) {
  if (predictor->take_jump()) player.after_jump();
  const std::int64_t confirmed_before = predictor->confirmed_tick();
  Result<bool> ran = predictor->correct(*inputs, complete_tick(), player).map([] { return true; });
  adapt_delay(elapsed_us);
  set_pace(static_cast<double>(elapsed_us) * tick_rate() / second_us);

  const std::int64_t deadline_us = means.clock() + tick_budget_us;
  const std::int64_t tick_before = predictor->tick();
  for (int count = 0; ran && *ran && clock_.due(); ++count) {
    if (predictor->tick() >= end_tick || count == most_ticks_per_frame ||
        (count > 0 && means.clock() > deadline_us)) {
      clock_.wait();
      break;
    }
    give_input(player);
    ran = run_tick(player);
    ran.value_or(false) ? clock_.take_tick() : clock_.wait();
  }
  if (!ran) {
    fail(ran.error());
    on_fault();
    return;
  }
  const bool moves = *ran || predictor->tick() > tick_before;
  report.stalled_seconds =
      moves ? 0 : report.stalled_seconds + (static_cast<double>(elapsed_us) / second_us);
  under_way_ = under_way_ || predictor->confirmed_tick() > confirmed_before;
  if (under_way_ && report.phase == MatchPhase::playing) {
    ++report.frames;
    if (!*ran) ++report.waiting_frames;
  }
}

void Peer::set_pace(double elapsed_ticks) {
  const auto tick = static_cast<double>(predictor->tick());
  const std::optional<double> pace =
      inputs->own() != nullptr && end_tick > complete_tick()
          ? common_tick()
          : static_cast<double>(complete_tick()) - (spectator_lag_seconds * tick_rate());
  if (!pace) return;
  const double goal = *pace;
  if (goal - tick > std::max(far_behind_seconds * tick_rate(), 8.0)) {
    clock_.hurry(goal - tick);
  } else {
    clock_.begin_frame(elapsed_ticks, tick - goal);
  }
}

void Peer::set_input_delay(int ticks) {
  options.network.input_delay_ticks = std::min(ticks, max_input_delay_ticks);
}

void Peer::adapt_delay(std::int64_t elapsed_us) {
  int& delay = report.input_delay_ticks;
  if (options.network.input_delay_ticks >= 0) {
    delay = options.network.input_delay_ticks;
  } else if (report.mode == NetMode::rollback) {
    delay = usual_rollback_delay_ticks;
  } else if (advised_delay_ticks >= delay) {
    delay = advised_delay_ticks;
    delay_to_spare_us_ = 0;
  } else {
    // It falls slowly, as players notice a delay that changes more than one that is long.
    delay_to_spare_us_ += elapsed_us * (delay - advised_delay_ticks);
    if (delay_to_spare_us_ < 2 * second_us) return;
    delay_to_spare_us_ = 0;
    --delay;
  }
}

void Peer::give_input(MatchPlayer& player) {
  InputStream* own = inputs->own();
  if (own == nullptr) return;
  while (own->last_tick() < std::min(predictor->tick() + 1 + report.input_delay_ticks, end_tick)) {
    SeatInput input = player.take_input(predictor->session().world(), *report.seat);
    for (std::vector<std::byte>& command : std::exchange(input.commands, {})) {
      if (CommandAllowance::cost_of(command) <= CommandAllowance::most_bytes &&
          waiting_commands_.size() < max_waiting_commands) {
        waiting_commands_.push_back(std::move(command));
        continue;
      }
      tell(Severity::warning, "net.command_dropped",
           concat({"a command of ", command.size(), " bytes was dropped: a player may send ",
                   CommandAllowance::bytes_per_tick, " bytes of them a tick, and save up ",
                   CommandAllowance::most_bytes}));
    }
    own_allowance.begin_tick();
    while (!waiting_commands_.empty() && own_allowance.spend(waiting_commands_.front())) {
      input.commands.push_back(std::move(waiting_commands_.front()));
      waiting_commands_.pop_front();
    }
    own->push(std::move(input));
  }
  on_own_input();
}

Result<bool> Peer::run_tick(MatchPlayer& player) {
  const std::int64_t next = predictor->tick() + 1;
  const std::int64_t guessed = predictor->tick() - predictor->confirmed_tick();
  const bool certain = guessed == 0 && next <= complete_tick();
  const bool may_guess = report.mode == NetMode::rollback && inputs->own() != nullptr &&
                         guessed < options.network.rollback_ticks;
  if (!certain && !may_guess) return false;
  player.before_tick();
  Result<bool> ran = certain ? predictor->confirm(inputs->input_of(next)).map([] { return true; })
                             : predictor->guess(inputs->input_of(next));
  if (!ran) return ran;
  predictor->take_jump() ? player.after_jump() : player.after_tick();
  return ran;
}

Result<> Peer::open_session(std::string role) {
  role_ = std::move(role);
  SessionOptions chosen = options.session;
  chosen.rewind_ticks = 0;
  if (chosen.record_path.empty() && options.record_by_default) {
    chosen.record_path = join_path(options.folder, concat({"match-", role_, ".twreplay"}));
    chosen.recording_is_optional = true;
  }
  Result<std::unique_ptr<Session>> opened = Session::play(means.game, means.files, chosen);
  if (!opened) return failure(opened.error());
  predictor.emplace(means, std::move(*opened), report,
                    [this](std::int64_t tick, std::uint32_t hash) { on_confirmed(tick, hash); });
  return {};
}

void Peer::send(LinkId link, Message message) {
  for (const std::string& bytes : write_message(std::move(message))) {
    report.sent_bytes += bytes.size();
    means.transport.send(link, LinkDelivery::reliable, bytes);
  }
}

void Peer::send(LinkId link, const Packet& packet) {
  const std::string bytes = write_packet(packet);
  report.sent_bytes += bytes.size();
  means.transport.send(link, LinkDelivery::unreliable, bytes);
}

void Peer::tell(Severity severity, std::string code, std::string message) {
  if (reports_.size() >= max_waiting_reports) return;
  reports_.push_back(
      {.severity = severity, .code = std::move(code), .message = std::move(message)});
}

void Peer::show_link(const LinkMeter& meter) {
  report.rtt_ms = meter.rtt_seconds() * 1000;
  report.jitter_ms = meter.jitter_seconds() * 1000;
  report.loss_percent = meter.loss() * 100;
}

Diagnostic Peer::explain(const DesyncCase& desync) {
  Verdict verdict =
      close_case(desync, *predictor, means.files, join_path(options.folder, "desync-" + role_));
  desync_ = std::move(verdict.report);
  return std::move(verdict.diagnostic);
}

void Peer::fail(Diagnostic reason) {
  if (outcome_) outcome_ = failure(std::move(reason));
}

void Peer::end() {
  report.phase = MatchPhase::ended;
  if (!predictor) return;
  predictor->drop_guesses();
  if (const Result<> finished = predictor->session().finish(); !finished) fail(finished.error());
}

}  // namespace tw::net

tw::NetIdentity tw::match_identity(const Fingerprint& game) {
  return {.service = "match",
          .protocol = net::match_protocol,
          .game = game.name,
          .build = game.source,
          .content = game.content};
}
