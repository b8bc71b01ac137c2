#include "binary_reader.hpp"

#include <cstring>
#include <string>
#include <utility>

#include <tickwork/core/heap_watch.hpp>
#include <tickwork/encoding/binary.hpp>

#include "erased_value.hpp"
#include "form.hpp"
#include "keys.hpp"

namespace tw::modelling {
namespace {

using Token = BinaryToken::Kind;

/// About what a node of a tree-shaped container costs beyond its value.
constexpr std::size_t entry_overhead_bytes = 160;

bool is_bracket(const BinaryToken& token) { return token.kind >= Token::begin_array; }

/// JSON would not give other bytes back, so a save would differ from the game that made it.
bool is_utf8(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const auto lead = static_cast<std::uint8_t>(text[at++]);
    if (lead < 0x80) continue;
    const unsigned extra_count = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
    if (lead < 0xc2 || lead > 0xf4 || extra_count > text.size() - at) return false;
    std::uint32_t code = lead & (0x3fU >> extra_count);
    for (unsigned extra = 0; extra < extra_count; ++extra) {
      const auto byte = static_cast<std::uint8_t>(text[at++]);
      if ((byte & 0xc0U) != 0x80) return false;
      code = (code << 6U) | (byte & 0x3fU);
    }
    const std::uint32_t least = extra_count == 3 ? 0x10000 : extra_count == 2 ? 0x800 : 0x80;
    if (code < least || code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) return false;
  }
  return true;
}

}  // namespace

BinaryReader::BinaryReader(std::span<const std::byte> bytes) : cursor_(bytes) {
  BinaryCursor ahead(bytes);
  if (measure(ahead, ahead.next(), 0) && !ahead.at_end()) refuse({"more bytes follow it"});
}

bool BinaryReader::measure(BinaryCursor& cursor, const BinaryToken& first, int depth) {
  if (first.kind == Token::broken) return refuse({cursor.problem()});
  if (first.kind == Token::end) return refuse({"a value is missing"});
  if (!is_bracket(first)) return true;
  if (depth == max_depth) return refuse({"it nests more than ", max_depth, " deep"});
  const std::size_t array = array_sizes_.size();
  if (first.kind == Token::begin_array) array_sizes_.push_back(0);
  for (BinaryToken token = cursor.next(); token.kind != Token::end; token = cursor.next()) {
    if (first.kind == Token::begin_array) {
      ++array_sizes_[array];
    } else if (token.kind == Token::text) {
      token = cursor.next();
    } else if (token.kind != Token::broken) {
      return refuse({"a key is not text"});
    }
    if (!measure(cursor, token, depth + 1)) return false;
  }
  return true;
}

bool BinaryReader::refuse(TextPieces cause) {
  problems_.error(Json(), "model.bad_command", cause);
  return false;
}

bool BinaryReader::expect(const BinaryToken& token, Token kind, std::string_view wanted) {
  return token.kind == kind || refuse({"'", label_, "' must be ", wanted});
}

bool BinaryReader::open_array(const BinaryToken& token, std::size_t& count) {
  if (!expect(token, Token::begin_array, "a list")) return false;
  count = array_sizes_[opened_array_count_++];
  return true;
}

bool BinaryReader::spend(std::size_t size_bytes) {
  spent_bytes_ += size_bytes;
  return spent_bytes_ <= max_memory_bytes ||
         refuse({"it needs more than ", max_memory_bytes, " bytes of memory"});
}

bool BinaryReader::check_text(const BinaryToken& token, bool is_name) {
  if (!expect(token, Token::text, "text") || !spend(token.text.size())) return false;
  if (!is_utf8(token.text)) return refuse({"'", label_, "' is not UTF-8"});
  const bool fits =
      token.text.size() <= max_name_bytes && token.text.find('\0') == std::string_view::npos;
  return !is_name || fits ||
         refuse({"'", label_, "' must be a name of at most ", max_name_bytes, " bytes, none zero"});
}

