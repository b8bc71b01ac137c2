#include "store.hpp"

namespace tw {

Vec3 Transform3D::unapply(Vec3 point) const {
  const Vec3 turned = inverse(rotation) * (point - position);
  const auto undo = [](float value, float factor) { return factor != 0 ? value / factor : 0; };
  return {undo(turned.x, scale.x), undo(turned.y, scale.y), undo(turned.z, scale.z)};
}

Transform3D combine(const Transform3D& parent, const Transform3D& child) {
  return {.position = parent.apply(child.position),
          .rotation = parent.rotation * child.rotation,
          .scale = parent.scale * child.scale,
          .teleports = parent.teleports + child.teleports};
}

Transform3D Entity::world_transform_3d() const {
  if (!alive()) detail::fail_dead(*this, "find the position of");
  const detail::EntityStore& store = *detail::viewed_entities();
  const Transform3D* own = store.find(*this, builtin::transform_3d);
  Transform3D placed = own != nullptr ? *own : Transform3D();
  for (Entity above = store.node(*this).parent; above != Entity();
       above = store.node(above).parent) {
    if (const Transform3D* outer = store.find(above, builtin::transform_3d)) {
      placed = combine(*outer, placed);
    }
  }
  return placed;
}

void Entity::set_position_3d(Vec3 position) const {
  transform_3d().position =
      parent() == Entity() ? position : parent().world_transform_3d().unapply(position);
}

void Entity::teleport_3d(Vec3 position) const {
  set_position_3d(position);
  ++transform_3d().teleports;
}

void Entity::set_rotation_3d(Quat rotation) const {
  transform_3d().rotation =
      parent() == Entity() ? rotation : inverse(parent().rotation_3d()) * rotation;
}

}  // namespace tw
