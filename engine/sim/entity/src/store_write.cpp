#include "store.hpp"

namespace tw::detail {
namespace {

enum class ValueGroup : std::uint8_t { builtin, tags, values };

ValueGroup group_of(const AnyKey& key) {
  if (is_builtin(key)) return ValueGroup::builtin;
  return key.value_type == nullptr ? ValueGroup::tags : ValueGroup::values;
}

void write_group(ValueWriter& writer, const EntityStore& store, Entity entity, ValueGroup group) {
  bool opened = false;
  for (const Column* column : store.columns()) {
    const AnyKey& key = column->key();
    const void* value = column->find(entity.raw());
    if (value == nullptr || group_of(key) != group) continue;
    if (group != ValueGroup::builtin && !std::exchange(opened, true)) {
      writer.key(group == ValueGroup::tags ? "tags" : "values");
      group == ValueGroup::tags ? writer.begin_array(true) : writer.begin_object();
    }
    if (group == ValueGroup::tags) {
      writer.text(key.name.text());
      continue;
    }
    writer.key(short_name(key));
    key.value_type != nullptr ? writer.write(key.value_type->type(), value) : writer.boolean(true);
  }
  if (opened) group == ValueGroup::tags ? writer.end_array() : writer.end_object();
}

void write_behaviours(ValueWriter& writer, const Behaviours& all, Entity entity) {
  const BehaviourRecord* record = all.first_of(entity);
  if (record == nullptr) return;
  writer.key("behaviours");
  writer.begin_object();
  for (; record != nullptr; record = all.next_of_entity(*record)) {
    writer.key(record->type->name.text());
    writer.begin_object();
    writer.member("serial", all.serial_of(*record));
    writer.member("switched_on", bool{record->switched_on});
    writer.member("initialised", bool{record->initialised});
    writer.member("enabled", bool{record->enabled});
    writer.key("fields");
    writer.write(record->type->type(), record->behaviour());
    writer.end_object();
  }
  writer.end_object();
}

void write_entity(ValueWriter& writer, const EntityStore& store, Entity entity) {
  const EntityNode& node = store.node(entity);
  writer.key(to_string(entity));
  writer.begin_object();
  if (node.first_child != Entity()) {
    writer.key("children");
    writer.begin_array(true);
    for (Entity at = node.first_child; at != Entity(); at = store.node(at).next) writer.write(at);
    writer.end_array();
  }
  if (node.owner != ProcessHandle()) writer.member("owner", node.owner);
  if (node.mask != mask::pausable) writer.member("mask", node.mask);
  if (node.has(EntityNode::disabled)) writer.member("enabled", false);
  write_group(writer, store, entity, ValueGroup::builtin);
  write_group(writer, store, entity, ValueGroup::tags);
  write_group(writer, store, entity, ValueGroup::values);
  write_behaviours(writer, store.behaviours, entity);
  writer.end_object();
}

bool is_in_order_of_birth(const Column& column, const Column& births) {
  std::uint32_t last_row = 0;
  bool ordered = true;
  column.for_each([&](std::uint32_t entity, void* /*value*/) {
    const std::uint32_t row = births.row_of(entity);
    ordered = ordered && row >= last_row;
    last_row = row;
  });
  return ordered;
}

/// Queries go in the order in which entities got a key. Most got it at birth, which needs no list.
void write_orders(ValueWriter& writer, const EntityStore& store, std::string_view name, bool tags) {
  writer.key(name);
  writer.begin_object();
  for (const Column* column : store.columns()) {
    const AnyKey& key = column->key();
    if ((group_of(key) == ValueGroup::tags) != tags) continue;
    if (is_in_order_of_birth(*column, *store.column(builtin::transform.slot))) continue;
    writer.key(key.name.text());
    writer.begin_array(true);
    column->for_each(
        [&](std::uint32_t entity, void* /*value*/) { writer.unsigned_integer(entity); });
    writer.end_array();
  }
  writer.end_object();
}

}  // namespace

void EntityStore::tw_write(ValueWriter& writer) const {
  writer.begin_object();
  writer.member("scene", scene);
  for_each(builtin::transform,
           [&](Entity entity, const Transform& /*at*/) { write_entity(writer, *this, entity); });
  writer.member("next_scene", next_scene);
  writer.member("edit_mode", behaviours.edit_mode());
  writer.member("places", static_cast<std::uint32_t>(nodes_.size() - 1));
  writer.member("free_ids", free_ids_);
  writer.member("last_behaviour_serial", behaviours.last_serial());
  write_orders(writer, *this, "value_order", false);
  write_orders(writer, *this, "tag_order", true);
  writer.member("scene_roots", scene_roots);
  writer.end_object();
}

}  // namespace tw::detail