bool BinaryReader::read(const Type& type, const BinaryToken& first, void* value) {
  switch (type.kind) {
    case TypeKind::text:
    case TypeKind::name:
      return read_text(type, first, value);
    case TypeKind::record:
      return expect(first, Token::begin_object, "an object") && read_members(type, next(), value);
    case TypeKind::list:
      return read_list(type, first, value);
    case TypeKind::optional:
      type.list->reset(value, first.kind == Token::null ? 0 : 1);
      return first.kind == Token::null || read(type.element(), first, type.list->at(value, 0));
    case TypeKind::map:
      return read_map(type, first, value);
    case TypeKind::wrapper:
      return read(type.element(), first, type.unwrap(value));
    case TypeKind::custom:
      return read_custom(type, first, value);
    default:
      return read_scalar(type, first, value);
  }
}

bool BinaryReader::read_scalar(const Type& type, const BinaryToken& token, void* value) {
  if (const auto number = enumerator_number(type, token.text)) {
    std::memcpy(value, &*number, type.size_bytes);
    return true;
  }
  if (is_bracket(token) || token.kind == Token::text) {
    return refuse({"'", label_, "' is not of type ", type.name});
  }
  problems_.read(type, scalar_to_json(token), value, label_);
  return ok();
}

bool BinaryReader::read_text(const Type& type, const BinaryToken& token, void* value) {
  if (!check_text(token, type.kind == TypeKind::name)) return false;
  if (type.kind == TypeKind::name) {
    *static_cast<Name*>(value) = Name::intern(token.text);
  } else {
    *static_cast<String*>(value) = token.text;
  }
  return true;
}

bool BinaryReader::read_members(const Type& type, BinaryToken key, void* record) {
  const std::string_view outer_label = label_;
  for (; key.kind != Token::end; key = next()) {
    const std::size_t index = field_index(type, key.text);
    if (index == type.fields.size()) {
      report_unknown_field(problems_, type, Json(), key.text.substr(0, max_name_bytes));
      return false;
    }
    label_ = key.text;
    if (!read(type.fields[index].type(), next(), type.field(record, index))) return false;
  }
  label_ = outer_label;
  return true;
}

bool BinaryReader::read_list(const Type& type, const BinaryToken& first, void* list) {
  std::size_t count = 0;
  if (!open_array(first, count) || !spend(count * type.element().size_bytes)) return false;
  if (!type.list->reset(list, count)) {
    return refuse({"'", label_, "' must have ", type.list->size(list), " items"});
  }
  for (std::size_t index = 0; index < count; ++index) {
    if (!read(type.element(), next(), type.list->at(list, index))) return false;
  }
  return next().kind == Token::end;
}

bool BinaryReader::read_map(const Type& type, const BinaryToken& first, void* map) {
  const bool as_object = type.key().kind == TypeKind::text || type.key().kind == TypeKind::name;
  std::size_t count = 0;
  if (as_object ? !expect(first, Token::begin_object, "an object") : !open_array(first, count)) {
    return false;
  }
  type.map->clear(map);
  for (BinaryToken token = next(); token.kind != Token::end; token = next()) {
    if (!as_object) {
      if (!open_array(token, count)) return false;
      if (count != 2) return refuse({"'", label_, "' must be a list of [key, value] pairs"});
      token = next();
    }
    const ErasedValue key(type.key());
    if (!spend(entry_overhead_bytes + type.key().size_bytes + type.element().size_bytes) ||
        !read(type.key(), token, key.get()) ||
        !read(type.element(), next(), type.map->insert(map, key.get()))) {
      return false;
    }
    if (!as_object) static_cast<void>(next());
  }
  return true;
}

