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
  if (!keyframes_.empty() && base_still_pays()) {
    keyframe.base = keyframes_.back().base;
    keyframe.delta = scratch_delta_;
  } else {
    auto base = std::make_shared<Snapshot>();
    std::ranges::copy(scratch_.bytes(), base->overwrite(keyframe.state_bytes).begin());
    kept_bytes_ += base->capacity_bytes();
    keyframe.base = std::move(base);
    wasted_bytes_ = 0;
  }
  kept_bytes_ += sizeof(Keyframe) + heap_bytes_of(keyframe.delta);
  keyframes_.push_back(std::move(keyframe));
  std::swap(newest_, scratch_);
}

// Deltas grow as their base ages. It is replaced once they have cost more, beyond what deltas from
// the keyframe just before would have, than a new base does.
bool Keyframes::base_still_pays() {
  make_delta(newest_.bytes(), scratch_.bytes(), scratch_delta_);
  const std::size_t least_bytes = std::span(scratch_delta_).size_bytes();
  make_delta(keyframes_.back().base->bytes(), scratch_.bytes(), scratch_delta_);
  const std::size_t delta_bytes = std::span(scratch_delta_).size_bytes();
  wasted_bytes_ += delta_bytes - std::min(delta_bytes, least_bytes);
  return wasted_bytes_ + least_bytes < scratch_.size_bytes();
}

void Keyframes::fit_budget() {
  const std::size_t limit_bytes =
      budget_bytes_ - std::min(budget_bytes_ / 2, foothold_room * newest_.size_bytes());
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
  std::size_t total = kept_bytes_ + newest_.capacity_bytes() + scratch_.capacity_bytes() +
                      heap_bytes_of(scratch_delta_);
  for (const Foothold& foothold : footholds_) total += foothold.snapshot.capacity_bytes();
  return total;
}

}  // namespace tw
