#pragma once

#include "match.hpp"

namespace skirmish {

/// Starts afresh, whatever is going on.
struct Play : tw::PlayerCommand<Play, Match> {
  Mode mode = Mode::normal;
  TW_FIELDS(mode)

  tw::Outcome apply(Match& match) const;
  void committed(const Match& match) const;
};

struct Pause : tw::PlayerCommand<Pause, Match> {
  bool paused = true;
  TW_FIELDS(paused)

  tw::Outcome apply(Match& match) const;
  void committed(const Match& match) const;
};

}  // namespace skirmish
