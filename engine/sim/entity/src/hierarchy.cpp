#include <algorithm>

#include "store.hpp"

namespace tw {
namespace detail {

void EntityStore::link(Entity child, Entity parent) {
  EntityNode& linked = node(child);
  Entity& first = node(parent).first_child;
  linked.parent = parent;
  if (first == Entity()) {
    first = child;
  } else {
    linked.previous = node(first).previous;
    node(linked.previous).next = child;
  }
  node(first).previous = child;
}

void EntityStore::unlink(Entity child) {
  EntityNode& linked = node(child);
  if (linked.parent == Entity()) return;
  Entity& first = node(linked.parent).first_child;
  node(linked.next != Entity() ? linked.next : first).previous = linked.previous;
  (first == child ? first : node(linked.previous).next) = linked.next;
  linked.parent = linked.next = linked.previous = Entity();
}

bool EntityStore::is_within(Entity entity, Entity ancestor) const {
  if (node(ancestor).first_child == Entity()) return entity == ancestor;
  while (entity != Entity() && entity != ancestor) entity = node(entity).parent;
  return entity == ancestor;
}

Entity EntityStore::next_within(Entity entity, Entity top) const {
  if (node(entity).first_child != Entity()) return node(entity).first_child;
  while (entity != top && node(entity).next == Entity()) entity = node(entity).parent;
  return entity == top ? Entity() : node(entity).next;
}

}  // namespace detail

Entity Entity::parent() const {
  const detail::EntityNode* node = detail::viewed_node(*this);
  return node != nullptr ? node->parent : Entity();
}

Entity Entity::first_child() const {
  const detail::EntityNode* node = detail::viewed_node(*this);
  return node != nullptr ? node->first_child : Entity();
}

Entity Entity::next_sibling() const {
  const detail::EntityNode* node = detail::viewed_node(*this);
  return node != nullptr ? node->next : Entity();
}

Vector<Entity> Entity::children() const {
  Vector<Entity> found;
  for (Entity at = first_child(); at != Entity(); at = at.next_sibling()) found.push_back(at);
  return found;
}

Vector<Entity> Entity::descendants() const {
  Vector<Entity> found;
  const detail::EntityStore* store = detail::viewed_entities();
  for (Entity at = first_child(); at != Entity(); at = store->next_within(at, *this)) {
    found.push_back(at);
  }
  return found;
}

Entity Entity::child(std::string_view path) const {
  Entity at = *this;
  while (at != Entity() && !path.empty()) {
    const std::string_view name = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(path.size(), name.size() + 1));
    at = at.first_child();
    while (at != Entity() && at.name().text() != name) at = at.next_sibling();
  }
  return at;
}

void Entity::set_parent(Entity parent) const {
  detail::EntityStore& store = detail::entities();
  store.require_alive(*this, "reparent");
  if (parent != Entity()) {
    store.require_alive(parent, "give a child to");
    if (store.is_within(parent, *this)) {
      fail("entity.cycle", {to_string(*this), " cannot be a child of ", to_string(parent),
                            ", which is itself or its descendant"});
    }
  }
  store.unlink(*this);
  if (parent != Entity()) store.link(*this, parent);
}

}  // namespace tw
