#pragma once

#include <array>
#include <deque>
#include <map>

#include "peer.hpp"

namespace tw::net {

/// The peer that settles each tick's input. A seat that nobody holds gets "absent" from it, so who
/// left and when is part of the input, and needs no other agreement.
///
/// host_seats.cpp has who comes and goes, host_streams.cpp their input, and host_hashes.cpp
/// desyncs.
class Host final : public Peer {
public:
  Host(const MatchMeans& given_means, MatchOptions given_options);

  [[nodiscard]] Result<> open();
  void begin_now() override;
  void leave() override;

private:
  enum class Standing : std::uint8_t { unannounced, waiting, started, done };

  struct Member {
    LinkId link = 0;
    Standing standing = Standing::unannounced;
    Join join;
    int seat = no_seat;
    /// From when its input counts. Empty for a spectator, and for a player who is catching up.
    std::optional<std::int64_t> first_tick;
    int left_seat = no_seat;  ///< Where it played, once it has left.
    bool has_waited_for_save = false;
    std::int64_t overdue_us = 0;  ///< How long the match has waited for it.
    std::uint8_t reloads = 0;
    Inbox inbox;
    LinkMeter meter;
    std::array<StreamSender, max_players> senders;
    StreamReceiver receiver;
    CommandAllowance allowance;
    std::deque<Hashes> unchecked;
    std::int64_t hashed_tick = 0;
    std::optional<DesyncCase> desync;
  };

  struct Seat {
    bool held = false;
    bool giving_input = false;
    std::uint64_t token = 0;  ///< Of whoever held it last.
  };

  void handle(LinkEvent& event) override;
  void tend(std::int64_t elapsed_us) override;
  void on_fault() override;
  [[nodiscard]] Result<> hear(Member& member, const LinkEvent& event);
  [[nodiscard]] bool holds_up_match(const Member& member);
  [[nodiscard]] Result<> tend_member(Member& member, std::int64_t elapsed_us);
  void stop_at(std::int64_t tick, std::int64_t patience_us);
  void tend_ending(std::int64_t elapsed_us);

  [[nodiscard]] Seat& seat_at(int seat) { return seats_.at(static_cast<std::size_t>(seat)); }
  [[nodiscard]] int held_seats() const;
  [[nodiscard]] Result<> admit(Member& member, const Join& join);
  [[nodiscard]] Result<> find_place(Member& member, const Join& join);
  void update_lobby();
  void start_late(Member& member);
  void start(Member& member);
  void give_seat(Member& member, std::int64_t tick);
  void give_seat_if_near(Member& member);
  void vacate(Member& member, std::string_view why);
  void drop(LinkId link, const Diagnostic& reason);
  void announce(std::string text);

  void send_packets() override;
  void on_own_input() override;
  [[nodiscard]] std::optional<double> common_tick() const override;
  /// Whether a player is still loading, so that nobody begins yet.
  [[nodiscard]] bool awaits_first_word() const;
  [[nodiscard]] double average_tick() const;
  [[nodiscard]] Result<> take_packet(Member& member, const Packet& packet);
  [[nodiscard]] Result<> settle_input(Member& member);
  void fill_empty_seats();
  void forget_delivered();
  [[nodiscard]] std::int64_t delivered_tick(const Member& member) const;
  [[nodiscard]] int delay_for(const Member* member) const;

  void on_confirmed(std::int64_t tick, std::uint32_t short_hash) override;
  [[nodiscard]] Result<> take_hashes(Member& member, Hashes hashes);
  void check_hashes(Member& member);
  void open_case(Member& member, const Inquest& inquest);
  [[nodiscard]] Result<> take_evidence(Member& member, Evidence evidence);
  void close_case_of(Member& member);

  std::uint64_t match_ = unguessable_number();
  std::map<LinkId, Member> members_;
  std::vector<Seat> seats_;
  int spectators_so_far_ = 0;
  std::int64_t first_tick_ = 0;
  std::vector<std::uint32_t> short_hashes_;  ///< Of each tick after the first.
  std::int64_t reload_tick_ = 0;             ///< The latest that was announced.
  std::int64_t deserted_us_ = 0;
  bool expects_return_ = false;              ///< The last player to go did not mean to.
  std::optional<std::int64_t> patience_us_;  ///< Set once the match is ending.
  LinkId accused_ = 0;                       ///< The player whose desync ended it.
};

}  // namespace tw::net
