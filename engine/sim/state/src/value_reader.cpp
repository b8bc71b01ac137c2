#include <cstdint>
#include <utility>
#include <vector>

#include <tickwork/core/heap_watch.hpp>
#include <tickwork/json/json_reader.hpp>
#include <tickwork/state/describe.hpp>
#include <tickwork/state/value_reader.hpp>

#include "integers.hpp"

namespace tw {
namespace {

constexpr std::size_t kept_problem_limit = 100;

/// Hands what `attempt` reads to `store`, or reports why it could not.
template <class Attempt, class Store>
void read_with(ValueReader& reader, Attempt attempt, Store store) {
  auto result = [&] {
    const AllowHeap allow;
    return attempt();
  }();
  if (result) {
    store(*result);
  } else {
    reader.report(std::move(result.error()));
  }
}

void read_integer(ValueReader& reader, const Type& type, const Json& json, void* value) {
  const auto store = [&](auto number) {
    detail::store_integer(type, value, static_cast<std::uint64_t>(number));
  };
  const unsigned shift = detail::unused_bit_count(type);
  if (type.kind == TypeKind::signed_integer) {
    const auto most = static_cast<std::int64_t>(std::uint64_t{INT64_MAX} >> shift);
    read_with(reader, [&] { return read_int(json, reader.label(), -most - 1, most); }, store);
  } else {
    read_with(reader, [&] { return read_uint(json, reader.label(), UINT64_MAX >> shift); }, store);
  }
}

void read_real(ValueReader& reader, const Type& type, const Json& json, void* value) {
  if (type.size_bytes == sizeof(float)) {
    read_with(
        reader, [&] { return read_float(json, reader.label()); },
        [&](float number) { *static_cast<float*>(value) = number; });
  } else {
    read_with(
        reader, [&] { return read_double(json, reader.label()); },
        [&](double number) { *static_cast<double*>(value) = number; });
  }
}

void store_text(const Type& type, std::string_view text, void* value) {
  if (type.kind == TypeKind::name) {
    *static_cast<Name*>(value) = Name::intern(text);
  } else {
    *static_cast<String*>(value) = text;
  }
}

void read_enumeration(ValueReader& reader, const Type& type, const Json& json, void* value) {
  if (!json.is_string()) {
    reader.read(type.element(), json, value);
    return;
  }
  for (int number = 0; number < named_enumerator_limit; ++number) {
    if (!json.as_string().empty() && enumerator_name(type, number) == json.as_string()) {
      detail::store_integer(type, value, static_cast<std::uint64_t>(number));
      return;
    }
  }
  const AllowHeap allow;
  std::vector<std::string_view> names;
  for (int number = 0; number < named_enumerator_limit; ++number) {
    if (const auto name = enumerator_name(type, number); !name.empty()) names.push_back(name);
  }
  reader.error(
      json, "state.unknown_enumerator",
      {"'", reader.label(), "' is a ", type.name, ", which has no value '", json.as_string(), "'"},
      {suggest_name(json.as_string(), names)});
}

void refuse_field(ValueReader& reader, const Type& type, const JsonMember& member) {
  const AllowHeap allow;
  std::vector<std::string_view> names;
  for (const Field& field : type.fields) names.push_back(field.name);
  reader.report({.code = "state.unknown_field",
                 .message = concat({type.name, " has no field '", member.key, "'"}),
                 .remedy = names.empty() ? "It declares none: list them in its TW_FIELDS."
                                         : suggest_name(member.key, names),
                 .place = member.place()});
}

void read_record(ValueReader& reader, const Type& type, const Json& json, void* record) {
  if (!reader.expect_object(json)) return;
  for (const JsonMember& member : json.members()) {
    std::size_t index = 0;
    while (index < type.fields.size() && type.fields[index].name != member.key) ++index;
    if (index < type.fields.size()) {
      reader.read(type.fields[index].type(), member.value, type.field(record, index), member.key);
    } else if (reader.unknown_fields() == UnknownFields::refuse) {
      refuse_field(reader, type, member);
    }
  }
}

void read_list(ValueReader& reader, const Type& type, const Json& json, void* list) {
  if (!reader.expect_array(json)) return;
  if (!type.list->reset(list, json.size())) {
    reader.error(json, "state.list_size",
                 {"'", reader.label(), "' must have ", type.list->size(list), " items, but it has ",
                  json.size()});
    return;
  }
  for (std::size_t index = 0; index < json.size(); ++index) {
    reader.read(type.element(), json.at(index), type.list->at(list, index));
  }
}

/// A key of any type, for as long as it takes to look it up.
class TemporaryKey {
public:
  explicit TemporaryKey(const Type& type)
      : type_(type), value_(detail::allocate_near(this, type.size_bytes)) {
    type_.construct(value_);
  }
  ~TemporaryKey() {
    type_.destroy(value_);
    detail::free_anywhere(value_, type_.size_bytes);
  }
  TemporaryKey(const TemporaryKey&) = delete;
  TemporaryKey& operator=(const TemporaryKey&) = delete;

