#include <cstddef>

#include <tickwork/state/describe.hpp>
#include <tickwork/state/value_writer.hpp>

#include "integers.hpp"

namespace tw {
namespace {

std::string_view text_of(const Type& type, const void* value) {
  if (type.kind == TypeKind::name) return static_cast<const Name*>(value)->text();
  return *static_cast<const String*>(value);
}

void write_enumeration(ValueWriter& writer, const Type& type, const void* value) {
  const std::string_view name = enumerator_name(type, detail::load_signed(type, value));
  if (name.empty()) {
    writer.write(type.element(), value);
  } else {
    writer.text(name);
  }
}

void write_list(ValueWriter& writer, const Type& type, void* list) {
  const Type& element = type.element();
  const std::size_t size = type.list->size(list);
  writer.begin_array(element.kind <= TypeKind::real);
  for (std::size_t index = 0; index < size; ++index) {
    writer.write(element, type.list->at(list, index));
  }
  writer.end_array();
}

void write_map(ValueWriter& writer, const Type& type, const void* map) {
  struct Context {
    ValueWriter* writer;
    const Type* type;
  } context{.writer = &writer, .type = &type};
  const auto write_entry = [](void* erased, const void* key, const void* value) {
    const auto [out, map_type] = *static_cast<Context*>(erased);
    if (detail::has_text_keys(*map_type)) {
      out->key(text_of(map_type->key(), key));
      out->write(map_type->element(), value);
      return;
    }
    out->begin_array(false);
    out->write(map_type->key(), key);
    out->write(map_type->element(), value);
    out->end_array();
  };
  const bool as_object = detail::has_text_keys(type);
  as_object ? writer.begin_object() : writer.begin_array(false);
  type.map->for_each(map, write_entry, &context);
  as_object ? writer.end_object() : writer.end_array();
}

/// The index of the field whose name is next after `previous`.
std::size_t next_field_by_name(const Type& type, std::string_view previous) {
  std::size_t next = type.fields.size();
  for (std::size_t index = 0; index < type.fields.size(); ++index) {
    const std::string_view name = type.fields[index].name;
    if (name > previous && (next == type.fields.size() || name < type.fields[next].name)) {
      next = index;
    }
  }
  return next;
}

}  // namespace

void ValueWriter::write_fields(const Type& type, const void* record) {
  std::string_view previous;
  for (std::size_t count = 0; count < type.fields.size(); ++count) {
    const std::size_t index = options_.sorted ? next_field_by_name(type, previous) : count;
    if (index == type.fields.size()) return;
    const Field& field = type.fields[index];
    previous = field.name;
    if (field.use == FieldUse::cosmetic && !options_.cosmetic) continue;
    if (field.use == FieldUse::unverified && !options_.unverified) continue;
    key(field.name);
    write(field.type(), type.field(record, index));
  }
}

void ValueWriter::write(const Type& type, const void* value) {
  // The accessors serve reading too, so they take no const.
  void* accessible = const_cast<void*>(value);
  switch (type.kind) {
    case TypeKind::boolean:
      boolean(detail::load_unsigned(type, value) != 0);
      break;
    case TypeKind::signed_integer:
      integer(detail::load_signed(type, value));
      break;
    case TypeKind::unsigned_integer:
      unsigned_integer(detail::load_unsigned(type, value));
      break;
    case TypeKind::real:
      type.size_bytes == sizeof(float) ? real32(*static_cast<const float*>(value))
                                       : real64(*static_cast<const double*>(value));
      break;
    case TypeKind::text:
    case TypeKind::name:
      text(text_of(type, value));
      break;
    case TypeKind::enumeration:
      write_enumeration(*this, type, value);
      break;
    case TypeKind::record:
      begin_object();
      write_fields(type, value);
      end_object();
      break;
    case TypeKind::list:
      write_list(*this, type, accessible);
      break;
    case TypeKind::optional:
      type.list->size(value) == 0 ? null() : write(type.element(), type.list->at(accessible, 0));
      break;
    case TypeKind::map:
      write_map(*this, type, value);
      break;
    case TypeKind::wrapper:
      write(type.element(), type.unwrap(accessible));
      break;
    case TypeKind::custom:
      type.write(*this, value);
      break;
  }
}

}  // namespace tw
