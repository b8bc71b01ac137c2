#pragma once

#include <optional>
#include <string>

#include "message.hpp"
#include "predictor.hpp"

namespace tw::net {

/// "player 2", counting from 1 as people do, or "a spectator".
[[nodiscard]] std::string name_of_seat(int seat);

/// What one peer has gathered about a desync between the host and a guest.
struct DesyncCase {
  Inquest inquest;
  std::optional<Evidence> of_host;
  std::optional<Evidence> of_guest;
  /// Whether this peer is one of the two.
  bool involved = false;
  /// How many ticks may be run again to find out more.
  std::int64_t most_ticks = last_possible_tick;

  void add(Evidence evidence) { (evidence.of_host ? of_host : of_guest) = std::move(evidence); }
  [[nodiscard]] bool complete() const { return of_host && of_guest; }
  [[nodiscard]] Evidence own_evidence(Predictor& predictor, bool as_host) const;
};

struct Verdict {
  DesyncReport report;
  Diagnostic diagnostic;
};

/// Compares the evidence, and writes `stem`.json and `stem`.twreplay.
[[nodiscard]] Verdict close_case(const DesyncCase& desync, Predictor& predictor, FileSystem& files,
                                 const std::string& stem);

}  // namespace tw::net
