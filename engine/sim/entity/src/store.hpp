#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include <tickwork/entity/entity.hpp>
#include <tickwork/state/current_world.hpp>

#include "behaviours.hpp"
#include "column.hpp"
#include "keys.hpp"
#include "spatial_grid.hpp"

namespace tw::detail {

/// What every living entity has, apart from its values. It has no padding or pointers, so all the
/// nodes are hashed as one run of bytes. That of a dead entity is all zero.
struct EntityNode {
  enum Flag : std::uint32_t { dying = 1U, disabled = 2U };

  Entity self;
  Entity parent;
  Entity first_child;
  Entity next;
  Entity previous;  ///< For a first child, the last one.
  std::uint32_t flags = 0;
  Mask mask;
  ProcessHandle owner;  ///< May have ended since.

  [[nodiscard]] bool has(Flag flag) const { return (flags & flag) != 0; }
  void set(Flag flag, bool on) { flags = on ? flags | flag : flags & ~std::uint32_t{flag}; }
};
static_assert(std::has_unique_object_representations_v<EntityNode>);

/// A top-level entity of the current scene, as it was when the scene was last born or reloaded.
struct SceneRoot {
  std::uint64_t id = 0;
  std::uint64_t fingerprint = 0;
  TW_FIELDS(id, fingerprint)
};

/// The world's part for entities.
class EntityStore {
public:
  static constexpr std::string_view tw_name = "entities";
  static constexpr int tw_order = 10;

  [[nodiscard]] bool alive(Entity entity) const {
    return entity.index() < nodes_.size() && entity.raw() != 0 &&
           nodes_[entity.index()].self == entity;
  }
  /// A reference to a node is good until the next birth.
  [[nodiscard]] EntityNode& node(Entity living) { return nodes_[living.index()]; }
  [[nodiscard]] const EntityNode& node(Entity living) const { return nodes_[living.index()]; }
  /// `action` completes "cannot ... a dead entity".
  EntityNode& require_alive(Entity entity, std::string_view action);

  [[nodiscard]] Entity create(Entity parent);
  void kill(Entity entity);
  void link(Entity child, Entity parent);
  void unlink(Entity child);
  [[nodiscard]] bool is_within(Entity entity, Entity ancestor) const;
  /// The one after `entity` in a walk of `top`'s descendants, parents first.
  [[nodiscard]] Entity next_within(Entity entity, Entity top) const;
  [[nodiscard]] Transform world_transform(Entity living, const Transform& local) const;

  [[nodiscard]] const Column* column(std::uint32_t slot) const {
    return slot < columns_by_slot_.size() ? columns_by_slot_[slot] : nullptr;
  }
  [[nodiscard]] void* find(Entity entity, std::uint32_t slot) const {
    const Column* found = column(slot);
    return found != nullptr ? found->find(entity.raw()) : nullptr;
  }
  template <class T>
  [[nodiscard]] T* find(Entity entity, const Key<T>& key) const {
    return static_cast<T*>(find(entity, key.slot));
  }
  /// Calls `visit(Entity, T&)` for each value under the key.
  template <class T, class Visit>
  void for_each(const Key<T>& key, Visit visit) const {
    if (const Column* found = column(key.slot)) {
      found->for_each([&](std::uint32_t entity, void* value) {
        visit(Entity::from_raw(entity), *static_cast<T*>(value));
      });
    }
  }
  /// The entity's value, added if need be.
  void* ensure(Entity living, const AnyKey& key);
  bool remove(Entity entity, const AnyKey& key);
  /// By name.
  [[nodiscard]] std::span<Column* const> columns() const { return columns_; }
  /// Goes up whenever any entity gains or loses a value.
  [[nodiscard]] const std::uint64_t& changes() const { return changes_; }

  void set_mask(Entity living, Mask mask);
  [[nodiscard]] bool is_paused(Entity living, Mask blocking) const {
    return flags_ever_used_.has(blocking) && node(living).mask.has(blocking);
  }

  void tw_phase(World& world, Phase phase);
  void tw_hash(StateHasher& hasher) const;
  void tw_write(ValueWriter& writer) const;
  void tw_read(ValueReader& reader, const Json& json);

  Behaviours behaviours;
  Name scene;
  Name next_scene;
  Vector<SceneRoot> scene_roots;

  // Not declared state.
  SpatialGrid grid;
  bool proxy_stand_ins = false;

private:
  friend class StoreLoader;

  void end_life(Entity dying);
  void release(Entity dying);
  void refresh_values(Mask blocking) const;
  void kill_those_ending_with_process();
  void end_tick(World& world);

  Vector<EntityNode> nodes_ = Vector<EntityNode>(1);
  /// The IDs that dead entities' places will have next; the last is used first.
  Vector<std::uint32_t> free_ids_;
  Vector<Column*> columns_by_slot_;
  Vector<Column*> columns_;
  std::uint64_t changes_ = 0;
  Mask flags_ever_used_;  ///< Spares most passes a look at each node.
};

inline constexpr std::uint32_t max_entity_index = (1U << entity_index_bits) - 2;
/// EnTT reserves the one after it.
inline constexpr std::uint32_t last_generation = (1U << (32 - entity_index_bits)) - 2;

[[nodiscard]] inline EntityStore& entities() { return world().part<EntityStore>(); }
/// Null if the world has never had an entity.
[[nodiscard]] inline const EntityStore* viewed_entities() {
  return viewed_world().find_part<EntityStore>();
}
/// Null if it is dead.
[[nodiscard]] inline const EntityNode* viewed_node(Entity entity) {
  const EntityStore* store = viewed_entities();
  return store != nullptr && store->alive(entity) ? &store->node(entity) : nullptr;
}

[[noreturn]] void fail_dead(Entity entity, std::string_view action);
[[noreturn]] void fail_missing(Entity entity, const AnyKey& key);

/// Moves every clip on by a tick.
void animate_sprites(const EntityStore& store, const Content& content, Mask blocking);
/// Carries out a `change_scene`.
void enter_next_scene(EntityStore& store);

}  // namespace tw::detail
