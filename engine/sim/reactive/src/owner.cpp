#include <tickwork/process/passes.hpp>
#include <tickwork/reactive/owner.hpp>

namespace tw {

bool Owner::alive() const {
  if (behaviour_ != 0) return detail::find_behaviour(behaviour()).behaviour != nullptr;
  return entity_ != Entity() ? entity_.alive() : process_.alive();
}

bool Owner::paused() const {
  if (entity_ != Entity()) return entity_.paused();
  const ProcessBase* process = process_.read();
  return process != nullptr && is_blocked(*process);
}

}  // namespace tw
