#pragma once

#include <tickwork/net/simulated_match.hpp>

#include "message.hpp"
#include "tiny_game.hpp"

namespace tiny {

/// A guest that gets through the handshake and takes a seat, and then says what it is told to.
class Puppet {
public:
  explicit Puppet(tw::SimulatedMatch& match) : match_(match) {
    std::unique_ptr<tw::Transport> wire = match.network().open({"puppet", 1});
    wire_ = wire.get();
    checked_ = tw::with_handshake(std::move(wire), {.identity = match_identity(game().fingerprint)},
                                  match.network().clock());
    link_ = *checked_->connect(tw::SimulatedMatch::host_address());
    run(4);
    say(tw::net::Join{.relay = true});
    run(4);
  }

  void run(int frames) {
    for (; frames > 0; --frames) {
      match_.run_frame();
      while (const auto event = checked_->poll()) {
        if (event->kind == tw::LinkEvent::Kind::disconnected) reason = event->reason;
      }
    }
  }
  void say(tw::net::Message message) {
    for (const std::string& bytes : write_message(std::move(message))) say_reliably(bytes);
  }
  void say_reliably(std::string_view bytes) {
    checked_->send(link_, tw::LinkDelivery::reliable, bytes);
  }
  /// Past its own side's checks.
  void say_raw(std::string_view bytes, tw::LinkDelivery delivery = tw::LinkDelivery::unreliable) {
    wire_->send(link_, delivery, bytes);
  }
  void give(tw::net::Run run, std::int64_t acked_tick = 0) {
    say_raw(write_packet(tw::net::Packet{
        .acks = std::vector<std::int64_t>(tw::max_players, acked_tick), .runs = {std::move(run)}}));
  }

  tw::Diagnostic reason;  ///< Why it was dropped.

private:
  tw::SimulatedMatch& match_;
  tw::Transport* wire_;
  std::unique_ptr<tw::CheckedTransport> checked_;
  tw::LinkId link_ = 0;
};

}  // namespace tiny
