#include <vector>

#include <tickwork/entity/proxy.hpp>

#include "store.hpp"

namespace tw {
namespace {

/// The one way round a read-only world, and only to fields that are in no hash.
template <class T>
void set_cosmetic(Entity target, T Sprite::* field, T value) {
  if (const Sprite* sprite = target.try_read(builtin::sprite)) {
    const_cast<Sprite*>(sprite)->*field = value;
  }
}

/// Null where the stand-in is to be used.
const detail::ProxyType* chosen_proxy(Entity entity, const CatalogueEntry& wanted) {
  const auto* bound = entity.try_read(detail::proxies_key);
  if (bound == nullptr || detail::entities().proxy_stand_ins) return nullptr;
  for (const auto& [interface_name, implementation] : *bound) {
    if (interface_name.id() != wanted.id) continue;
    // A save may name one that this build has dropped.
    const CatalogueEntry* entry = find_in_catalogue("proxy", implementation.id());
    if (entry == nullptr) break;
    const auto& type = *static_cast<const detail::ProxyType*>(entry->details);
    if (type.interface_entry == &wanted) return &type;
  }
  return nullptr;
}

}  // namespace

Entity Entity::try_slot(Name slot) const {
  const auto* slots = try_read(detail::slots_key);
  if (slots == nullptr) return {};
  const auto found = slots->find(slot);
  return found != slots->end() ? found->second : Entity();
}

Entity Entity::slot(Name slot) const {
  const Entity bound = try_slot(slot);
  if (bound != Entity()) return bound;
  const AllowHeap allow;
  if (!alive()) detail::fail_dead(*this, "find a slot of");
  std::vector<std::string_view> names;
  if (const auto* slots = try_read(detail::slots_key)) {
    for (const auto& [name, target] : *slots) names.push_back(name.text());
  }
  fail("entity.unbound_slot", {to_string(*this), " has nothing in the slot '", slot, "'"},
       {names.empty() ? "Bind it under \"slots\" in the entity's prefab."
                      : suggest_name(slot.text(), names)});
}

void Entity::bind_slot(Name slot, Entity target) const {
  auto& slots = get_or_add(detail::slots_key);
  if (target == Entity()) {
    slots.erase(slot);
  } else {
    slots[slot] = target;
  }
}

void use_proxy_stand_ins(World& world, bool stand_ins) {
  world.part<detail::EntityStore>().proxy_stand_ins = stand_ins;
}

namespace detail {

void ProxyBase::set_tint(Entity target, Color tint) { set_cosmetic(target, &Sprite::tint, tint); }
void ProxyBase::set_flash(Entity target, float flash) {
  set_cosmetic(target, &Sprite::flash, flash);
}
void ProxyBase::set_visible(Entity target, bool visible) {
  set_cosmetic(target, &Sprite::visible, visible);
}
void ProxyBase::set_layer(Entity target, int layer) { set_cosmetic(target, &Sprite::layer, layer); }
void ProxyBase::set_offset(Entity target, Vec2 offset) {
  set_cosmetic(target, &Sprite::offset, offset);
}

void write_proxy_schema(ValueWriter& writer, const CatalogueEntry& entry) {
  writer.key("interface");
  writer.text(static_cast<const ProxyType*>(entry.details)->interface_entry->name);
}

void call_proxy(Entity entity, const ProxyType& stand_in, ProxyCall call) {
  entities().require_alive(entity, "call a proxy of");
  const ProxyType* chosen = chosen_proxy(entity, *stand_in.interface_entry);
  const ReadScope read_only(world());
  (chosen != nullptr ? *chosen : stand_in).make_and_call(entity, call);
}

void bind_proxy(Entity entity, const CatalogueEntry& implementation) {
  const auto& type = *static_cast<const ProxyType*>(implementation.details);
  entity.get_or_add(proxies_key)[Name::intern(type.interface_entry->name)] =
      Name::intern(implementation.name);
}

}  // namespace detail
}  // namespace tw
