#include <tickwork/state/observer.hpp>

namespace tw {

std::string to_string(const HookOwner& owner) {
  return owner.id == 0 ? std::string(owner.type) : concat({owner.type, '#', owner.id});
}

std::string to_string(const Hook& hook) {
  const HookOwner owner = hook.owner();
  return concat({to_string(owner), ' ', owner.state, owner.state.empty() ? "" : ".", hook.name});
}

}  // namespace tw
