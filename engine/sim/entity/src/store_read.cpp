#include <algorithm>
#include <charconv>
#include <vector>

#include <tickwork/json/json.hpp>
#include <tickwork/state/value_reader.hpp>

#include "store.hpp"

namespace tw::detail {

/// Fills an empty store from a save, which may have been edited or migrated. What this build no
/// longer has is dropped, and what could not be a world's state is refused.
class StoreLoader {
public:
  StoreLoader(EntityStore& store, ValueReader& reader) : store_(store), reader_(reader) {}

  void load(const Json& json) {
    reader_.member(json, "scene", store_.scene);
    reader_.member(json, "next_scene", store_.next_scene);
    reader_.member(json, "scene_roots", store_.scene_roots);
    create_all(json);
    read_free_ids(json);
    if (!reader_.ok()) return;
    read_orders(json.find("value_order"), false);
    read_orders(json.find("tag_order"), true);
    for (const Entity entity : born_) read_entity(entity, *saved_[entity.index()]);
    std::ranges::stable_sort(behaviours_, {}, &SavedBehaviour::serial);
    for (const SavedBehaviour& saved : behaviours_) read_behaviour(saved);
    std::uint64_t last_serial = 0;
    bool editing = false;
    reader_.member(json, "last_behaviour_serial", last_serial);
    reader_.member(json, "edit_mode", editing);
    store_.behaviours.skip_serials_to(std::min(last_serial, highest_serial));
    store_.behaviours.load_edit_mode(editing);
  }

private:
  static constexpr std::uint64_t highest_serial = std::uint64_t{1} << 62U;

  struct SavedBehaviour {
    Entity entity;
    const BehaviourType* type;
    const Json* json;
    std::uint64_t serial = 0;
  };

  void refuse(const Json& at, TextPieces message) {
    reader_.error(at, "entity.bad_state", message, {"The file is damaged, or was edited wrongly."});
  }

  /// Each place belongs to one entity, living or yet to be born.
  bool take_place(Entity entity, const Json& at) {
    const bool valid = entity.index() != 0 && entity.index() < saved_.size() &&
                       entity.raw() >> entity_index_bits <= last_generation &&
                       saved_[entity.index()] == nullptr;
    if (valid) {
      saved_[entity.index()] = &at;
    } else {
      refuse(at, {"the entity ID ", entity.raw(), " is out of range, or is used twice"});
    }
    return valid;
  }

  void create_all(const Json& json) {
    std::uint32_t places = 0;
    reader_.member(json, "places", places);
    if (places > max_entity_index)
      return refuse(json.at("places"), {"there are too many entities"});
    store_.nodes_.resize(places + 1);
    saved_.resize(places + 1);
    for (const JsonMember& member : json.members()) {
      const std::size_t mark = member.key.rfind('#');
      if (mark == std::string::npos) continue;
      std::uint32_t id = 0;
      std::from_chars(member.key.data() + mark + 1, member.key.data() + member.key.size(), id);
      const Entity entity = Entity::from_raw(id);
      if (!reader_.expect_object(member.value) || !take_place(entity, member.value)) continue;
      store_.node(entity).self = entity;
      store_.ensure(entity, builtin::transform);
      born_.push_back(entity);
    }
  }

  void read_free_ids(const Json& json) {
    reader_.member(json, "free_ids", store_.free_ids_);
    for (const std::uint32_t id : store_.free_ids_) {
      take_place(Entity::from_raw(id), json.at("free_ids"));
    }
  }

  [[nodiscard]] static std::optional<AnyKey> find_any(std::string_view name, bool tag) {
    if (!tag && !name.starts_with(builtin_prefix)) return find_key(world().content(), name);
    const AnyKey* key = tag ? find_tag(name) : find_program_key(name);
    return key != nullptr ? std::optional(*key) : std::nullopt;
  }

  [[nodiscard]] static bool holds(const Json& entity, const AnyKey& key) {
    if (is_builtin(key)) return entity.contains(short_name(key));
    const Json* group = entity.find(key.value_type != nullptr ? "values" : "tags");
    if (group == nullptr) return false;
    return group->contains(key.name.text()) ||
           std::ranges::any_of(group->items(), [&](const Json& tag) {
             return tag.is_string() && tag.as_string() == key.name.text();
           });
  }

