#pragma once

#include <tickwork/tickwork.hpp>

#include "body.hpp"

namespace arena {

/// The Chronarch. It hovers, deals its next attack from a pool, and gets a new pool with each third
/// of its health that it loses. The attacks are in boss_attacks.cpp.
struct Boss : tw::Process<Boss> {
  int rage = 0;  ///< 0, 1 or 2.
  tw::DistributionPool attacks;
  tw::Entity target;
  bool airborne = true;
  TW_FIELDS(rage, attacks, target, airborne)

  struct Hovering : State {
    tw::Vec2 goal;
    TW_FIELDS(goal)

    tw::Task code(Boss& self);
    void post(Boss& self) const;
  };
  struct Descending;
  struct Enraging;
  struct Dying;

  void init();
  bool on_event(const Hit& hit);
  void late_update() const;

  /// Starts the attack of that name.
  void attack(tw::Name name);
  void raise_hands(bool raised) const;
  [[nodiscard]] tw::Vec2 position() const { return entity().position(); }
};

}  // namespace arena
