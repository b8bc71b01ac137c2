#include <tickwork/entity/value_ref.hpp>
#include <tickwork/json/json.hpp>
#include <tickwork/state/value_reader.hpp>

#include "store.hpp"

namespace tw::detail {

AnyRef::AnyRef(Entity entity, const AnyKey& key) : entity_(entity), key_slot_(key.slot) {
  static_cast<void>(look_up());
}

bool AnyRef::valid() const { return key_slot_ != 0 && entity_.has(key_in_slot(key_slot_)); }

void* AnyRef::look_up() const {
  if (key_slot_ == 0) {
    fail("entity.unbound_ref", {"a ValueRef was used that refers to nothing"},
         {"Set it with entity.ref(key), usually in init. List it in TW_FIELDS, or a loaded save "
          "will not have it."});
  }
  const EntityStore* store = viewed_entities();
  const Column* column = store != nullptr ? store->column(key_slot_) : nullptr;
  const std::uint32_t row = column != nullptr ? column->row_of(entity_.raw()) : Column::no_row;
  if (row == Column::no_row) fail_missing(entity_, key_in_slot(key_slot_));
  auto* value = static_cast<std::byte*>(column->value_at(row));
  const auto offset =
      static_cast<std::size_t>(value - reinterpret_cast<std::byte*>(&column->entity_at(row)));
  // A view writes nothing to a world, not even this.
  if (current_world.writable != nullptr && offset >> offset_bits == 0) {
    value_ = value;
    row_owner_offset_ = static_cast<std::uint32_t>(offset);
  }
  return value;
}

void AnyRef::tw_hash(StateHasher& hasher) const {
  hasher.add(entity_);
  hasher.add(key_slot_ != 0 ? key_in_slot(key_slot_).name : Name());
}

void AnyRef::tw_write(ValueWriter& writer) const {
  if (key_slot_ == 0) {
    writer.null();
    return;
  }
  writer.begin_object();
  writer.member("entity", entity_);
  writer.member("key", key_in_slot(key_slot_).name);
  writer.end_object();
}

void AnyRef::read(ValueReader& reader, const Json& json, const ValueType& type) {
  *this = AnyRef();
  if (json.is_null() || !reader.expect_object(json)) return;
  Name name;
  reader.member(json, "key", name);
  const AnyKey* key = find_program_key(name.text());
  if (key != nullptr && key->value_type == &type) {
    reader.member(json, "entity", entity_);
    key_slot_ = key->slot;
  } else if (key != nullptr || reader.unknown_fields() == UnknownFields::refuse) {
    reader.error(json, "entity.unknown_key",
                 {"the game has no key '", name, "' of the type ", type.type().name},
                 {suggest_from_catalogue("key", name.text())});
  }
}

}  // namespace tw::detail
