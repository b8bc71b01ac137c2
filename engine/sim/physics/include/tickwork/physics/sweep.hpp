#pragma once

#include <tickwork/physics/solver.hpp>

namespace tw::detail {

/// Where a moving probe is stopped by a piece.
template <class S>
struct Stop {
  const BodyTag* tag = nullptr;  ///< Null if nothing stopped it.
  float fraction = 1;
  Gap<S> gap;

  explicit operator bool() const { return tag != nullptr; }
  /// Of two that stop it at once, the nearer is the surface, and the other only a seam in that.
  [[nodiscard]] bool is_before(const Stop& other) const {
    if (!other) return true;
    return fraction != other.fraction ? fraction < other.fraction
                                      : gap.distance < other.gap.distance;
  }
};

template <class S>
bool is_behind(const Piece<S>& piece, const Gap<S>& gap) {
  return dot(gap.normal, piece.front) < -0.01F;
}

/// Moves `stop` on until the probe is within `clearance` of the piece. False if it never is, up to
/// `most`. The gap is a convex function of the fraction, so a step by its slope cannot overshoot.
template <class S>
bool advance(const Piece<S>& piece, typename S::Vec move, float clearance, float tolerance,
             float most, Stop<S>& stop) {
  const float least_closing = 1e-3F * length(move);
  for (int round = 0; round < 24; ++round) {
    const float closing = -dot(move, stop.gap.normal);
    if (closing <= least_closing) return false;
    if (stop.gap.distance <= clearance + tolerance) break;
    stop.fraction += (stop.gap.distance - clearance) / closing;
    if (stop.fraction > most) return false;
    stop.gap = piece.gap_after(move * stop.fraction);
  }
  return true;
}

/// Stops the probe `clearance` from the piece. One that would only graze it is let by, which is
/// what keeps a character from catching on the seams of a floor or wall.
template <class S>
Stop<S> sweep(const Piece<S>& piece, typename S::Vec move, float clearance, float most) {
  const float tolerance = clearance / 20;
  Stop<S> stop{.tag = &piece.tag, .fraction = 0, .gap = piece.gap_after({})};
  if (!advance(piece, move, clearance, tolerance, most, stop) || is_behind(piece, stop.gap))
    return {};
  Stop<S> deeper = stop;
  return advance(piece, move, clearance / 2, tolerance, infinity, deeper) ? stop : Stop<S>{};
}

}  // namespace tw::detail
