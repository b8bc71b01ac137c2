#include <vector>

#include <tickwork/entity/entity.hpp>
#include <tickwork/json/json.hpp>
#include <tickwork/state/value_reader.hpp>

#include "scene_reader.hpp"
#include "store.hpp"

namespace tw {

void detail::fail_dead(Entity entity, std::string_view action) {
  if (entity == Entity()) {
    fail("entity.dead", {"cannot ", action, " an empty handle"},
         {"Give it an entity first, or check it with alive()."});
  }
  fail("entity.dead", {"cannot ", action, " ", to_string(entity), ", which is dead"},
       {"An entity may die during any wait or call. Check it with alive()."});
}

void detail::fail_missing(Entity entity, const AnyKey& key) {
  const AllowHeap allow;
  if (!entity.alive()) fail_dead(entity, concat({"use '", short_name(key), "' of"}));
  fail("entity.missing_value", {to_string(entity), " has no value '", short_name(key), "'"},
       {"Add it first, in code or in the entity's prefab, or use try_get."});
}

bool Entity::alive() const { return id_ != 0 && detail::viewed_node(*this) != nullptr; }

void Entity::kill() const {
  if (alive()) detail::entities().kill(*this);
}

Name Entity::name() const {
  const detail::Label* label = try_read(detail::label_key);
  return label != nullptr ? label->name : Name();
}

void Entity::set_name(Name name) const { get_or_add(detail::label_key).name = name; }

Name Entity::prefab() const {
  const detail::Label* label = try_read(detail::label_key);
  return label != nullptr ? label->prefab : Name();
}

bool Entity::has(const AnyKey& key) const { return try_read_value(key) != nullptr; }

const void* Entity::try_read_value(const AnyKey& key) const {
  const detail::EntityStore* store = detail::viewed_entities();
  return store != nullptr ? store->find(*this, key.slot) : nullptr;
}

const void* Entity::read_value(const AnyKey& key) const {
  const void* value = try_read_value(key);
  if (value == nullptr) detail::fail_missing(*this, key);
  return value;
}

void* Entity::try_get_value(const AnyKey& key) const {
  const World* current = detail::current_world.writable;
  if (current == nullptr) [[unlikely]] {
    if (detail::current_world.readable == nullptr) detail::fail_without_world();
    fail("world.read_only",
         {"the world is being viewed, so '", detail::short_name(key), "' cannot be changed"},
         {"Use read or try_read in place of get or try_get."});
  }
  const auto* store = current->find_part<detail::EntityStore>();
  return store != nullptr ? store->find(*this, key.slot) : nullptr;
}

void* Entity::get_value(const AnyKey& key) const {
  void* value = try_get_value(key);
  if (value == nullptr) detail::fail_missing(*this, key);
  return value;
}

void* Entity::add_value(const AnyKey& key) const {
  if (has(key)) {
    fail("entity.duplicate_value",
         {to_string(*this), " has the value '", detail::short_name(key), "' already"},
         {"Use set to add or replace."});
  }
  return ensure_value(key);
}

void* Entity::ensure_value(const AnyKey& key) const {
  detail::EntityStore& store = detail::entities();
  if (!store.alive(*this)) detail::fail_missing(*this, key);
  return store.ensure(*this, key);
}

void Entity::add(const Tag& tag) const { static_cast<void>(ensure_value(tag)); }

bool Entity::remove(const AnyKey& key) const {
  TW_ASSERT(key.slot != builtin::transform.slot, "every entity has a transform");
  return has(key) && detail::entities().remove(*this, key);
}

void Entity::tw_write(ValueWriter& writer) const {
  id_ == 0 ? writer.null() : writer.unsigned_integer(id_);
}

void Entity::tw_read(ValueReader& reader, const Json& json) {
  if (json.is_null()) {
    id_ = 0;
  } else if (auto* scene = dynamic_cast<detail::SceneReader*>(&reader)) {
    *this = scene->resolve(json);
  } else {
    reader.read(json, id_);
  }
}

Entity create_entity(const EntityOptions& options) {
  detail::EntityStore& store = detail::entities();
  if (options.parent != Entity()) store.require_alive(options.parent, "give a child to");
  const Entity entity = store.create(options.parent);
  *store.find(entity, builtin::transform) = {options.position, options.rotation, options.scale};
  if (!options.name.empty()) entity.set_name(options.name);
  return entity;
}

Entity find_entity(Name name) {
  const detail::EntityStore* store = detail::viewed_entities();
  if (store == nullptr || name.empty()) return {};
  Entity oldest;
  const detail::Column* births = store->column(builtin::transform.slot);
  store->for_each(detail::label_key, [&](Entity entity, const detail::Label& label) {
    if (label.name == name && births->row_of(entity.raw()) < births->row_of(oldest.raw())) {
      oldest = entity;
    }
  });
  return oldest;
}

std::size_t entity_count() {
  const detail::EntityStore* store = detail::viewed_entities();
  const detail::Column* all = store != nullptr ? store->column(builtin::transform.slot) : nullptr;
  return all != nullptr ? all->count() : 0;
}

std::string to_string(Entity entity) {
  const AllowHeap allow;
  const Name name = detail::current_world.readable != nullptr ? entity.name() : Name();
  return concat({name.empty() ? "entity" : name.text(), '#', entity.raw()});
}

}  // namespace tw