bool BinaryReader::read_custom(const Type& type, const BinaryToken& first, void* value) {
  if (type.read == &read_container) return read_model_container(first, *static_cast<Node*>(value));
  if (&type == &type_of<IVec2>()) return read_tuple(type, type_of<std::int32_t>(), first, value);
  if (&type == &type_of<Vec2>() || &type == &type_of<Vec3>() || &type == &type_of<Rect>() ||
      &type == &type_of<Color>()) {
    return read_tuple(type, type_of<float>(), first, value);
  }
  const Json tree = [&] {
    const AllowHeap allow;
    return read_tree(first);
  }();
  problems_.read(type, tree, value, label_);
  return ok();
}

bool BinaryReader::read_tuple(const Type& type, const Type& number, const BinaryToken& first,
                              void* value) {
  std::size_t count = 0;
  if (!open_array(first, count)) return false;
  if (count * number.size_bytes != type.size_bytes) {
    return refuse({"'", label_, "' must have ", type.size_bytes / number.size_bytes, " numbers"});
  }
  for (std::size_t index = 0; index < count; ++index) {
    if (!read(number, next(), static_cast<std::byte*>(value) + (index * number.size_bytes))) {
      return false;
    }
  }
  return next().kind == Token::end;
}

bool BinaryReader::read_model_container(const BinaryToken& first, Node& container) {
  const NodeType& element = container.tw_type->element();
  if (kind_of(container) == NodeKind::slot) {
    static_cast<Slot&>(container).replace(
        first.kind == Token::null ? LooseNode() : read_model_node(element, first));
    return ok();
  }
  if (kind_of(container) == NodeKind::list) {
    auto& list = static_cast<List&>(container);
    std::size_t count = 0;
    if (!open_array(first, count)) return false;
    list.clear();
    for (std::size_t index = 0; index < count; ++index) {
      LooseNode item = read_model_node(element, next());
      if (!ok()) return false;
      list.insert_node(index, std::move(item));
    }
    return next().kind == Token::end;
  }
  auto& dictionary = static_cast<Dictionary&>(container);
  if (!expect(first, Token::begin_object, "an object")) return false;
  dictionary.clear();
  for (BinaryToken text = next(); text.kind != Token::end; text = next()) {
    if (!check_text(text, container.tw_type->key().kind == TypeKind::name)) return false;
    const std::optional<KeyView> key = parse_key(dictionary, text.text);
    if (!key) return refuse({"'", label_, "' has a key of the wrong type"});
    LooseNode item = read_model_node(element, next());
    if (!ok()) return false;
    dictionary.set_node(*key, std::move(item));
  }
  return true;
}

LooseNode BinaryReader::read_model_node(const NodeType& declared, const BinaryToken& first) {
  const NodeType* type = &declared;
  BinaryToken key;
  if (declared.kind == NodeKind::object) {
    if (!expect(first, Token::begin_object, "an object")) return {};
    key = next();
    const bool is_named = key.text == type_key;
    const BinaryToken name = is_named ? next() : BinaryToken{.kind = Token::text};
    type = name.kind == Token::text ? concrete_type(declared, name.text) : nullptr;
    if (type == nullptr) {
      refuse({"'", label_, "' is of no type that can be a ", declared.type().name});
      return {};
    }
    if (is_named) key = next();
  }
  if (!spend(entry_overhead_bytes + type->type().size_bytes)) return {};
  LooseNode node(type->create());
  void* address = address_of(*node.get());
  declared.kind == NodeKind::object ? read_members(type->type(), key, address)
                                    : read(type->type(), first, address);
  return node;
}

Json BinaryReader::read_tree(const BinaryToken& first) {
  if (!is_bracket(first)) return scalar_to_json(first);
  const bool is_array = first.kind == Token::begin_array;
  if (is_array) ++opened_array_count_;
  Json tree = is_array ? Json::array() : Json::object();
  for (BinaryToken token = next(); token.kind != Token::end; token = next()) {
    if (is_array) {
      tree.push_back(read_tree(token));
    } else {
      tree.append({.key = std::string(token.text), .value = read_tree(next())});
    }
  }
  return tree;
}

}  // namespace tw::modelling
