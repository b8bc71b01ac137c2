#pragma once

#include <array>

#include "feeler.hpp"
#include "touches.hpp"

namespace tw::detail {

/// One step of one character. It rides its ground, gets clear of what moved into it, goes sideways,
/// and then goes up or down. Keeping those two apart is what stops it climbing steep slopes and
/// sliding down gentle ones.
template <class S>
class Walker {
public:
  using Vec = typename S::Vec;

  Walker(Bodies<S>& bodies, Slot<S>& slot, Vec gravity, float seconds)
      : bodies_(bodies),
        slot_(slot),
        self_(*slot.character),
        feeler_(bodies, slot),
        gravity_(gravity * self_.gravity_scale),
        seconds_(seconds),
        feet_(slot.pose.position) {}

  void step(TouchLog<S>& log) {
    if (slot_.teleported || self_.floating) self_.on_ground = false;
    if (self_.on_ground) ride();
    get_clear();
    const bool grounded = self_.on_ground && height_of<S>(self_.velocity) <= 0;
    if (self_.on_ground && !grounded) take_off();
    self_.on_ground = self_.on_wall = self_.on_ceiling = false;
    self_.wall_normal = {};
    slot_.velocity = self_.velocity;
    if (self_.floating) {
      follow(go_sideways(feet_, self_.velocity * seconds_));
    } else {
      grounded ? walk() : fly();
    }
    finish(log);
  }

private:
  static constexpr std::size_t most_turns = 5;

  struct Path {
    Vec end;
    std::array<Stop<S>, most_turns> walls{};  ///< With the normals along which it slid.
    std::size_t wall_count = 0;
  };

  void ride() {
    self_.ground_velocity = {};
    const Slot<S>* ground = bodies_.find(self_.ground);
    if (ground == nullptr || ground->pose == ground->pose_before) return;
    const Vec move = to_world(ground->pose, to_local(ground->pose_before, feet_)) - feet_;
    self_.ground_velocity = move / seconds_;
    Vec left = move;
    for (std::size_t turn = 0; turn < most_turns; ++turn) {
      const Stop<S> stop = feeler_.cast(feet_, left, ground->entity);
      feet_ += left * stop.fraction;
      if (!stop) break;
      left = without(left * (1 - stop.fraction), stop.gap.normal);
    }
    if constexpr (std::is_same_v<S, Space3D>) {
      const float yaw = spin_of(ground->pose.rotation * inverse(ground->pose_before.rotation)).y;
      if (yaw == 0) return;
      slot_.entity.set_rotation_3d(to_unit(Quat::around(S::up, yaw) * slot_.entity.rotation_3d()));
    }
  }

  void get_clear() {
    const float skin = feeler_.skin;
    for (std::size_t turn = 0; turn < most_turns; ++turn) {
      Gap<S> worst{.distance = 0.9F * skin};
      feeler_.feel(feet_, worst.distance, [&](const BodyTag& tag, const Gap<S>& gap) {
        // A body that merely leans on it would otherwise push it along for ever.
        const bool leans =
            tag.kind == BodyKind::dynamic && tag.entity != self_.ground && gap.distance > -skin;
        if (!leans && gap.distance < worst.distance) worst = gap;
      });
      if (worst.normal == Vec{}) return;
      feet_ += worst.normal * (skin - worst.distance);
    }
  }

  void take_off() {
    const float lift = max(height_of<S>(self_.ground_velocity), 0.0F);
    self_.velocity += level_part<S>(self_.ground_velocity) + (S::up * lift);
  }

  void walk() {
    self_.velocity = level_part<S>(self_.velocity);
    const Vec move = self_.velocity * seconds_;
    Path path = go_sideways(feet_, move);
    if (path.wall_count != 0 && self_.step_height > 0) try_step(move, path);
    follow(path);
    const float slope_drop = length(move) * min(tw::tan(self_.max_slope), 2.0F);
    if (!keep_to_ground(max(self_.step_height, slope_drop) + (2 * feeler_.skin))) take_off();
  }

