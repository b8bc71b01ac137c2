#pragma once

#include <array>
#include <map>
#include <optional>

#include "input_table.hpp"
#include "message.hpp"

namespace tw::net {

/// A guest's links to other guests. They carry only hints, which arrive a hop sooner than the
/// host's word and so shorten rollbacks. Whatever becomes of them, the match goes on through the
/// host. Each side dials the other, which also opens a way through many routers.
class DirectLinks {
public:
  DirectLinks(CheckedTransport& transport, MatchStatus& status)
      : transport_(transport), status_(status) {}

  void introduce(const Introduce& other);
  /// `inputs` is null before the match begins.
  void handle(const LinkEvent& event, InputTable* inputs);
  void send_hints(const InputStream& own);
  void close();

private:
  struct Acquaintance {
    std::uint64_t key = 0;
    LinkId dialled = 0;
  };

  void accept(LinkId link);
  [[nodiscard]] bool vouched_for(const std::optional<Greet>& greeting) const;
  [[nodiscard]] bool hear(const LinkEvent& event, std::optional<Greet>& greeting,
                          InputTable* inputs);

  CheckedTransport& transport_;
  MatchStatus& status_;
  std::array<std::optional<Acquaintance>, max_players> known_;
  std::map<LinkId, std::optional<Greet>> callers_;
};

}  // namespace tw::net
