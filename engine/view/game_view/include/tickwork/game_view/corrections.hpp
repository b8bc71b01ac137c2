#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include <tickwork/entity/entity.hpp>

namespace tw {

/// Hides how rollbacks move things: each is drawn where it was, and then closes in on where it is.
template <class Vec>
class Corrections {
public:
  /// Call these two for each entity, before a rollback and after it.
  void note_before(Entity entity, Vec position, std::uint32_t teleports) {
    if (entity.index() >= slips_.size()) slips_.resize(std::size_t{2} * (entity.index() + 1));
    Slip& slip = slips_[entity.index()];
    slip = {entity, teleports, true, position, offset(entity, teleports)};
  }
  /// Gives how far it was moved. That is nothing for one that is new or has teleported, and one
  /// that was moved further than `furthest` jumps.
  Vec note_after(Entity entity, Vec position, std::uint32_t teleports, float furthest) {
    if (!knows(entity, teleports) || !slips_[entity.index()].noted) return {};
    Slip& slip = slips_[entity.index()];
    slip.noted = false;
    const Vec moved = position - slip.position;
    slip.offset = length(slip.offset - moved) <= furthest ? slip.offset - moved : Vec{};
    if (slip.offset != Vec{}) seconds_left_ = settling_seconds;
    return moved;
  }

  /// Once a frame.
  void ease(float seconds) {
    if (!any()) return;
    seconds_left_ -= seconds;
    const float kept = seconds_left_ > 0 ? lag_seconds / (lag_seconds + seconds) : 0;
    for (Slip& slip : slips_) slip.offset = slip.offset * kept;
  }
  void clear() {
    slips_.clear();
    seconds_left_ = 0;
  }

  [[nodiscard]] bool any() const { return seconds_left_ > 0; }
  /// What to add to the entity's position when drawing it.
  [[nodiscard]] Vec offset(Entity entity, std::uint32_t teleports) const {
    return knows(entity, teleports) ? slips_[entity.index()].offset : Vec{};
  }

private:
  /// About two thirds of an offset go in the first of these, and all of it by the second.
  static constexpr float lag_seconds = 0.06F;
  static constexpr float settling_seconds = 0.5F;

  struct Slip {
    Entity entity;
    std::uint32_t teleports = 0;
    bool noted = false;
    Vec position;
    Vec offset;
  };

  [[nodiscard]] bool knows(Entity entity, std::uint32_t teleports) const {
    return entity.index() < slips_.size() && slips_[entity.index()].entity == entity &&
           slips_[entity.index()].teleports == teleports;
  }

  std::vector<Slip> slips_;  ///< By the entity's index.
  float seconds_left_ = 0;
};

}  // namespace tw