  /// Goes up, along and down, and takes that path if it ends on a step and gets further.
  void try_step(Vec move, Path& path) const {
    const float skin = feeler_.skin;
    const Vec lift = S::up * self_.step_height;
    const Vec raised = feet_ + (lift * feeler_.cast(feet_, lift).fraction);
    Path over = go_sideways(raised, move);
    if (dot(over.end - path.end, move) <= 0.01F * length_squared(move)) return;
    const Vec drop = S::up * -(height_of<S>(over.end - feet_) + (2 * skin));
    const Stop<S> landing = feeler_.cast(over.end, drop);
    over.end += drop * landing.fraction;
    if (!feeler_.is_ground(landing, over.end)) return;
    const Stop<S> floor = feeler_.cast(feet_, S::up * (-2 * skin));
    const float rise = height_of<S>(landing.gap.point - (floor ? floor.gap.point : feet_));
    if (rise <= self_.step_height + (skin / 2)) path = over;
  }

  bool keep_to_ground(float depth) {
    const float reach = max(depth, self_.radius);
    const Stop<S> stop = feeler_.cast(feet_, S::up * -reach);
    float drop = reach * stop.fraction;
    const Vec normal = stop.gap.normal;
    // At a ledge it stands as if its base were flat, and does not roll over the edge.
    if (stop && dot(feeler_.surface_at(stop), normal) < 0.9995F &&
        !feeler_.has_floor_below(feet_, depth + drop)) {
      drop = clamp(height_of<S>(feet_ - stop.gap.point), 0.0F, drop);
    }
    if (drop > depth || !feeler_.is_ground(stop, feet_ - (S::up * drop))) return false;
    feet_ -= S::up * drop;
    stand_on(stop);
    return true;
  }

  void fly() {
    const Vec before = self_.velocity;
    self_.velocity += gravity_ * seconds_;
    const float excess = -height_of<S>(self_.velocity) - self_.max_fall_speed;
    if (excess > 0) self_.velocity += S::up * excess;
    // The mean of the two makes a jump as high at any tick rate.
    const Vec move = (before + self_.velocity) * (seconds_ / 2);
    follow(go_sideways(feet_, level_part<S>(move)));
    height_of<S>(move) > 0 ? rise(height_of<S>(move)) : fall(-height_of<S>(move));
  }

  void rise(float height) {
    Vec left = S::up * height;
    for (std::size_t turn = 0; turn < most_turns; ++turn) {
      const Stop<S> stop = feeler_.cast(feet_, left);
      feet_ += left * stop.fraction;
      if (!stop) return;
      if (height_of<S>(stop.gap.normal) < -0.7F) break;
      left = without(left * (1 - stop.fraction), stop.gap.normal);
    }
    self_.on_ceiling = true;
    self_.velocity = without(self_.velocity, -S::up);
  }

  void fall(float depth) {
    // It looks a little further, so that one put on a floor is on the ground at once.
    const Vec start = feet_;
    const Vec look = S::up * -max(depth, feeler_.skin / 4);
    Stop<S> stop = feeler_.cast(feet_, look);
    Vec left = stop ? look : S::up * -depth;
    for (std::size_t turn = 0; turn < most_turns; ++turn) {
      feet_ += left * stop.fraction;
      if (!stop) return;
      if (feeler_.is_ground(stop, feet_)) return land_on(stop);
      left = without(left * (1 - stop.fraction), stop.gap.normal);
      if (turn + 1 < most_turns) stop = feeler_.cast(feet_, left);
    }
    // Wedged between steep slopes, it must be able to jump out.
    if (stop && height_of<S>(start - feet_) < depth / 20) land_on(stop);
  }

  /// Slides along walls, and goes up what is walkable with no loss of speed.
  [[nodiscard]] Path go_sideways(Vec from, Vec move) const {
    Path path{.end = from};
    for (std::size_t turn = 0; turn < most_turns; ++turn) {
      Stop<S> stop = feeler_.cast(path.end, move);
      path.end += move * stop.fraction;
      if (!stop) break;
      Vec& normal = stop.gap.normal;
      move = flattened(move * (1 - stop.fraction));
      if (feeler_.is_walkable(normal)) {
        move -= S::up * (dot(move, normal) / height_of<S>(normal));
        continue;
      }
      normal = normalize(flattened(normal));
      move = without(move, normal);
      for (std::size_t at = 0; at < path.wall_count; ++at) {
        const Vec earlier = path.walls[at].gap.normal;
        if (dot(move, earlier) < 0 && dot(normal, earlier) < 0.95F)
          move = along(move, normal, earlier);
      }
      path.walls[path.wall_count++] = stop;
    }
    return path;
  }

