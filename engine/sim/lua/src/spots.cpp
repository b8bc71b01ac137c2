#include "spots.hpp"

#include <algorithm>
#include <cstring>

#include <tickwork/model/list.hpp>
#include <tickwork/model/map.hpp>

#include "items.hpp"
#include "value.hpp"

namespace tw::lua {
namespace {

using modelling::Dictionary;
using modelling::LooseNode;
using modelling::NodeKind;

constexpr std::uint64_t signed_key_bias = modelling::KeyForm<std::int64_t>::bias;

void require_room(std::size_t size) {
  if (size <= max_item_count) return;
  fail("lua.too_many_items", {"a script may fill a list or a map to ", max_item_count, " items"},
       {"Look for something that is added and never removed."});
}

Value copy_of(const Spot& container) {
  if (container.type->assign == nullptr) {
    fail("lua.read_only", {"a script cannot change a ", container.type->name, " of ",
                           container.type->element().name, ", whose items cannot be copied"});
  }
  Value copy(*container.type);
  container.type->assign(copy.get(), container.value);
  return copy;
}

LooseNode new_item(const modelling::Node& container) {
  const modelling::NodeType& type = container.tw_type->element();
  if (type.create == nullptr) {
    fail("lua.no_default", {"a script cannot make a ", type.type().name, ", which is abstract"});
  }
  return LooseNode(type.create());
}

std::uint64_t key_bias(const Type& type) {
  const Type& number = type.kind == TypeKind::enumeration ? type.element() : type;
  return number.kind == TypeKind::signed_integer ? signed_key_bias : 0;
}

modelling::KeyView key_view(const Spot& map, const void* erased) {
  const Spot key = spot_at(map.type->key(), const_cast<void*>(erased));
  if (key.type->kind == TypeKind::text) return {.text = *static_cast<const String*>(key.value)};
  if (key.type->kind == TypeKind::name) {
    return modelling::KeyForm<Name>::view(*static_cast<const Name*>(key.value));
  }
  const auto bits = static_cast<std::uint64_t>(integer_at(*key.type, key.value));
  return {.number = bits ^ key_bias(*key.type)};
}

void set_key(const Spot& key, const modelling::KeyView& view) {
  if (key.type->kind == TypeKind::text) {
    *static_cast<String*>(key.value) = view.text;
  } else if (key.type->kind == TypeKind::name) {
    *static_cast<Name*>(key.value) = Name::intern(view.text);
  } else {
    const std::uint64_t bits = view.number ^ key_bias(*key.type);
    std::memcpy(key.value, &bits, key.type->size_bytes);
  }
}

template <class Visit>
void visit_plain_entries(const Type& type, const void* map, Visit visit) {
  const auto call = [](void* erased, const void* key, const void* value) {
    (*static_cast<Visit*>(erased))(const_cast<void*>(key), const_cast<void*>(value));
  };
  type.map->for_each(map, call, &visit);
}

bool is_same_key(const Type& type, const void* left, const void* right) {
  return !key_is_less(type, left, right) && !key_is_less(type, right, left);
}

void resize_node(modelling::Node& node, std::size_t size) {
  if (node.tw_type->kind == NodeKind::slot) {
    static_cast<modelling::Slot&>(node).replace(size != 0 ? new_item(node) : LooseNode());
    return;
  }
  auto& list = static_cast<modelling::List&>(node);
  if (list.size() > size) list.erase(size, list.size() - size);
  while (list.size() < size) list.insert_node(list.size(), new_item(node));
}

}  // namespace

Spot spot_at(const Type& type, void* value, modelling::Node* tracked) {
  if (type.kind == TypeKind::wrapper) return spot_at(type.element(), type.unwrap(value), tracked);
  return {.type = &type, .value = value, .tracked = tracked};
}

Spot spot_of(modelling::Node& node) {
  const modelling::NodeType& type = *node.tw_type;
  if (type.kind == NodeKind::value) return spot_at(type.type(), type.self(&node), &node);
  return {.type = &type.type(), .value = type.self(&node), .node = &node};
}

Form form_of(const Spot& spot) {
  if (spot.node != nullptr) {
    const NodeKind kind = spot.node->tw_type->kind;
    if (kind == NodeKind::object) return Form::record;
    if (kind == NodeKind::slot) return Form::optional;
    return kind == NodeKind::list ? Form::list : Form::map;
  }
  const TypeKind kind = spot.type->kind;
  if (kind == TypeKind::record) return Form::record;
  if (kind == TypeKind::optional) return Form::optional;
  if (kind == TypeKind::list) return Form::list;
  return kind == TypeKind::map ? Form::map : Form::single;
}

Spot inside(Spot spot) {
  while (spot && form_of(spot) == Form::optional) {
    spot = size_of(spot) != 0 ? item_at(spot, 0) : Spot();
  }
  return spot;
}

void note_change(const Spot& spot) {
  if (spot.tracked != nullptr && spot.tracked->tw_parent != nullptr) {
    modelling::record_value(*spot.tracked);
  }
}

Spot field_at(const Spot& record, std::size_t index) {
  void* field = record.type->field(record.value, index);
  if (record.node != nullptr) return spot_of(*record.node->tw_type->fields[index]().node(field));
  return spot_at(record.type->fields[index].type(), field, record.tracked);
}

Spot find_field(const Spot& record, std::string_view name) {
  const std::span<const Field> fields = record.type->fields;
  const auto found = std::ranges::find(fields, name, &Field::name);
  if (found == fields.end()) return {};
  return field_at(record, static_cast<std::size_t>(found - fields.begin()));
}

std::vector<std::string_view> field_names_of(const Type& record) {
  std::vector<std::string_view> names;
  for (const Field& field : record.fields) names.push_back(field.name);
  return names;
}

std::size_t size_of(const Spot& container) {
  const Type& type = *container.type;
  if (container.node == nullptr) {
    return type.list != nullptr ? type.list->size(container.value)
                                : type.map->size(container.value);
  }
  const Form form = form_of(container);
  if (form == Form::list) return static_cast<modelling::List*>(container.node)->size();
  if (form == Form::map) return static_cast<Dictionary*>(container.node)->size();
  return static_cast<modelling::Slot*>(container.node)->child != nullptr ? 1 : 0;
}

Spot item_at(const Spot& list, std::size_t index) {
  if (list.node == nullptr) {
    return spot_at(list.type->element(), list.type->list->at(list.value, index), list.tracked);
  }
  return spot_of(form_of(list) == Form::list
                     ? static_cast<modelling::List*>(list.node)->node_at(index)
                     : *static_cast<modelling::Slot*>(list.node)->child);
}

void resize(const Spot& list, std::size_t size) {
  const std::size_t old_size = size_of(list);
  if (size == old_size) return;
  if (size > old_size) require_room(size);
  note_change(list);
  if (list.node != nullptr) {
    resize_node(*list.node, size);
  } else if (Items* items = Items::at(*list.type, list.value)) {
    items->resize(size);
  } else {
    const ListAccess& access = *list.type->list;
    const std::size_t kept_count = std::min(size, old_size);
    const Value old = kept_count != 0 ? copy_of(list) : Value();
    if (!access.reset(list.value, size)) {
      fail("lua.wrong_type", {"this list has ", old_size, " items, and cannot have ", size});
    }
    for (std::size_t index = 0; index < kept_count; ++index) {
      list.type->element().assign(access.at(list.value, index), access.at(old.get(), index));
    }
  }
}

Spot find_entry(const Spot& map, const void* key) {
  if (map.node != nullptr) {
    modelling::Node* item = static_cast<Dictionary*>(map.node)->find_node(key_view(map, key));
    return item != nullptr ? spot_of(*item) : Spot();
  }
  void* found = nullptr;
  if (const Items* items = Items::at(*map.type, map.value)) {
    found = items->find(key);
  } else {
    visit_plain_entries(*map.type, map.value, [&](void* other, void* value) {
      if (is_same_key(map.type->key(), key, other)) found = value;
    });
  }
  return found != nullptr ? spot_at(map.type->element(), found, map.tracked) : Spot();
}

Spot insert_entry(const Spot& map, const void* key) {
  if (const Spot found = find_entry(map, key)) return found;
  require_room(size_of(map) + 1);
  note_change(map);
  if (map.node == nullptr) {
    return spot_at(map.type->element(), map.type->map->insert(map.value, key), map.tracked);
  }
  auto& dictionary = static_cast<Dictionary&>(*map.node);
  return spot_of(dictionary.set_node(key_view(map, key), new_item(dictionary)));
}

void erase_entry(const Spot& map, const void* key) {
  note_change(map);
  if (map.node != nullptr) {
    static_cast<Dictionary*>(map.node)->erase_node(key_view(map, key));
  } else if (Items* items = Items::at(*map.type, map.value)) {
    items->erase(key);
  } else {
    const Type& type = *map.type;
    const Value old = copy_of(map);
    type.map->clear(map.value);
    visit_plain_entries(type, old.get(), [&](void* other, void* value) {
      if (is_same_key(type.key(), key, other)) return;
      type.element().assign(type.map->insert(map.value, other), value);
    });
  }
}

void clear_entries(const Spot& map) {
  note_change(map);
  map.node != nullptr ? static_cast<Dictionary*>(map.node)->clear()
                      : map.type->map->clear(map.value);
}

void for_each_entry(const Spot& map, FunctionRef<void(const Spot& key, const Spot& item)> visit) {
  if (map.node == nullptr) {
    visit_plain_entries(*map.type, map.value, [&](void* key, void* value) {
      visit(spot_at(map.type->key(), key), spot_at(map.type->element(), value, map.tracked));
    });
    return;
  }
  const Value room(map.type->key());
  const Spot key = spot_at(room.type(), room.get());
  modelling::Entry* entry = static_cast<Dictionary*>(map.node)->first_entry;
  for (entry = first_filled(entry); entry != nullptr; entry = first_filled(entry->next)) {
    set_key(key, entry->key());
    visit(key, spot_of(*entry->child));
  }
}

}  // namespace tw::lua
