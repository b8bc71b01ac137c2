#include "owners.hpp"

#include <tickwork/process/passes.hpp>
#include <tickwork/process/tree.hpp>

#include "store.hpp"

namespace tw {

ProcessHandle Entity::owner() const {
  const detail::EntityNode* node = detail::viewed_node(*this);
  return node != nullptr && node->owner.alive() ? node->owner : ProcessHandle();
}

bool Entity::claim(ProcessHandle process) const {
  ProcessBase* claimant = process.get();
  if (claimant == nullptr || !alive()) return false;
  if (owner() != ProcessHandle()) return owner() == process;
  detail::EntityNode& node = detail::entities().node(*this);
  if (node.has(detail::EntityNode::dying) || from_raw(claimant->owned_entity_id()).alive()) {
    return false;
  }
  node.owner = process;
  claimant->set_owned_entity_id(id_);
  return true;
}

void Entity::release() const {
  if (!alive()) return;
  if (ProcessBase* process = owner().get()) process->set_owned_entity_id(0);
  detail::entities().node(*this).owner = {};
}

ProcessHandle detail::activate_owner(Entity entity, const ProcessType& type, SpawnOptions options) {
  if (entities().require_alive(entity, "start a process on").has(EntityNode::dying)) return {};
  if (const ProcessBase* owner = entity.owner().get()) {
    fail("entity.owned", {to_string(entity), " is owned by a ", owner->type().name, " already"},
         {"Use swap_owner to replace it, or spawn a child of the owner, which sees its entity."});
  }
  if (options.parent == ProcessHandle()) options.parent = bucket::entity;
  options.mask = options.mask | entity.mask();
  if (options.name.empty()) options.name = entity.name();
  const ProcessHandle process = activate(type, options);
  return entity.claim(process) ? process : ProcessHandle();
}

ProcessHandle Entity::activate_owner(const ProcessType& type, SpawnOptions options) const {
  return detail::activate_owner(*this, type, options);
}

SpawnOptions Entity::dismiss_owner(SpawnOptions options) const {
  const ProcessHandle old = owner();
  if (options.parent == ProcessHandle() && old.alive()) options.parent = old->parent();
  old.kill();
  return options;
}

void Entity::set_ends_with_process(bool ends) const {
  if (ends) {
    static_cast<void>(ensure_value(detail::ends_with_process_tag));
  } else {
    remove(detail::ends_with_process_tag);
  }
}

Mask Entity::mask() const {
  const detail::EntityNode* node = detail::viewed_node(*this);
  return node != nullptr ? node->mask : Mask();
}

void Entity::set_mask(Mask mask) const {
  detail::EntityStore& store = detail::entities();
  store.require_alive(*this, "set the mask of");
  store.set_mask(*this, mask);
}

bool Entity::paused() const { return mask().has(blocking_mask()); }

Delivery Entity::send(const Message& message) const { return owner().send(message); }

bool Entity::post(const Message& message) const {
  return owner() != ProcessHandle() && owner().post(message);
}

bool Entity::broadcast(const Message& message, Reach reach) const {
  Vector<Entity> receivers = reach == Reach::children ? children() : descendants();
  if (reach == Reach::subtree) receivers.insert(receivers.begin(), *this);
  bool handled = false;
  for (const Entity receiver : receivers) {
    const ProcessHandle process = receiver.owner();
    if (process != ProcessHandle() && process.send(message) == Delivery::handled) handled = true;
  }
  return handled;
}

}  // namespace tw
