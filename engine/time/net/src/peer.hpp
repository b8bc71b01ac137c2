#pragma once

#include <deque>
#include <optional>

#include <tickwork/net/match.hpp>

#include "desync_case.hpp"
#include "input_table.hpp"
#include "link_meter.hpp"
#include "message.hpp"
#include "predictor.hpp"
#include "tick_clock.hpp"

namespace tw::net {

/// The code with which a link ends when all went well.
inline constexpr std::string_view farewell_code = "net.done";

[[nodiscard]] Diagnostic misbehaviour(std::string_view what);

/// What the host and its guests do alike: run the ticks, and give their own input.
class Peer : public Match {
public:
  void update(MatchPlayer& player) final;
  void set_input_delay(int ticks) final;

  [[nodiscard]] const MatchStatus& status() const final { return report; }
  [[nodiscard]] Session* session() final { return begun() ? &predictor->session() : nullptr; }
  [[nodiscard]] const Result<>& outcome() const final { return outcome_; }
  [[nodiscard]] const std::optional<DesyncReport>& desync() const final { return desync_; }
  [[nodiscard]] Diagnostics take_reports() final { return std::exchange(reports_, {}); }

protected:
  Peer(MatchMeans given_means, MatchOptions given_options);

  virtual void handle(LinkEvent& event) = 0;
  /// After each frame's ticks. `elapsed_us` leaves out any long stall of this peer's own.
  virtual void tend(std::int64_t elapsed_us) = 0;
  virtual void send_packets() = 0;
  virtual void on_confirmed(std::int64_t tick, std::uint32_t short_hash) = 0;
  virtual void on_own_input() {}
  /// A confirmed tick failed.
  virtual void on_fault() = 0;
  /// The tick that the players should be at. While that is not known, time stands still.
  [[nodiscard]] virtual std::optional<double> common_tick() const = 0;

  [[nodiscard]] bool begun() const { return inputs.has_value(); }
  [[nodiscard]] bool ended() const { return report.phase == MatchPhase::ended; }
  [[nodiscard]] int tick_rate() const { return means.game.content->settings.tick_rate; }
  [[nodiscard]] std::int64_t timeout_us() const {
    return options.network.timeout_seconds * second_us;
  }

  /// `role` goes into the names of this peer's files, as several peers may share a folder.
  [[nodiscard]] Result<> open_session(std::string role);
  void send(LinkId link, Message message);
  void send(LinkId link, const Packet& packet);
  void tell(Severity severity, std::string code, std::string message);
  void show_link(const LinkMeter& meter);
  /// Writes the report, and gives what to say of it.
  [[nodiscard]] Diagnostic explain(const DesyncCase& desync);
  /// The first reason is kept.
  void fail(Diagnostic reason);
  void end();

  MatchMeans means;
  MatchOptions options;
  MatchStatus report;
  std::int64_t now_us;
  std::optional<Predictor> predictor;
  std::optional<InputTable> inputs;
  std::int64_t end_tick = last_possible_tick;
  int advised_delay_ticks = 0;
  CommandAllowance own_allowance;

private:
  void play(MatchPlayer& player, std::int64_t elapsed_us);
  void set_pace(double elapsed_ticks);
  void adapt_delay(std::int64_t elapsed_us);
  void give_input(MatchPlayer& player);
  [[nodiscard]] Result<bool> run_tick(MatchPlayer& player);
  [[nodiscard]] std::int64_t complete_tick() const;

  std::string role_;
  Result<> outcome_;
  std::optional<DesyncReport> desync_;
  Diagnostics reports_;
  TickClock clock_;
  std::int64_t next_packets_us_;
  std::int64_t delay_to_spare_us_ = 0;
  bool under_way_ = false;
  std::deque<std::vector<std::byte>> waiting_commands_;
};

}  // namespace tw::net
