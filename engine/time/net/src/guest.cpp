#include <algorithm>

#include "direct_links.hpp"
#include "peer.hpp"

namespace tw::net {
namespace {

/// Input further ahead of this peer is left with the host for now.
constexpr std::int64_t max_unplayed_ticks = 16384;
constexpr std::size_t max_host_message_bytes = max_replay_bytes + (std::size_t{1} << 20U);
constexpr std::size_t max_reloads_ahead = 256;

Diagnostic another_match() {
  return {.code = "net.over", .message = "the host has begun another match"};
}

class Guest final : public Peer {
public:
  Guest(const MatchMeans& given_means, MatchOptions given_options, NetAddress address)
      : Peer(given_means, std::move(given_options)),
        address_(std::move(address)),
        direct_(means.transport, report) {}

  Result<> dial() {
    line_ = {};
    return means.transport.connect(address_).map([this](LinkId link) { line_.link = link; });
  }

  void leave() override {
    if (ended()) return;
    if (!line_.started) return hang_up();
    end_tick = std::min(end_tick, predictor->confirmed_tick());
    patience_us_ = std::min(patience_us_, 2 * second_us);
  }

private:
  /// What belongs to one connection to the host, and is begun anew after a reconnection.
  struct Line {
    LinkId link = 0;
    bool started = false;
    bool said_done = false;
    std::int64_t first_streamed_tick = 0;
    std::uint8_t reloads = 0;
    Inbox inbox;
    LinkMeter meter;
    StreamSender sender;
    std::array<StreamReceiver, max_players> receivers;
    Hashes hashes;
  };

  void handle(LinkEvent& event) override {
    if (event.link != line_.link) {
      direct_.handle(event, begun() ? &*inputs : nullptr);
    } else if (event.kind == LinkEvent::Kind::connected) {
      send(line_.link,
           Join{.spectate = options.spectate,
                .relay = options.network.relay,
                .token = token_,
                .recording_tick = begun() ? predictor->session().recording().start.tick : 0});
    } else if (event.kind == LinkEvent::Kind::disconnected) {
      lose_host(std::move(event.reason));
    } else if (!hear(event) && !ended()) {
      fail(misbehaviour("a message from the host that made no sense"));
      hang_up();
    }
  }

  bool hear(const LinkEvent& event) {
    if (event.delivery == LinkDelivery::unreliable) {
      const std::optional<Packet> packet = read_packet(event.bytes);
      return packet && take_packet(*packet);
    }
    std::optional<Message> message = line_.inbox.take(event.bytes, max_host_message_bytes);
    return message && std::visit([this](auto& each) { return this->take(each); }, *message);
  }

  bool take_packet(const Packet& packet) {
    if (!line_.started || packet.reloads != line_.reloads) return true;
    if (line_.meter.hear(packet, now_us)) {
      advised_delay_ticks = std::min<int>(packet.advised_delay_ticks, max_input_delay_ticks);
    }
    const std::int64_t limit_tick =
        std::max(predictor->confirmed_tick(), line_.first_streamed_tick) + max_unplayed_ticks;
    for (const Run& run : packet.runs) {
      if (run.seat >= inputs->seat_count()) return false;
      InputStream& stream = inputs->settled(run.seat);
      StreamReceiver& receiver = line_.receivers.at(static_cast<std::size_t>(run.seat));
      receiver.offer(run, stream);
      while (stream.last_tick() < limit_tick) {
        std::optional<SeatInput> input = receiver.take_next(stream);
        if (!input) break;
        stream.push(std::move(*input));
      }
    }
    if (const InputStream* own = inputs->own(); own != nullptr && !packet.acks.empty()) {
      if (packet.acks.front() > own->last_tick()) return false;
      line_.sender.hear(packet.acks.front(), packet.gaps != 0);
      inputs->settle_own(line_.sender.acked_tick());
    }
    return true;
  }

  /// Each of these is false if the host should not have sent it.
  static bool take(const auto& /*for_a_host*/) { return false; }
  static bool take(const Piece& /*more_to_come*/) { return true; }

