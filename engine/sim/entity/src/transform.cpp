#include "store.hpp"

namespace tw {
namespace {

bool is_mirrored(const Transform& transform) {
  return (transform.scale.x < 0) != (transform.scale.y < 0);
}

/// Nothing can undo a scale of zero.
Vec2 unscale(Vec2 value, Vec2 scale) {
  return {scale.x != 0 ? value.x / scale.x : 0, scale.y != 0 ? value.y / scale.y : 0};
}

}  // namespace

Vec2 Transform::apply(Vec2 point) const {
  const Vec2 scaled = point * scale;
  return position + (rotation == 0 ? scaled : rotate(scaled, rotation));
}

Vec2 Transform::unapply(Vec2 point) const {
  const Vec2 offset = point - position;
  return unscale(rotation == 0 ? offset : rotate(offset, -rotation), scale);
}

Transform combine(const Transform& parent, const Transform& child) {
  return {.position = parent.apply(child.position),
          .rotation = parent.rotation + (is_mirrored(parent) ? -child.rotation : child.rotation),
          .scale = parent.scale * child.scale,
          .teleports = parent.teleports + child.teleports};
}

Transform detail::EntityStore::world_transform(Entity living, const Transform& local) const {
  Transform placed = local;
  for (Entity above = node(living).parent; above != Entity(); above = node(above).parent) {
    placed = combine(*find(above, builtin::transform), placed);
  }
  return placed;
}

Transform Entity::world_transform() const {
  const Transform& local = read(builtin::transform);
  return detail::viewed_entities()->world_transform(*this, local);
}

Vec2 Entity::position() const {
  const detail::EntityStore* store = detail::viewed_entities();
  const Transform* local = store != nullptr ? store->find(*this, builtin::transform) : nullptr;
  if (local == nullptr) detail::fail_dead(*this, "find the position of");
  if (store->node(*this).parent == Entity()) return local->position;
  return store->world_transform(*this, *local).position;
}

void Entity::set_position(Vec2 position) const {
  detail::EntityStore& store = detail::entities();
  const Entity above = store.require_alive(*this, "move").parent;
  store.find(*this, builtin::transform)->position =
      above == Entity() ? position : above.world_transform().unapply(position);
}

void Entity::teleport(Vec2 position) const {
  set_position(position);
  ++transform().teleports;
}

void Entity::set_rotation(float angle) const {
  const Transform above = parent() != Entity() ? parent().world_transform() : Transform();
  transform().rotation = is_mirrored(above) ? above.rotation - angle : angle - above.rotation;
}

void Entity::set_parent_in_place(Entity parent) const {
  const Transform placed = world_transform();
  set_parent(parent);
  const Transform above = parent != Entity() ? parent.world_transform() : Transform();
  set_position(placed.position);
  set_rotation(placed.rotation);
  transform().scale = unscale(placed.scale, above.scale);
  transform().teleports = placed.teleports - above.teleports;
}

}  // namespace tw
