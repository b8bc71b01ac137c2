#include "form.hpp"

#include <utility>
#include <vector>

#include <tickwork/core/heap_watch.hpp>
#include <tickwork/json/json.hpp>
#include <tickwork/model/registry.hpp>

#include "keys.hpp"

namespace tw::modelling {
namespace {

void hash_node(StateHasher& hasher, const Node& node) {
  const Type& type = described_type(node);
  if (kind_of(node) == NodeKind::object) hasher.add(name_id(type.name));
  type.hash(hasher, address_of(node));
}

void write_dictionary(ValueWriter& writer, const Dictionary& dictionary) {
  writer.begin_object();
  for (Entry* entry = first_filled(dictionary.first_entry); entry != nullptr;
       entry = first_filled(entry->next)) {
    writer.key(key_text(dictionary, entry->key()).view());
    write_node(writer, entry->child, &dictionary.tw_type->element());
  }
  writer.end_object();
}

void read_dictionary(ValueReader& reader, const Json& json, Dictionary& dictionary) {
  if (!reader.expect_object(json)) return;
  dictionary.clear();
  for (const JsonMember& member : json.members()) {
    const std::optional<KeyView> key = parse_key(dictionary, member.key);
    if (!key) report_bad_key(reader, dictionary, member.value, member.key);
    LooseNode item = read_node(reader, member.value, dictionary.tw_type->element());
    if (key && item.get() != nullptr) dictionary.set_node(*key, std::move(item));
  }
}

void read_items(ValueReader& reader, const Json& json, List& list) {
  if (!reader.expect_array(json)) return;
  list.clear();
  for (const Json& value : json.items()) {
    LooseNode item = read_node(reader, value, list.tw_type->element());
    if (item.get() != nullptr) list.insert_node(list.size(), std::move(item));
  }
}

}  // namespace

void hash_container(StateHasher& hasher, const Node& container) {
  if (kind_of(container) == NodeKind::slot) {
    const Node* child = static_cast<const Slot&>(container).child;
    hasher.add(child != nullptr);
    if (child != nullptr) hash_node(hasher, *child);
  } else if (kind_of(container) == NodeKind::list) {
    const auto& list = static_cast<const List&>(container);
    hasher.add(static_cast<std::uint32_t>(list.size()));
    for (const ListItem& item : list.items) hash_node(hasher, *item.node);
  } else {
    const auto& dictionary = static_cast<const Dictionary&>(container);
    hasher.add(static_cast<std::uint32_t>(dictionary.size()));
    for (Entry* entry = first_filled(dictionary.first_entry); entry != nullptr;
         entry = first_filled(entry->next)) {
      hasher.add(entry->number);
      hasher.add_text(entry->key().text);
      hash_node(hasher, *entry->child);
    }
  }
}

void write_container(ValueWriter& writer, const void* container) {
  const Node& node = *static_cast<const Node*>(container);
  const NodeType& element = node.tw_type->element();
  if (kind_of(node) == NodeKind::slot) {
    write_node(writer, static_cast<const Slot&>(node).child, &element);
  } else if (kind_of(node) == NodeKind::list) {
    writer.begin_array(element.kind == NodeKind::value &&
                       element.type().element().kind <= TypeKind::real);
    for (const ListItem& item : static_cast<const List&>(node).items) {
      write_node(writer, item.node, &element);
    }
    writer.end_array();
  } else {
    write_dictionary(writer, static_cast<const Dictionary&>(node));
  }
}

void read_container(ValueReader& reader, const Json& json, void* container) {
  Node& node = *static_cast<Node*>(container);
  if (kind_of(node) == NodeKind::slot) {
    static_cast<Slot&>(node).replace(
        json.is_null() ? LooseNode() : read_node(reader, json, node.tw_type->element()));
  } else if (kind_of(node) == NodeKind::list) {
    read_items(reader, json, static_cast<List&>(node));
  } else {
    read_dictionary(reader, json, static_cast<Dictionary&>(node));
  }
}

void write_node(ValueWriter& writer, const Node* node, const NodeType* declared) {
  if (node == nullptr) {
    writer.null();
  } else if (kind_of(*node) != NodeKind::object || node->tw_type == declared) {
    writer.write(described_type(*node), address_of(*node));
  } else {
    writer.begin_object();
    writer.key(type_key);
    writer.text(described_type(*node).name);
    writer.write_fields(described_type(*node), address_of(*node));
    writer.end_object();
  }
}

const NodeType* concrete_type(const NodeType& declared, std::string_view name) {
  const NodeType* type = &declared;
  if (!name.empty() && name != declared.type().name) {
    const CatalogueEntry* entry = find_in_catalogue("model_type", name);
    if (entry == nullptr) return nullptr;
    type = static_cast<const NodeType*>(entry->details);
  }
  const bool is_registry = type == &node_type_of<Registry>();
  return type->create != nullptr && !is_registry && is_a(*type, declared) ? type : nullptr;
}

LooseNode read_node(ValueReader& reader, const Json& json, const NodeType& declared) {
  if (declared.kind != NodeKind::object) {
    LooseNode node(declared.create());
    reader.read(declared.type(), json, address_of(*node.get()));
    return node;
  }
  if (!reader.expect_object(json)) return {};
  const Json* named = json.find(type_key);
  if (named != nullptr && !named->is_string()) {
    reader.wrong_type(*named, "an object whose $type is the name of a type");
    return {};
  }
  const std::string_view name = named != nullptr ? named->as_string() : declared.type().name;
  const NodeType* type = concrete_type(declared, name);
  if (type == nullptr) {
    const AllowHeap allow;
    std::vector<std::string_view> names;
    for (const CatalogueEntry* entry : list_catalogue("model_type")) {
      if (concrete_type(declared, entry->name) != nullptr) names.push_back(entry->name);
    }
    reader.error(named != nullptr ? *named : json, "model.unknown_type",
                 {"'", reader.label(), "' holds a ", declared.type().name,
                  ", and the game has no '", name, "' that can be one"},
                 {suggest_name(name, names), " A type that no code makes needs TW_REGISTER."});
    return {};
  }
  LooseNode node(type->create());
  read_object(reader, json, *node.get());
  return node;
}

void read_object(ValueReader& reader, const Json& json, Node& object) {
  if (!reader.expect_object(json)) return;
  const Type& type = described_type(object);
  for (const JsonMember& member : json.members()) {
    const std::size_t index = field_index(type, member.key);
    if (index < type.fields.size()) {
      reader.read(type.fields[index].type(), member.value, type.field(address_of(object), index),
                  member.key);
    } else if (reader.unknown_fields() == UnknownFields::refuse && member.key != type_key) {
      report_unknown_field(reader, type, member.value, member.key);
    }
  }
}

std::size_t field_index(const Type& type, std::string_view name) {
  std::size_t index = 0;
  while (index < type.fields.size() && type.fields[index].name != name) ++index;
  return index;
}

void report_unknown_field(ValueReader& reader, const Type& type, const Json& at,
                          std::string_view name) {
  const AllowHeap allow;
  std::vector<std::string_view> names;
  for (const Field& field : type.fields) names.push_back(field.name);
  reader.error(at, "state.unknown_field", {type.name, " has no field '", name, "'"},
               {suggest_name(name, names)});
}

void report_bad_key(ValueReader& reader, const Node& dictionary, const Json& at,
                    std::string_view key) {
  reader.error(at, "model.bad_key",
               {"the keys of '", reader.label(), "' are of type ", dictionary.tw_type->key().name,
                ", and '", key, "' is not one"});
}

}  // namespace tw::modelling