  bool take(const Lobby& lobby) {
    if (begun()) {
      fail(another_match());
      hang_up();
      return true;
    }
    report.phase = MatchPhase::waiting;
    report.seat = lobby.seat != no_seat ? std::optional(lobby.seat) : std::nullopt;
    report.players = lobby.players;
    report.wanted_players = lobby.wanted_players;
    return true;
  }

  bool take(const Start& start) {
    const bool has_seat = start.seat != no_seat;
    if (line_.started || start.controls.empty() ||
        (has_seat && start.seat >= std::ssize(start.controls))) {
      return false;
    }
    Result<Replay> past = decode_replay(start.replay, "the host's replay");
    if (const Result<> reached =
            past.and_then([&](const Replay& replay) { return reach_start(start, replay.start); });
        !reached) {
      fail(reached.error());
      hang_up();
      return true;
    }
    match_ = start.match;
    token_ = start.token;
    report.seat = has_seat ? std::optional(start.seat) : std::nullopt;
    report.mode = start.mode;
    report.phase = MatchPhase::catching_up;
    options.network.rollback_ticks = start.window_ticks;
    end_tick = std::min(end_tick, start.end_tick);
    if (options.ticks) end_tick = std::min(end_tick, start.first_tick + *options.ticks);
    line_.started = true;
    line_.first_streamed_tick = past->last_tick() + 1;
    inputs.emplace(line_.first_streamed_tick - 1, start.controls, std::move(*past));
    return true;
  }

  /// Leaves the world at the replay's start or, if it was in this match before, further along it.
  Result<> reach_start(const Start& start, const ReplayStart& from) {
    if (begun() && start.match != match_) return failure(another_match());
    if (begun()) {
      predictor->drop_guesses();
      predictor->forget_reloads();
      if (predictor->session().recording().start.tick >= from.tick) return {};
    } else {
      options.session.seed = from.seed;
      options.session.scene = from.scene;
      options.session.load_path.clear();
      Result<> opened = open_session(start.seat != no_seat ? concat({"player", start.seat + 1})
                                                           : concat({"spectator", start.number}));
      if (!opened) return opened;
    }
    if (!from.save.empty()) {
      if (Result<> loaded = predictor->load(from.save); !loaded) return loaded;
    }
    if (predictor->confirmed_tick() == from.tick && from.tick < last_possible_tick / 2) return {};
    return failure(misbehaviour("a replay that does not begin where it says"));
  }

  bool take(const TakeSeat& seat) {
    if (!line_.started || !report.seat || inputs->own() != nullptr ||
        seat.tick <= inputs->settled(*report.seat).last_tick()) {
      return false;
    }
    inputs->take_seat(*report.seat, seat.tick);
    line_.sender = StreamSender(seat.tick - 1);
    own_allowance = {};
    if (report.phase == MatchPhase::catching_up) report.phase = MatchPhase::playing;
    return true;
  }

  bool take(const Reload& reload) {
    if (!line_.started || reload.tick <= predictor->confirmed_tick()) return false;
    ++line_.reloads;
    return predictor->plan_reload(reload.tick) <= max_reloads_ahead;
  }

  bool take(const Introduce& other) {
    if (!line_.started || !report.seat) return false;
    if (!options.network.relay) direct_.introduce(other);
    return true;
  }

  bool take(const News& news) {
    tell(Severity::note, "net.news", printable_text(news.text));
    return true;
  }

  bool take(const End& ending) {
    end_tick = std::min(end_tick, ending.tick);
    return true;
  }

  bool take(const Inquest& inquest) {
    if (!line_.started || case_) return false;
    case_ = {.inquest = inquest, .involved = inquest.yours};
    report.phase = MatchPhase::finishing;
    patience_us_ = 2 * timeout_us();
    // A bystander plays on to the tick, so that its replay has it.
    end_tick = std::min(end_tick, std::max(predictor->confirmed_tick(), inquest.tick));
    if (!inquest.yours) return true;
    case_->add(case_->own_evidence(*predictor, false));
    send(line_.link, *case_->of_guest);
    return true;
  }

  bool take(const Evidence& evidence) {
    if (case_) case_->add(evidence);
    return case_.has_value();
  }

