#include <algorithm>
#include <iterator>

#include <tickwork/entity/membership.hpp>

namespace tw {

bool Membership::contains(Entity entity) const {
  return std::binary_search(members_.begin(), members_.end(), entity);
}

void Membership::replace(std::span<Entity> members) {
  std::sort(members.begin(), members.end());  // No two are equal, so any sort gives one order.
  keep();
  std::set_difference(members.begin(), members.end(), members_.begin(), members_.end(),
                      std::back_inserter(entered_));
  std::set_difference(members_.begin(), members_.end(), members.begin(), members.end(),
                      std::back_inserter(left_));
  members_.assign(members.begin(), members.end());
}

void Membership::keep() {
  entered_.clear();
  left_.clear();
}

}  // namespace tw
