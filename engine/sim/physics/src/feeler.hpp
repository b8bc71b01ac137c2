#pragma once

#include <tickwork/physics/sweep.hpp>

#include "bodies.hpp"

namespace tw::detail {

/// Answers a character's questions about what is around it, during one step.
template <class S>
class Feeler {
public:
  using Vec = typename S::Vec;

  Feeler(const Bodies<S>& bodies, const Slot<S>& self)
      : skin(character_skin * bodies.metre),
        solver_(*bodies.solver),
        self_(self),
        character_(*self.character),
        capsule_(standing_capsule(character_, skin)),
        least_rise_(tw::cos(character_.max_slope)),
        start_(self.pose.position) {}

  const float skin;

  [[nodiscard]] bool is_walkable(Vec normal) const {
    return !character_.floating && height_of<S>(normal) >= least_rise_;
  }

  [[nodiscard]] Stop<S> cast(Vec feet, Vec move, Entity ignored = {}) const {
    Stop<S> first;
    if (length_squared(move) < 1e-8F * skin * skin) return first;
    visit(feet, move, 2 * skin, [&](const Piece<S>& piece) {
      if (piece.tag.entity == ignored) return;
      const Stop<S> stop = sweep(piece, move, skin, first.fraction);
      if (stop && stop.is_before(first) && holds(piece, feet, stop.gap, height_of<S>(move) < 0)) {
        first = stop;
      }
    });
    return first;
  }

  /// Calls `found(tag, gap)` for each piece that is nearer than `margin`.
  template <class Found>
  void feel(Vec feet, float margin, Found found) const {
    visit(feet, {}, margin, [&](const Piece<S>& piece) {
      const Gap<S> gap = piece.gap_after({});
      if (gap.distance < margin && !is_behind(piece, gap) && holds(piece, feet, gap, false)) {
        found(piece.tag, gap);
      }
    });
  }

  /// The normal of the surface just past a contact. At an edge that is the top's, where the
  /// contact's own leans outwards. Zero if there is no top.
  [[nodiscard]] Vec surface_at(const Stop<S>& stop) const {
    const Vec normal = stop.gap.normal;
    if (height_of<S>(normal) > 0.9999F) return normal;
    const Vec inside = stop.gap.point - (normalize(level_part<S>(normal)) * skin);
    const Vec reach = S::up * (3 * skin);
    const auto same_body = [&](const BodyTag& tag) { return &tag == stop.tag; };
    return solver_.cast_ray(inside + reach, inside - reach, same_body).normal;
  }

  /// Whether it can stand on what stopped it, with its feet at `feet`.
  [[nodiscard]] bool is_ground(const Stop<S>& stop, Vec feet) const {
    if (!stop || character_.floating) return false;
    if (is_walkable(stop.gap.normal)) return true;
    return height_of<S>(stop.gap.normal) > 0.05F &&
           height_of<S>(stop.gap.point - feet) <= character_.step_height + (skin / 2) &&
           is_walkable(surface_at(stop));
  }

  [[nodiscard]] bool has_floor_below(Vec feet, float depth) const {
    const auto solid = [&](const BodyTag& tag) { return is_solid(tag); };
    return is_walkable(
        solver_.cast_ray(feet + (S::up * skin), feet - (S::up * depth), solid).normal);
  }

private:
  [[nodiscard]] bool is_solid(const BodyTag& tag) const {
    return !tag.trigger && tag.meets(self_) && !is_within(tag.entity, self_.entity);
  }

  void visit(Vec feet, Vec move, float margin, FunctionRef<void(const Piece<S>&)> each) const {
    const auto solid = [&](const BodyTag& tag) { return is_solid(tag); };
    solver_.visit_pieces(capsule_, {feet}, move, margin, solid, each);
  }

  /// A one-way piece holds only a character that was clear of it, and comes from above.
  [[nodiscard]] bool holds(const Piece<S>& piece, Vec feet, const Gap<S>& gap, bool falling) const {
    if (!piece.one_way) return true;
    if (character_.drop_ticks > 0 || character_.floating) return false;
    const Slot<S>& slot = Bodies<S>::slot_of(piece.tag);
    const Vec start = start_ + (slot.pose.position - slot.pose_before.position);
    const bool from_above =
        is_walkable(gap.normal) || (falling && height_of<S>(start - gap.point) > -skin);
    return from_above && piece.gap_after(start - feet).distance > 0;
  }

  const Solver<S>& solver_;
  const Slot<S>& self_;
  const typename S::Character& character_;
  typename S::Part capsule_;
  float least_rise_;
  Vec start_;
};

}  // namespace tw::detail
