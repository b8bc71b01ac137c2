#pragma once

#include <span>
#include <string_view>

#include <tickwork/core/result.hpp>
#include <tickwork/player/options.hpp>

namespace tw {

[[nodiscard]] constexpr unsigned job_bit(PlayerJob job) { return 1U << static_cast<unsigned>(job); }

struct Flag {
  std::string_view name;
  /// Empty if it takes none. In brackets if it may be left out, and so must follow an '='. Each
  /// word is one value.
  std::string_view value;
  /// The `job_bit` of each job that it is for.
  unsigned jobs;
  std::string_view help;
  /// Called with each value. A failure's message says what the value should have been.
  Result<> (*store)(PlayerOptions& options, std::string_view value);
  /// The job that it chooses, unless that is `run`.
  PlayerJob chooses = PlayerJob::run;
};

[[nodiscard]] std::span<const Flag> player_flags();

}  // namespace tw