  void read_orders(const Json* orders, bool tags) {
    if (orders == nullptr || !reader_.expect_object(*orders)) return;
    for (const JsonMember& member : orders->members()) {
      const std::optional<AnyKey> key = find_any(member.key, tags);
      if (!key) continue;
      Vector<Entity> order;
      reader_.read(member.value, order);
      for (const Entity entity : order) {
        if (store_.alive(entity) && holds(*saved_[entity.index()], *key))
          store_.ensure(entity, *key);
      }
    }
  }

  void read_value(Entity entity, const std::optional<AnyKey>& key, const Json& json) {
    if (!key) return;
    void* value = store_.ensure(entity, *key);
    if (key->value_type != nullptr) {
      reader_.read(key->value_type->type(), json, value, short_name(*key));
    }
  }

  void read_entity(Entity entity, const Json& json) {
    Mask mask = mask::pausable;
    bool enabled = true;
    Vector<Name> tags;
    reader_.member(json, "mask", mask);
    reader_.member(json, "enabled", enabled);
    reader_.member(json, "owner", store_.node(entity).owner);
    reader_.member(json, "tags", tags);
    store_.set_mask(entity, mask);
    store_.node(entity).set(EntityNode::disabled, !enabled);
    for (const Name tag : tags) read_value(entity, find_any(tag.text(), true), json);
    for (const JsonMember& member : json.members()) {
      if (member.key == "children") {
        read_children(entity, member.value);
      } else if (member.key == "behaviours") {
        list_behaviours(entity, member.value);
      } else if (member.key != "values") {
        read_value(entity, find_any(concat({builtin_prefix, member.key}), false), member.value);
      } else if (reader_.expect_object(member.value)) {
        for (const JsonMember& value : member.value.members()) {
          read_value(entity, find_key(world().content(), value.key), value.value);
        }
      }
    }
  }

  void read_children(Entity parent, const Json& json) {
    Vector<Entity> children;
    reader_.read(json, children);
    for (const Entity child : children) {
      if (store_.alive(child) && store_.node(child).parent == Entity() &&
          !store_.is_within(parent, child)) {
        store_.link(child, parent);
      } else {
        refuse(json, {"entity ", child.raw(), " cannot be a child of entity ", parent.raw(),
                      ": it is missing, has another parent, or is above it"});
      }
    }
  }

  void list_behaviours(Entity entity, const Json& json) {
    if (!reader_.expect_object(json)) return;
    for (const JsonMember& member : json.members()) {
      const CatalogueEntry* entry = find_in_catalogue("behaviour", member.key);
      if (entry == nullptr || !reader_.expect_object(member.value)) continue;
      behaviours_.push_back(
          {entity, static_cast<const BehaviourType*>(entry->details), &member.value});
      reader_.member(member.value, "serial", behaviours_.back().serial);
    }
  }

  void read_behaviour(const SavedBehaviour& saved) {
    if (saved.serial <= store_.behaviours.last_serial() || saved.serial > highest_serial) {
      return refuse(*saved.json, {"each behaviour needs a serial of its own, from 1 up"});
    }
    store_.behaviours.skip_serials_to(saved.serial - 1);
    BehaviourRecord& record = store_.behaviours.attach(saved.entity, *saved.type);
    saved.type->type().construct(record.behaviour());
    bool switched_on = true;
    bool initialised = true;
    bool enabled = true;
    reader_.member(*saved.json, "switched_on", switched_on);
    reader_.member(*saved.json, "initialised", initialised);
    reader_.member(*saved.json, "enabled", enabled);
    record.switched_on = switched_on;
    record.initialised = initialised;
    record.enabled = enabled && initialised;
    if (const Json* fields = saved.json->find("fields")) {
      reader_.read(saved.type->type(), *fields, record.behaviour(), saved.type->name.text());
    }
  }

  EntityStore& store_;
  ValueReader& reader_;
  std::vector<const Json*> saved_;  ///< By index.
  std::vector<Entity> born_;
  std::vector<SavedBehaviour> behaviours_;
};

void EntityStore::tw_read(ValueReader& reader, const Json& json) {
  if (reader.expect_object(json)) StoreLoader(*this, reader).load(json);
}

}  // namespace tw::detail
