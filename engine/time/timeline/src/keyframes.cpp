#include "keyframes.hpp"

#include <algorithm>

#include "snapshot_delta.hpp"

namespace tw {
namespace {

/// Of the budget, what is left free for footholds: this many whole states.
constexpr std::size_t foothold_room = 6;

std::size_t heap_bytes_of(const std::vector<std::uint32_t>& words) {
  return words.capacity() * sizeof(std::uint32_t);
}

}  // namespace

Keyframes::Keyframes(const World& world, std::size_t budget_bytes) : budget_bytes_(budget_bytes) {
  add(world);
}

void Keyframes::offer(const World& world) {
  if (world.tick() % spacing_ticks_ != 0) return;
  footholds_.clear();
  add(world);
  fit_budget();
}

void Keyframes::add(const World& world) {
  world.snapshot(scratch_);
  Keyframe keyframe{.tick = world.tick(), .state_bytes = scratch_.size_bytes()};
  if (!keyframes_.empty()) {
    make_delta(keyframes_.back().base->bytes(), scratch_.bytes(), scratch_delta_);
    // Deltas grow as the base ages. A new base pays once they cost clearly more than the average.
    const std::size_t delta_bytes = scratch_delta_.size() * sizeof(std::uint32_t);
    if (2 * delta_bytes * group_count_ < 3 * group_bytes_ && delta_bytes < keyframe.state_bytes) {
      keyframe.base = keyframes_.back().base;
      keyframe.delta = scratch_delta_;
    }
  }
  std::size_t added_bytes = sizeof(Keyframe) + heap_bytes_of(keyframe.delta);
  if (keyframe.base == nullptr) {
    auto base = std::make_shared<Snapshot>();
    std::ranges::copy(scratch_.bytes(), base->overwrite(keyframe.state_bytes).begin());
    added_bytes += base->capacity_bytes();
    keyframe.base = std::move(base);
    group_bytes_ = 0;
    group_count_ = 0;
  }
  group_bytes_ += added_bytes;
  ++group_count_;
  kept_bytes_ += added_bytes;
  keyframes_.push_back(std::move(keyframe));
}

void Keyframes::fit_budget() {
  const std::size_t limit_bytes =
      budget_bytes_ - std::min(budget_bytes_ / 2, foothold_room * scratch_.size_bytes());
  if (size_bytes() < limit_bytes / 4 && spacing_ticks_ > closest_spacing_ticks) spacing_ticks_ /= 2;
  while (size_bytes() > limit_bytes && keyframes_.size() > 1) {
    spacing_ticks_ *= 2;
    for (std::size_t index = 1; index < keyframes_.size(); ++index) {
      if (keyframes_[index].tick % spacing_ticks_ != 0) release(keyframes_[index]);
    }
    std::erase_if(keyframes_, [](const Keyframe& keyframe) { return keyframe.base == nullptr; });
  }
}

void Keyframes::release(Keyframe& keyframe) {
  kept_bytes_ -= sizeof(Keyframe) + heap_bytes_of(keyframe.delta);
  if (keyframe.base.use_count() == 1) kept_bytes_ -= keyframe.base->capacity_bytes();
  keyframe = {};
}

void Keyframes::add_foothold(const World& world) {
  Foothold foothold{.tick = world.tick(), .snapshot = world.snapshot()};
  if (size_bytes() + foothold.snapshot.capacity_bytes() > budget_bytes_) return;
  footholds_.push_back(std::move(foothold));
}

const Keyframes::Keyframe& Keyframes::keyframe_for(std::int64_t tick) const {
  TW_ASSERT(tick >= first_tick());
  return *std::prev(std::ranges::upper_bound(keyframes_, tick, {}, &Keyframe::tick));
}

const Keyframes::Foothold* Keyframes::foothold_for(std::int64_t tick) const {
  const Foothold* best = nullptr;
  std::int64_t best_tick = keyframe_for(tick).tick;
  for (const Foothold& foothold : footholds_) {
    if (foothold.tick > tick || foothold.tick <= best_tick) continue;
    best = &foothold;
    best_tick = foothold.tick;
  }
  return best;
}

std::int64_t Keyframes::nearest(std::int64_t tick) const {
  const Foothold* foothold = foothold_for(tick);
  return foothold != nullptr ? foothold->tick : keyframe_for(tick).tick;
}

void Keyframes::restore(World& world, std::int64_t tick) {
  const Keyframe& keyframe = keyframe_for(tick);
  std::erase_if(footholds_, [&](const Foothold& foothold) {
    return foothold.tick > tick || foothold.tick <= keyframe.tick;
  });
  if (const Foothold* foothold = foothold_for(tick)) {
    world.restore(foothold->snapshot);
    return;
  }
  apply_delta(keyframe.base->bytes(), keyframe.delta, scratch_.overwrite(keyframe.state_bytes));
  world.restore(scratch_);
}

void Keyframes::forget_before(std::int64_t tick) {
  while (keyframes_.size() > 1 && keyframes_[1].tick <= tick) {
    release(keyframes_.front());
    keyframes_.pop_front();
  }
}

void Keyframes::forget_after(std::int64_t tick) {
  std::erase_if(footholds_, [tick](const Foothold& foothold) { return foothold.tick > tick; });
  while (keyframes_.size() > 1 && keyframes_.back().tick > tick) {
    release(keyframes_.back());
    keyframes_.pop_back();
  }
}

std::size_t Keyframes::size_bytes() const {
  std::size_t total = kept_bytes_ + scratch_.capacity_bytes() + heap_bytes_of(scratch_delta_);
  for (const Foothold& foothold : footholds_) total += foothold.snapshot.capacity_bytes();
  return total;
}

}  // namespace tw
