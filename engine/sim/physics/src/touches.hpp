#pragma once

#include <algorithm>

#include <tickwork/math/sort.hpp>

#include "bodies.hpp"

namespace tw::detail {

/// Two things in contact, the lower ID first; or a trigger and its visitor.
struct Touch {
  Entity one;
  Entity other;
  bool trigger = false;
  TW_FIELDS(one, other, trigger)

  bool operator==(const Touch&) const = default;
  bool operator<(const Touch& touch) const {
    if (one.raw() != touch.one.raw()) return one.raw() < touch.one.raw();
    if (other.raw() != touch.other.raw()) return other.raw() < touch.other.raw();
    return touch.trigger && !trigger;
  }

  [[nodiscard]] static Touch between(Entity a, Entity b) {
    return {std::min(a, b), std::max(a, b)};
  }
};

/// Gathers what touches in one step, and posts how that differs from the step before.
template <class S>
class TouchLog {
public:
  using Vec = typename S::Vec;

  TouchLog(const Bodies<S>& bodies, Vector<Touch>& touches)
      : bodies_(bodies), touches_(touches), kept_(touches.size()) {}

  [[nodiscard]] bool touched_before(Entity a, Entity b) const {
    return std::binary_search(touches_.begin(), touches_.end(), Touch::between(a, b));
  }

  /// `normal` is from `b` towards `a`.
  void add_contact(const BodyTag& a, const BodyTag& b, Vec point, Vec normal) {
    const Touch touch = Touch::between(a.entity, b.entity);
    if (keep(touch)) return;
    const float speed = max(dot(velocity_at(b, point) - velocity_at(a, point), normal), 0.0F);
    begun_.push_back({touch, point, a.entity == touch.one ? normal : -normal, speed});
  }

  void add_visitors(const Slot<S>& trigger) {
    const auto wanted = [&](const BodyTag& tag) {
      return !tag.trigger && tag.meets(trigger) &&
             (trigger.built.kind != BodyKind::static_ ||
              Bodies<S>::slot_of(tag).built.kind != BodyKind::static_) &&
             !is_within(trigger.entity, tag.entity);
    };
    const Pose<S> pose{trigger.pose.position, tidied(trigger.pose.rotation)};
    for (const typename S::Part& part : trigger.trigger_parts) {
      bodies_.solver->visit_pieces(part, pose, {}, 0, wanted, [&](const Piece<S>& piece) {
        const Touch touch{trigger.entity, piece.tag.entity, true};
        if (piece.gap_after({}).distance < 0 && !keep(touch)) begun_.push_back({touch});
      });
    }
  }

  /// Endings go first, and then beginnings, each in the order of IDs.
  void publish() {
    std::size_t count = 0;
    for (std::size_t at = 0; at < touches_.size(); ++at) {
      const Touch touch = touches_[at];
      // A solver that was rebuilt knows no contacts between bodies that sleep.
      if (kept_[at] != 0 || (!touch.trigger && is_at_rest(touch.one) && is_at_rest(touch.other))) {
        touches_[count++] = touch;
      } else {
        post_end(touch);
      }
    }
    touches_.resize(count);
    if (begun_.empty()) return;
    tw::sort(begun_, [](const Found& a, const Found& b) { return a.touch < b.touch; });
    Vector<Touch> merged;
    merged.reserve(count + begun_.size());
    auto old = touches_.begin();
    for (const Found& found : begun_) {
      if (!merged.empty() && merged.back() == found.touch) continue;
      while (old != touches_.end() && *old < found.touch) merged.push_back(*old++);
      merged.push_back(found.touch);
      post_beginning(found);
    }
    merged.insert(merged.end(), old, touches_.end());
    touches_ = std::move(merged);
  }

private:
  struct Found {
    Touch touch;
    Vec point;
    Vec normal;  ///< Towards `touch.one`.
    float speed = 0;
  };

  /// False if it is new.
  bool keep(const Touch& touch) {
    const auto old = std::lower_bound(touches_.begin(), touches_.end(), touch);
    if (old == touches_.end() || *old != touch) return false;
    kept_[static_cast<std::size_t>(old - touches_.begin())] = 1;
    return true;
  }

  [[nodiscard]] Vec velocity_at(const BodyTag& tag, Vec point) const {
    const Slot<S>& slot = Bodies<S>::slot_of(tag);
    return slot.velocity + swirl(slot.spin, point - bodies_.solver->center_of_mass(slot.handle));
  }

  [[nodiscard]] bool is_at_rest(Entity entity) const {
    const Slot<S>* slot = bodies_.find(entity);
    return slot != nullptr && (slot->paused || !slot->stirred);
  }

  template <class M>
  static void tell_both(const Touch& touch, const M& message) {
    Entity listener = touch.one;
    while (listener != Entity() && listener.owner() == ProcessHandle())
      listener = listener.parent();
    listener.post(message);
    if (listener != touch.other) touch.other.post(message);
  }

  static void post_end(const Touch& touch) {
    if (touch.trigger) return tell_both(touch, TriggerLeft{touch.one, touch.other});
    touch.one.post(ContactEnded{touch.one, touch.other});
    touch.other.post(ContactEnded{touch.other, touch.one});
  }

  static void post_beginning(const Found& found) {
    using Began = typename S::Began;
    const Touch& touch = found.touch;
    if (touch.trigger) return tell_both(touch, TriggerEntered{touch.one, touch.other});
    touch.one.post(Began{touch.one, touch.other, found.point, found.normal, found.speed});
    touch.other.post(Began{touch.other, touch.one, found.point, -found.normal, found.speed});
  }

  const Bodies<S>& bodies_;
  Vector<Touch>& touches_;
  Vector<std::uint8_t> kept_;  ///< For each of `touches_`.
  Vector<Found> begun_;
};

}  // namespace tw::detail