  [[nodiscard]] void* get() const { return value_; }

private:
  const Type& type_;
  void* value_;
};

void read_map(ValueReader& reader, const Type& type, const Json& json, void* map) {
  if (!(detail::has_text_keys(type) ? reader.expect_object(json) : reader.expect_array(json)))
    return;
  type.map->clear(map);
  for (const JsonMember& member : json.members()) {
    const TemporaryKey key(type.key());
    store_text(type.key(), member.key, key.get());
    reader.read(type.element(), member.value, type.map->insert(map, key.get()), member.key);
  }
  for (const Json& pair : json.items()) {
    if (!pair.is_array() || pair.size() != 2) {
      reader.wrong_type(pair, "a list of [key, value] pairs");
      continue;
    }
    const TemporaryKey key(type.key());
    reader.read(type.key(), pair.items()[0], key.get());
    reader.read(type.element(), pair.items()[1], type.map->insert(map, key.get()));
  }
}

void read_value(ValueReader& reader, const Type& type, const Json& json, void* value) {
  switch (type.kind) {
    case TypeKind::boolean:
      read_with(
          reader, [&] { return read_bool(json, reader.label()); },
          [&](bool flag) { *static_cast<bool*>(value) = flag; });
      break;
    case TypeKind::signed_integer:
    case TypeKind::unsigned_integer:
      read_integer(reader, type, json, value);
      break;
    case TypeKind::real:
      read_real(reader, type, json, value);
      break;
    case TypeKind::text:
    case TypeKind::name:
      read_with(
          reader, [&] { return read_string(json, reader.label()); },
          [&](std::string_view text) { store_text(type, text, value); });
      break;
    case TypeKind::enumeration:
      read_enumeration(reader, type, json, value);
      break;
    case TypeKind::record:
      read_record(reader, type, json, value);
      break;
    case TypeKind::list:
      read_list(reader, type, json, value);
      break;
    case TypeKind::optional:
      type.list->reset(value, json.is_null() ? 0 : 1);
      if (!json.is_null()) reader.read(type.element(), json, type.list->at(value, 0));
      break;
    case TypeKind::map:
      read_map(reader, type, json, value);
      break;
    case TypeKind::wrapper:
      reader.read(type.element(), json, type.unwrap(value));
      break;
    case TypeKind::custom:
      type.read(reader, json, value);
      break;
  }
}

}  // namespace

void ValueReader::read(const Type& type, const Json& json, void* value, std::string_view label) {
  const std::string_view outer_label = std::exchange(label_, label.empty() ? label_ : label);
  read_value(*this, type, json, value);
  label_ = outer_label;
}

const Json* ValueReader::find(const Json& object, std::string_view name) {
  return object.find(name);
}

bool ValueReader::expect_object(const Json& json) {
  if (!json.is_object()) wrong_type(json, "an object");
  return json.is_object();
}

bool ValueReader::expect_array(const Json& json) {
  if (!json.is_array()) wrong_type(json, "a list");
  return json.is_array();
}

void ValueReader::wrong_type(const Json& json, std::string_view expected) {
  const AllowHeap allow;
  report(tw::wrong_type(json, label_, expected));
}

void ValueReader::error(const Json& at, std::string_view code, TextPieces message,
                        TextPieces remedy) {
  const AllowHeap allow;
  report(error_at(at, std::string(code), concat(message), concat(remedy)));
}

void ValueReader::report(Diagnostic diagnostic) {
  const AllowHeap allow;
  if (problems_.size() < kept_problem_limit) problems_.push_back(std::move(diagnostic));
}

}  // namespace tw
