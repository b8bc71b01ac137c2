#include <tickwork/entity/behaviour.hpp>
#include <tickwork/entity/erased.hpp>
#include <tickwork/entity/installer.hpp>

#include "store.hpp"

namespace tw {
namespace {

detail::BehaviourRecord* find_record(Entity entity, const detail::BehaviourType& type) {
  const detail::EntityStore* store = detail::viewed_entities();
  return store != nullptr && store->alive(entity) ? store->behaviours.find(entity, type) : nullptr;
}

detail::BehaviourRecord& attach_record(Entity entity, const detail::BehaviourType& type) {
  detail::EntityStore& store = detail::entities();
  store.require_alive(entity, "add a behaviour to");
  if (store.behaviours.find(entity, type) != nullptr) {
    fail("behaviour.duplicate", {to_string(entity), " has the behaviour ", type.name, " already"},
         {"An entity has one of each type. Ask has_behaviour first."});
  }
  return store.behaviours.attach(entity, type);
}

struct Installing {
  const detail::InstallerType* type;
  Entity entity;
};

HookOwner describe_installer(const Hook& hook) {
  const auto& installing = *static_cast<const Installing*>(hook.context);
  return {.type = installing.type->name,
          .name = installing.entity.name().text(),
          .id = installing.entity.raw()};
}

}  // namespace

void* erased::behaviour(Entity entity, const detail::BehaviourType& type) {
  const detail::BehaviourRecord* record = find_record(entity, type);
  return record != nullptr ? record->behaviour() : nullptr;
}

void erased::add_behaviour(Entity entity, const detail::BehaviourType& type, const void* value) {
  detail::BehaviourRecord& record = attach_record(entity, type);
  type.type().construct(record.behaviour());
  if (type.type().assign != nullptr) type.type().assign(record.behaviour(), value);
  detail::entities().behaviours.settle(record);
}

bool erased::remove_behaviour(Entity entity, const detail::BehaviourType& type) {
  detail::BehaviourRecord* record = find_record(entity, type);
  if (record != nullptr) detail::entities().behaviours.remove(*record);
  return record != nullptr;
}

void erased::set_behaviour_enabled(Entity entity, const detail::BehaviourType& type, bool enabled) {
  detail::EntityStore& store = detail::entities();
  detail::BehaviourRecord* record = find_record(entity, type);
  if (record == nullptr) {
    fail("behaviour.missing", {to_string(entity), " has no behaviour ", type.name},
         {"Add it first, or ask has_behaviour."});
  }
  record->switched_on = enabled;
  store.behaviours.settle(*record);
}

void* Entity::attach_behaviour(const detail::BehaviourType& type) const {
  return attach_record(*this, type).behaviour();
}

void Entity::start_behaviour(void* behaviour) {
  detail::entities().behaviours.settle(detail::BehaviourRecord::of(behaviour));
}

bool Entity::remove_behaviour(const detail::BehaviourType& type) const {
  return erased::remove_behaviour(*this, type);
}

void* Entity::find_behaviour(const detail::BehaviourType& type) const {
  static_cast<void>(world());
  return erased::behaviour(*this, type);
}

bool Entity::has_behaviour(const detail::BehaviourType& type) const {
  return find_record(*this, type) != nullptr;
}

void Entity::set_behaviour_enabled(const detail::BehaviourType& type, bool enabled) const {
  erased::set_behaviour_enabled(*this, type, enabled);
}

void Entity::set_enabled(bool enabled) const {
  detail::EntityStore& store = detail::entities();
  store.require_alive(*this, "switch").set(detail::EntityNode::disabled, !enabled);
  store.behaviours.settle_all(*this);
}

bool Entity::enabled() const {
  const detail::EntityNode* node = detail::viewed_node(*this);
  return node != nullptr && !node->has(detail::EntityNode::disabled);
}

void set_edit_mode(bool editing) { detail::entities().behaviours.set_edit_mode(editing); }

bool edit_mode() {
  const detail::EntityStore* store = detail::viewed_entities();
  return store != nullptr && store->behaviours.edit_mode();
}

detail::BehaviourId detail::identify_behaviour(const void* behaviour) {
  if (!world().memory().contains(behaviour)) {
    fail("behaviour.unattached", {"a behaviour that is on no entity cannot own anything"},
         {"Subscribe in init, and not in a constructor or on a copy."});
  }
  const BehaviourRecord& record = BehaviourRecord::of(behaviour);
  return {record.entity, entities().behaviours.serial_of(record)};
}

detail::FoundBehaviour detail::find_behaviour(BehaviourId id) {
  const EntityStore* store = viewed_entities();
  if (store == nullptr || !store->alive(id.entity)) return {};
  for (const BehaviourRecord* record = store->behaviours.first_of(id.entity); record != nullptr;
       record = store->behaviours.next_of_entity(*record)) {
    if (store->behaviours.serial_of(*record) == id.serial)
      return {record->behaviour(), record->type};
  }
  return {};
}

void detail::run_installer(const InstallerType& type, const void* installer, Entity entity) {
  entities().require_alive(entity, "install on");
  const Installing installing{&type, entity};
  world().run_hook({"install", &installing, &describe_installer},
                   [&] { type.install(installer, entity); });
}

}  // namespace tw
