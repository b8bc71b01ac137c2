#include "store.hpp"

#include <algorithm>
#include <utility>

#include <tickwork/process/passes.hpp>

namespace tw::detail {

EntityNode& EntityStore::require_alive(Entity entity, std::string_view action) {
  if (!alive(entity)) fail_dead(entity, action);
  return node(entity);
}

Entity EntityStore::create(Entity parent) {
  Entity entity;
  if (free_ids_.empty()) {
    if (nodes_.size() > max_entity_index) {
      fail("entity.too_many", {"a world has room for ", max_entity_index, " entities"});
    }
    entity = Entity::from_raw(static_cast<std::uint32_t>(nodes_.size()));
    nodes_.emplace_back();
  } else {
    entity = Entity::from_raw(free_ids_.back());
    free_ids_.pop_back();
  }
  node(entity).self = entity;
  set_mask(entity, parent != Entity() ? node(parent).mask : mask::pausable);
  if (parent != Entity()) link(entity, parent);
  ensure(entity, builtin::transform);
  return entity;
}

void EntityStore::kill(Entity entity) {
  if (!alive(entity) || node(entity).has(EntityNode::dying)) return;
  if (node(entity).first_child == Entity()) {
    node(entity).set(EntityNode::dying, true);
    end_life(entity);
    release(entity);
    return;
  }
  // The hooks may rearrange anything, so the doomed are listed first.
  Vector<Entity> doomed;
  for (Entity at = entity; at != Entity(); at = next_within(at, entity)) {
    if (node(at).has(EntityNode::dying)) continue;
    node(at).set(EntityNode::dying, true);
    doomed.push_back(at);
  }
  std::ranges::reverse(doomed);
  for (const Entity dying : doomed) end_life(dying);
  for (const Entity dying : doomed) release(dying);
}

void EntityStore::end_life(Entity dying) {
  const ProcessHandle owner = node(dying).owner;
  if (owner != ProcessHandle()) owner.kill();
  if (behaviours.first_of(dying) != nullptr) behaviours.remove_all(dying);
}

void EntityStore::release(Entity dying) {
  // Whatever the hooks gave it meanwhile goes too.
  while (node(dying).first_child != Entity()) {
    const Entity child = node(dying).first_child;
    unlink(child);
    kill(child);
  }
  if (behaviours.first_of(dying) != nullptr) behaviours.remove_all(dying);
  unlink(dying);
  for (Column* held : columns_) {
    if (held->has(dying.raw())) held->drop(dying.raw());
  }
  ++changes_;
  node(dying) = EntityNode{};
  // A place whose generations are spent is never used again, so no old handle comes back to life.
  if (dying.raw() >> entity_index_bits != last_generation) {
    free_ids_.push_back(dying.raw() + (1U << entity_index_bits));
  }
}

void* EntityStore::ensure(Entity living, const AnyKey& key) {
  if (key.slot >= columns_by_slot_.size()) columns_by_slot_.resize(key.slot + 1);
  Column*& held = columns_by_slot_[key.slot];
  if (held == nullptr) {
    const auto order = [](const Column* of) {
      return std::pair(of->key().name.text(), of->key().value_type != nullptr);
    };
    held = world_new<Column>(key);
    columns_.insert(std::ranges::upper_bound(columns_, order(held), {}, order), held);
  }
  if (void* value = held->find(living.raw())) return value;
  ++changes_;
  return held->add(living.raw());
}

bool EntityStore::remove(Entity entity, const AnyKey& key) {
  if (find(entity, key.slot) == nullptr) return false;
  columns_by_slot_[key.slot]->drop(entity.raw());
  ++changes_;
  return true;
}

void EntityStore::set_mask(Entity living, Mask mask) {
  node(living).mask = mask;
  flags_ever_used_ = flags_ever_used_ | mask;
}

void EntityStore::kill_those_ending_with_process() {
  const Column* marked = column(ends_with_process_tag.slot);
  if (marked == nullptr) return;
  marked->for_each([&](std::uint32_t id, void* /*value*/) {
    const Entity entity = Entity::from_raw(id);
    const ProcessHandle owner = node(entity).owner;
    if (owner != ProcessHandle() && !owner.alive()) kill(entity);
  });
}

void EntityStore::tw_phase(World& world, Phase phase) {
  if (phase == Phase::update || phase == Phase::end) kill_those_ending_with_process();
  if (phase == Phase::update) behaviours.run_pass(*this, BehaviourHook::update, blocking_mask());
  if (phase == Phase::fixed)
    behaviours.run_pass(*this, BehaviourHook::fixed_update, blocking_mask());
  if (phase == Phase::physics) refresh_values(blocking_mask());
  if (phase == Phase::late) behaviours.run_pass(*this, BehaviourHook::late_update, blocking_mask());
  if (phase == Phase::end) end_tick(world);
  grid.forget();
}

void EntityStore::refresh_values(Mask blocking) const {
  for (const Column* held : columns_) {
    const ValueType* type = held->key().value_type;
    if (type == nullptr || type->refresh == nullptr) continue;
    held->for_each([&](std::uint32_t entity, void* value) {
      if (!is_paused(Entity::from_raw(entity), blocking)) type->refresh(value, entity);
    });
  }
}

void EntityStore::end_tick(World& world) {
  if (!next_scene.empty()) enter_next_scene(*this);
  animate_sprites(*this, world.content(), blocking_mask());
  behaviours.close_holes();
  for (Column* held : columns_) held->close_holes();
}

void EntityStore::tw_hash(StateHasher& hasher) const {
  hasher.add(scene);
  hasher.add(next_scene);
  hasher.add(scene_roots);
  hasher.add(free_ids_);
  hasher.add(static_cast<std::uint32_t>(nodes_.size()));
  hasher.add_bytes(nodes_.data(), nodes_.size() * sizeof(EntityNode));
  for (const Column* held : columns_) {
    if (held->count() != 0) held->hash(hasher);
  }
  behaviours.hash(hasher);
}

}  // namespace tw::detail