  void follow(const Path& path) {
    feet_ = path.end;
    const BodyTag* pushed = nullptr;
    for (std::size_t at = 0; at < path.wall_count; ++at) {
      const Stop<S>& wall = path.walls[at];
      self_.on_wall = true;
      self_.wall_normal = wall.gap.normal;
      if (wall.tag->kind != BodyKind::dynamic || self_.push_force == 0) {
        self_.velocity = without(self_.velocity, wall.gap.normal);
      } else if (std::exchange(pushed, wall.tag) != wall.tag) {
        push(*Bodies<S>::slot_of(*wall.tag).body, -wall.gap.normal);
      }
    }
  }

  /// Through the body's centre, so that a crate slides and does not tip or spin away.
  void push(typename S::Body& body, Vec direction) const {
    const float slower_by = dot(self_.velocity - body.velocity, direction);
    body.velocity += direction * clamp(slower_by, 0.0F, self_.push_force * seconds_ / body.mass);
  }

  void land_on(const Stop<S>& stop) {
    stand_on(stop);
    const Slot<S>& ground = Bodies<S>::slot_of(*stop.tag);
    self_.ground_velocity =
        (feet_ - to_world(ground.pose_before, to_local(ground.pose, feet_))) / seconds_;
    self_.velocity = level_part<S>(self_.velocity);
    // What it took from this ground when it jumped must not count twice.
    const Vec carry = level_part<S>(self_.ground_velocity);
    const Vec way = normalize(carry);
    self_.velocity -= way * clamp(dot(self_.velocity, way), 0.0F, length(carry));
  }

  void stand_on(const Stop<S>& stop) {
    const Vec normal = stop.gap.normal;
    self_.on_ground = true;
    self_.ground = stop.tag->entity;
    self_.ground_normal = feeler_.is_walkable(normal) ? normal : S::up;
    ground_ = stop;
    if (stop.tag->kind != BodyKind::dynamic) return;
    // Its weight tips a seesaw. All of it would shoot a light thing out from under its feet.
    const Slot<S>& slot = Bodies<S>::slot_of(*stop.tag);
    const Vec weight = gravity_ * min(self_.mass, slot.body->mass);
    slot.body->force += weight;
    slot.body->torque +=
        cross(stop.gap.point - bodies_.solver->center_of_mass(slot.handle), weight);
  }

  void finish(TouchLog<S>& log) {
    const float skin = feeler_.skin;
    if (self_.on_ground) {
      self_.air_ticks = 0;
      self_.jumped = false;
      log.add_contact(slot_, *ground_.tag, ground_.gap.point, ground_.gap.normal);
    } else {
      self_.air_ticks = min(self_.air_ticks, INT32_MAX - 1) + 1;
      self_.ground = {};
      self_.ground_normal = self_.ground_velocity = {};
    }
    feeler_.feel(feet_, 4 * skin, [&](const BodyTag& tag, const Gap<S>& gap) {
      if (gap.distance < 1.25F * skin || log.touched_before(slot_.entity, tag.entity)) {
        log.add_contact(slot_, tag, gap.point, gap.normal);
      }
    });
    if (self_.drop_ticks > 0) --self_.drop_ticks;
    slot_.stirred = true;
    if (feet_ == slot_.pose.position) return;
    Binding<S>::set_position(slot_.entity, feet_ - self_.offset);
    bodies_.move_to(slot_, {Binding<S>::standing(slot_.entity).pose.position + self_.offset});
  }

  [[nodiscard]] Vec flattened(Vec move) const {
    return self_.floating ? move : level_part<S>(move);
  }

  /// Less any part of it that goes against the normal.
  static Vec without(Vec move, Vec normal) {
    return move - (normal * min(dot(move, normal), 0.0F));
  }

  /// What is left of a move into the corner between two walls.
  [[nodiscard]] Vec along([[maybe_unused]] Vec move, [[maybe_unused]] Vec one,
                          [[maybe_unused]] Vec other) const {
    if constexpr (std::is_same_v<S, Space3D>) {
      const Vec crease = normalize(cross(one, other));
      return flattened(crease * dot(move, crease));
    } else {
      return {};
    }
  }

  Bodies<S>& bodies_;
  Slot<S>& slot_;
  typename S::Character& self_;
  Feeler<S> feeler_;
  Vec gravity_;
  float seconds_;
  Vec feet_;
  Stop<S> ground_;
};

}  // namespace tw::detail