  void lose_host(Diagnostic reason) {
    const bool worth_retrying = reason.code == "net.timeout" || reason.code == "net.closed" ||
                                reason.code == "net.stalled" || reason.code == "net.too_slow";
    if (line_.said_done || case_) return hang_up();
    if (line_.started && inputs->complete_tick() >= end_tick) {
      line_.link = 0;
      return;
    }
    if (line_.started && worth_retrying) {
      tell(Severity::warning, reason.code,
           concat({"lost the host after tick ", predictor->confirmed_tick(), ": ", reason.message,
                   "; reconnecting"}));
      direct_.close();
      report.phase = MatchPhase::reconnecting;
      if (dial()) return;
    }
    if (begun()) {
      reason.message =
          concat({"lost the host after tick ", predictor->confirmed_tick(), ": ", reason.message});
    }
    fail(std::move(reason));
    hang_up();
  }

  void hang_up() {
    if (case_) fail(explain(*case_));
    means.transport.disconnect(line_.link);
    direct_.close();
    end();
  }

  void tend(std::int64_t elapsed_us) override {
    if (!begun()) return;
    const std::int64_t confirmed = predictor->confirmed_tick();
    inputs->forget_before(confirmed + 1);
    show_link(line_.meter);
    if (report.phase == MatchPhase::catching_up && !report.seat && line_.meter.heard() &&
        inputs->complete_tick() - confirmed < tick_rate()) {
      report.phase = MatchPhase::playing;
    }
    if (confirmed >= end_tick && !line_.said_done && !case_) {
      if (!line_.started || line_.link == 0) return hang_up();
      send_hashes();
      send(line_.link, Done{});
      line_.said_done = true;
      report.phase = MatchPhase::finishing;
    }
    if (report.phase != MatchPhase::finishing) return;
    patience_us_ -= elapsed_us;
    if (patience_us_ < 0 || (case_ && case_->complete() && confirmed >= end_tick)) hang_up();
  }

  void send_packets() override {
    if (!line_.started) return;
    Packet packet{.timing = line_.meter.stamp(now_us), .tick = predictor->tick()};
    for (int seat = 0; seat < inputs->seat_count(); ++seat) {
      const InputStream& stream = inputs->settled(seat);
      packet.acks.push_back(stream.last_tick());
      if (line_.receivers.at(static_cast<std::size_t>(seat)).report_gap(stream)) {
        packet.gaps |= 1U << static_cast<unsigned>(seat);
      }
    }
    if (const InputStream* own = inputs->own(); own != nullptr && !line_.said_done) {
      // Only a host that sent this seat's input itself could have settled more than it acked.
      if (line_.sender.acked_tick() < own->first_tick() - 1) {
        line_.sender.hear(own->first_tick() - 1, false);
      }
      line_.sender.add_run(packet.runs, *report.seat, *own, own->last_tick());
      if (report.mode == NetMode::rollback) direct_.send_hints(*own);
    }
    send(line_.link, packet);
  }

  void on_confirmed(std::int64_t tick, std::uint32_t short_hash) override {
    if (!line_.started) return;
    if (line_.hashes.short_hashes.empty()) line_.hashes.first_tick = tick;
    line_.hashes.short_hashes.push_back(short_hash);
    if (tick % checkpoint_ticks == 0) send_hashes();
  }

  void send_hashes() {
    if (!line_.hashes.short_hashes.empty()) send(line_.link, std::exchange(line_.hashes, {}));
  }

  void on_fault() override { hang_up(); }

  [[nodiscard]] std::optional<double> common_tick() const override {
    if (!line_.meter.heard()) return std::nullopt;
    return line_.meter.far_tick(now_us, tick_rate());
  }

  NetAddress address_;
  Line line_;
  DirectLinks direct_;
  std::uint64_t match_ = 0;
  std::uint64_t token_ = 0;
  std::optional<DesyncCase> case_;
  std::int64_t patience_us_ = timeout_us();  ///< How much longer it may be `finishing`.
};

}  // namespace
}  // namespace tw::net

tw::Result<std::unique_ptr<tw::Match>> tw::join_match(const MatchMeans& means, MatchOptions options,
                                                      const NetAddress& host) {
  auto guest = std::make_unique<net::Guest>(means, std::move(options), host);
  if (const Result<> dialled = guest->dial(); !dialled) return failure(dialled.error());
  return guest;
}
