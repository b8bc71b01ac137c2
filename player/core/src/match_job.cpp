#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <thread>

#include <tickwork/files/path.hpp>
#include <tickwork/inspection/inspector.hpp>
#include <tickwork/net/match.hpp>
#include <tickwork/transport/enet_transport.hpp>

#include "flags.hpp"
#include "instruments.hpp"
#include "net_flags.hpp"
#include "net_links.hpp"
#include "system.hpp"

namespace tw {
namespace {

constexpr std::int64_t headless_frame_us = second_us / 60;

/// Is there, and touches nothing.
class IdlePlayer final : public MatchPlayer {
public:
  SeatInput take_input(const World& /*world*/, int /*seat*/) override {
    return {.controls = {.present = true}};
  }
};

void write_statistics(JsonWriter& out, const MatchStatus& status) {
  out.key("network").begin_object();
  out.member("mode", status.mode == NetMode::rollback ? "rollback" : "lockstep");
  status.seat ? out.member("seat", *status.seat) : out.key("seat").null();
  out.member("players", status.players).member("input_delay", status.input_delay_ticks);
  out.member("rtt_ms", std::lround(status.rtt_ms));
  out.member("loss_percent", std::lround(status.loss_percent));
  out.member("sent_bytes", status.sent_bytes).member("received_bytes", status.received_bytes);
  out.member("frames", status.frames).member("waiting_frames", status.waiting_frames);
  out.member("rollbacks", status.rollbacks).member("repeated_ticks", status.repeated_ticks);
  out.member("longest_rollback", status.longest_rollback_ticks).end_object();
}

/// One network match, from the flags to the last line of output.
class MatchJob {
public:
  explicit MatchJob(const Host& host)
      : host_(host),
        options_(host.options),
        windowed_(host.frontend != nullptr && !options_.headless &&
                  (options_.screenshot.empty() || has_display())),
        // Any peer's save may be loaded by one that draws.
        game_(linked_game(host, {.drawn = true})),
        instruments_(host, game_) {}

