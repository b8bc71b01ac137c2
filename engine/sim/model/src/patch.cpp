#include "patch.hpp"

#include <optional>
#include <utility>

#include <tickwork/json/json.hpp>
#include <tickwork/model/path.hpp>

#include "differ.hpp"
#include "fingerprint.hpp"
#include "form.hpp"
#include "keys.hpp"

namespace tw::modelling {
namespace {

void refuse_diff(ValueReader& reader, const Json& at, const Node& node, std::string_view cause) {
  reader.error(at, "model.diff_mismatch",
               {"the diff does not fit ", std::string_view(describe_node(node)), ": ", cause},
               {"Apply diffs in order, to a copy that started in the same state."});
}

void set_value(Node& node, Node& source) {
  record_value(node);
  node.tw_type->swap(node, source);
}

void patch_value(ValueReader& reader, const Json& diff, Node& node) {
  // A diff of verified fields leaves the others out, and they keep their values.
  const LooseNode copy = clone_node(&node);
  const bool is_field = kind_of(*node.tw_parent) == NodeKind::object;
  reader.read(described_type(node), diff, address_of(*copy.get()),
              is_field ? declaration_of(node).name : "");
  set_value(node, *copy.get());
}

void patch_object(ValueReader& reader, const Json& diff, Node& object) {
  if (!reader.expect_object(diff)) return;
  const Type& type = described_type(object);
  for (const JsonMember& member : diff.members()) {
    const std::size_t index = field_index(type, member.key);
    if (index == type.fields.size()) report_unknown_field(reader, type, member.value, member.key);
    if (!reader.ok()) return;
    apply_diff(reader, member.value, field_of(object, index));
  }
}

void patch_slot(ValueReader& reader, const Json& diff, Slot& slot) {
  if (diff.is_null()) {
    slot.replace({});
  } else if (const Json* whole = diff.find(new_key)) {
    read_container(reader, *whole, &slot);
  } else if (slot.child != nullptr) {
    apply_diff(reader, diff, *slot.child);
  } else {
    refuse_diff(reader, diff, slot, "it is empty");
  }
}

/// The step's number under `key`, if it has one that is below `limit`.
std::optional<std::size_t> number_below(const Json& step, std::string_view key, std::size_t limit) {
  const Json* number = step.find(key);
  if (number == nullptr || !number->fits_uint64() || number->as_uint64() >= limit) {
    return std::nullopt;
  }
  return number->as_uint64();
}

bool apply_list_step(ValueReader& reader, const Json& step, List& list) {
  const Json* value = step.find("value");
  if (const auto index = number_below(step, "remove", list.size())) {
    const std::optional<std::size_t> count =
        step.size() == 1 ? 1 : number_below(step, "count", list.size() - *index + 1);
    if (count) list.erase(*index, *count);
    return count.has_value();
  }
  if (const auto from = number_below(step, "move", list.size())) {
    const auto to = number_below(step, "to", list.size());
    if (to) list.move(*from, *to);
    return to.has_value();
  }
  if (value == nullptr) return false;
  if (const auto index = number_below(step, "insert", list.size() + 1)) {
    LooseNode item = read_node(reader, *value, list.tw_type->element());
    if (reader.ok()) list.insert_node(*index, std::move(item));
    return true;
  }
  const auto index = number_below(step, "change", list.size());
  if (index) apply_diff(reader, *value, list.node_at(*index));
  return index.has_value();
}

void patch_list(ValueReader& reader, const Json& diff, List& list) {
  if (!reader.expect_array(diff)) return;
  for (const Json& step : diff.items()) {
    if (!reader.ok()) return;
    if (!apply_list_step(reader, step, list)) {
      refuse_diff(reader, step, list, "a step is malformed, or its index is past the end");
    }
  }
}

void remove_keys(ValueReader& reader, const Json& keys, Dictionary& dictionary) {
  if (!reader.expect_array(keys)) return;
  for (const Json& text : keys.items()) {
    const auto key = text.is_string() ? parse_key(dictionary, text.as_string()) : std::nullopt;
    if (!key || !dictionary.erase_node(*key)) {
      refuse_diff(reader, text, dictionary, "a key to remove is absent");
      return;
    }
  }
}

void patch_entry(ValueReader& reader, const JsonMember& member, Dictionary& dictionary) {
  const std::string_view text = std::string_view(member.key).substr(member.key.starts_with("$$"));
  const std::optional<KeyView> key = parse_key(dictionary, text);
  if (!key) {
    report_bad_key(reader, dictionary, member.value, text);
    return;
  }
  const NodeType& element = dictionary.tw_type->element();
  if (element.kind == NodeKind::value) {
    apply_diff(reader, member.value, dictionary.find_or_add_node(*key));
  } else if (const Json* whole = member.value.find(new_key)) {
    LooseNode item = read_node(reader, *whole, element);
    if (reader.ok()) dictionary.set_node(*key, std::move(item));
  } else if (Node* item = dictionary.find_node(*key)) {
    apply_diff(reader, member.value, *item);
  } else {
    refuse_diff(reader, member.value, dictionary, "a key to change is absent");
  }
}

void patch_dictionary(ValueReader& reader, const Json& diff, Dictionary& dictionary) {
  if (!reader.expect_object(diff)) return;
  for (const JsonMember& member : diff.members()) {
    if (!reader.ok()) return;
    member.key == remove_key ? remove_keys(reader, member.value, dictionary)
                             : patch_entry(reader, member, dictionary);
  }
}

bool same_type(const Node* left, const Node* right) {
  return left != nullptr && right != nullptr && left->tw_type == right->tw_type;
}

void overwrite_dictionary(Dictionary& dictionary, Dictionary& source) {
  for (Entry* entry = dictionary.first_entry; entry != nullptr; entry = entry->next) {
    if (source.find_node(entry->key()) == nullptr) dictionary.erase_node(entry->key());
  }
  for (Entry* entry = source.first_entry; entry != nullptr; entry = entry->next) {
    Node* item = dictionary.find_node(entry->key());
    if (same_type(item, entry->child)) {
      overwrite(*item, *entry->child);
    } else {
      dictionary.set_node(entry->key(), entry->take_node());
    }
  }
}

/// Leaves the items at either end that are already right.
void overwrite_list(List& list, List& source) {
  const auto alike = [&](std::size_t index, std::size_t source_index) {
    return fingerprint(list.node_at(index)) == fingerprint(source.node_at(source_index));
  };
  std::size_t begin = 0;
  std::size_t end = list.size();
  std::size_t source_end = source.size();
  while (begin < end && begin < source_end && alike(begin, begin)) ++begin;
  for (; begin < end && begin < source_end && alike(end - 1, source_end - 1); --end) --source_end;
  const auto take = [&](std::size_t index) {
    return LooseNode(std::exchange(source.items[index].node, nullptr));
  };
  for (; begin < end && begin < source_end; ++begin) {
    if (end != source_end || !same_type(&list.node_at(begin), &source.node_at(begin))) break;
    overwrite(list.node_at(begin), source.node_at(begin));
  }
  list.erase(begin, end - begin);
  for (; begin < source_end; ++begin) list.insert_node(begin, take(begin));
}

}  // namespace

void apply_diff(ValueReader& reader, const Json& diff, Node& node) {
  switch (kind_of(node)) {
    case NodeKind::object:
      patch_object(reader, diff, node);
      break;
    case NodeKind::slot:
      patch_slot(reader, diff, static_cast<Slot&>(node));
      break;
    case NodeKind::list:
      patch_list(reader, diff, static_cast<List&>(node));
      break;
    case NodeKind::map:
      patch_dictionary(reader, diff, static_cast<Dictionary&>(node));
      break;
    default:
      patch_value(reader, diff, node);
  }
}

void overwrite(Node& node, Node& source) {
  if (kind_of(node) == NodeKind::object) {
    for_each_child(node, [&](Node& field, std::uint32_t index) {
      Node& source_field = field_of(source, index);
      source_field.tw_type = field.tw_type;
      overwrite(field, source_field);
    });
  } else if (kind_of(node) == NodeKind::slot) {
    auto& slot = static_cast<Slot&>(node);
    auto& source_slot = static_cast<Slot&>(source);
    same_type(slot.child, source_slot.child) ? overwrite(*slot.child, *source_slot.child)
                                             : slot.replace(source_slot.take_node());
  } else if (kind_of(node) == NodeKind::list) {
    overwrite_list(static_cast<List&>(node), static_cast<List&>(source));
  } else if (kind_of(node) == NodeKind::map) {
    overwrite_dictionary(static_cast<Dictionary&>(node), static_cast<Dictionary&>(source));
  } else if (!same_value(node, source)) {
    set_value(node, source);
  }
}

}  // namespace tw::modelling