  Result<> run() {
    if (!options_.screenshot.empty() && host_.frontend == nullptr) {
      return failure(wrong_call({"--screenshot needs the player that can draw"}));
    }
    if (Result<> opened = open(); !opened || match_ == nullptr) return opened;
    attach_inspector();
    const MatchPlay play{.match = *match_,
                         .content = host_.content,
                         .options = options_,
                         .address = address_,
                         .input = input_.get(),
                         .keep_going = [this] { return pass_on_news(); }};
    Result<> outcome = windowed_ ? host_.frontend->run_match_window(play) : Result<>();
    if (windowed_) match_->leave();
    run_headless();
    close_links(*transport_);
    if (outcome) outcome = match_->outcome();
    if (outcome && interrupted() && !options_.inspect) outcome = failure(interruption());
    if (outcome) outcome = hand_over();
    conclude(outcome);
    return {};
  }

private:
  Result<> open() {
    const Settings& settings = host_.content.settings;
    const Result<int> players = player_count(host_);
    if (!players) return failure(players.error());
    if (options_.host && !options_.players && settings.max_players < 2) {
      return failure(wrong_call({"the game takes only one player"},
                                "Raise max_players in project.json, or give --players 1 to let "
                                "others watch."));
    }
    const std::string folder(parent_path(own_file(host_, "match")));
    MatchOptions chosen{
        .network = network_settings(options_, settings),
        .players = options_.players.value_or(std::max(*players, 2)),
        .spectate = options_.spectate,
        .ticks = options_.ticks,
        .session = {.scene = options_.scene,
                    .load_path = options_.load,
                    .record_path = options_.record,
                    .heap_policy = options_.count_heap ? HeapPolicy::count : HeapPolicy::fail},
        .folder = folder,
        .record_by_default = !options_.no_record};
    const bool by_hand = windowed_ && options_.input.empty();
    chosen.session.seed =
        options_.seed.value_or(by_hand ? unguessable_number() % 1'000'000'000 : 0);
    if (!choose_input(chosen)) return {};
    chosen.end_when_deserted = !windowed_ && !chosen.ticks;
    instruments_.attach(chosen.session);
    return connect(std::move(chosen));
  }

  /// False if the script has mistakes, which are reported.
  bool choose_input(MatchOptions& chosen) {
    if (options_.input == "random") input_ = std::make_unique<SourcePlayer>(random_input_for_seat);
    if (options_.input.empty() || options_.input == "random") return true;
    ParsedScript script = read_script(host_, options_.input);
    host_.console.report(script.problems);
    if (script.rewinds) {
      host_.console.report({.code = "net.rewind",
                            .message = "this script rewinds, which a network match cannot do",
                            .place = {.file = options_.input}});
    }
    if (script.input == nullptr || script.rewinds) return false;
    if (!chosen.ticks) chosen.ticks = script.input->length();
    if (!options_.seed) chosen.session.seed = script.setup.seed.value_or(0);
    if (options_.scene.empty()) chosen.session.scene = script.setup.scene;
    script_ = std::move(script.input);
    input_ =
        std::make_unique<SourcePlayer>([this](const World&, int) { return std::move(script_); });
    return true;
  }

  Result<> connect(MatchOptions chosen) {
    const bool meets_guests = !chosen.network.relay && !chosen.spectate;
    auto links = open_links(host_, match_identity(game_.fingerprint), meets_guests);
    if (!links) return failure(links.error());
    transport_ = std::move(*links);
    address_ = to_string(options_.join.value_or(transport_->local_address()));
    const int players = chosen.players;
    const MatchMeans means{game_, host_.files, *transport_, steady_clock_us};
    auto match = options_.join ? join_match(means, std::move(chosen), *options_.join)
                               : host_match(means, std::move(chosen));
    if (!match) return failure(match.error());
    match_ = std::move(*match);
    host_.console.say({options_.join ? concat({"Joining ", address_})
                                     : concat({"Hosting on ", address_, ", for ", players,
                                               players == 1 ? " player" : " players"})});
    std::fflush(stdout);
    return {};
  }

  void attach_inspector() {
#if TICKWORK_DEVELOPMENT
    if (host_.channel == nullptr) return;
    const Inspected inspected{
        .game = game_, .files = host_.files, .match = match_.get(), .address = address_};
    serve_debugger_ = [inspector = std::make_shared<Inspector>(
                           *host_.channel, inspected, Motion::live)] { return inspector->serve(); };
#endif
  }

  bool pass_on_news() {
    host_.console.report(match_->take_reports());
    if (Session* session = match_->session()) instruments_.flush(*session);
    return (!serve_debugger_ || serve_debugger_()) && !interrupted();
  }

  /// In real time, as the others play in it. After a window, it only says goodbye.
  void run_headless() {
    IdlePlayer idle;
    std::int64_t next_us = steady_clock_us();
    while (match_->status().phase != MatchPhase::ended) {
      match_->update(input_ != nullptr ? *input_ : idle);
      if (!pass_on_news()) match_->leave();
      if (host_.console.progress_due()) show_progress();
      const std::int64_t now_us = steady_clock_us();
      next_us = std::max(next_us + headless_frame_us, now_us);
      std::this_thread::sleep_for(std::chrono::microseconds(next_us - now_us));
    }
    pass_on_news();
  }

  void show_progress() {
    const MatchStatus& status = match_->status();
    if (match_->session() == nullptr) {
      host_.console.show_progress({status.players, " of ", status.wanted_players, " players"});
      return;
    }
    host_.console.show_progress({"tick ", status.confirmed_tick, ", round trip ",
                                 std::lround(status.rtt_ms), " ms, ", status.rollbacks,
                                 " rollbacks"});
  }

  Result<> hand_over() {
    Session* session = match_->session();
    if (session == nullptr) return {};
    if (!windowed_ && !options_.screenshot.empty()) {
      const MatchPlay network{.match = *match_, .content = host_.content, .options = options_};
      Result<> drawn = host_.frontend->save_screenshot({.session = *session,
                                                        .content = host_.content,
                                                        .options = options_,
                                                        .network = &network});
      if (!drawn) return drawn;
    }
    return options_.save.empty() ? Result<>() : session->save(options_.save);
  }

  void conclude(const Result<>& outcome) {
    Console& console = host_.console;
    console.check(outcome);
    Session* session = match_->session();
    if (session == nullptr) return;
    instruments_.conclude(*session);
    const World& world = session->world();
    JsonWriter& members = console.members();
    members.member("ticks", world.tick()).member("seed", world.seed());
    if (!session->broken()) members.member("hash", to_hex(world.hash()));
    if (!session->record_path().empty()) members.member("recording", session->record_path());
    write_statistics(members, match_->status());
    if (const std::optional<DesyncReport>& desync = match_->desync()) {
      members.key("desync").begin_object().member("report", desync->path);
      write_members(members.member("replay", desync->replay_path), desync->divergence);
      members.end_object();
    }
    if (outcome) console.say({"Played to tick ", world.tick(), ", hash ", to_hex(world.hash())});
    if (!session->record_path().empty()) console.say({"Recorded in ", session->record_path()});
  }

  const Host& host_;
  const PlayerOptions& options_;
  bool windowed_;
  Game game_;
  Instruments instruments_;
  std::unique_ptr<InputSource> script_;
  std::unique_ptr<MatchPlayer> input_;
  std::string address_;
  std::unique_ptr<CheckedTransport> transport_;
  std::unique_ptr<Match> match_;
  std::function<bool()> serve_debugger_;
};

}  // namespace

Result<> match_job(const Host& host) { return MatchJob(host).run(); }

}  // namespace tw
