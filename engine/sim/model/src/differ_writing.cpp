#include <algorithm>
#include <array>

#include "differ.hpp"
#include "fingerprint.hpp"
#include "form.hpp"
#include "keys.hpp"

namespace tw::modelling {

std::uint64_t Differ::hash(WriteOptions options) const {
  if (!changed(1)) return 0;
  options.sorted = true;
  HashWriter writer(options);
  write(writer);
  return writer.hash();
}

void Differ::write(ValueWriter& writer) const {
  if (changed(1)) {
    write_record(writer, 1);
  } else {
    writer.begin_object();
    writer.end_object();
  }
}

void Differ::write_record(ValueWriter& writer, std::uint32_t number) const {
  const Record& record = transaction_.record(number);
  const Node& node = *record.node;
  switch (kind_of(node)) {
    case NodeKind::object:
      write_object(writer, record);
      break;
    case NodeKind::slot:
      write_slot(writer, static_cast<const Slot&>(node), node.tw_type->element());
      break;
    case NodeKind::list:
      write_list(writer, node);
      break;
    case NodeKind::map:
      write_dictionary(writer, node);
      break;
    default:
      write_node(writer, &node, nullptr);
  }
}

void Differ::write_object(ValueWriter& writer, const Record& record) const {
  const std::span<const Field> fields = described_type(*record.node).fields;
  const auto comes_before = [&](const Node* left, const Node* right) {
    if (!writer.options().sorted) return left->tw_index < right->tw_index;
    return fields[left->tw_index].name < fields[right->tw_index].name;
  };
  writer.begin_object();
  // Few of an object's fields change at once, so picking each in turn beats making room to sort.
  for (const Node* previous = nullptr;;) {
    const Node* next = nullptr;
    for (std::uint32_t number = record.first_child; number != 0;) {
      const Record& child = transaction_.record(number);
      if (changed(number) && (previous == nullptr || comes_before(previous, child.node)) &&
          (next == nullptr || comes_before(child.node, next))) {
        next = child.node;
      }
      number = child.next_sibling;
    }
    if (next == nullptr) break;
    writer.key(fields[next->tw_index].name);
    write_record(writer, next->tw_record);
    previous = next;
  }
  writer.end_object();
}

void Differ::write_slot(ValueWriter& writer, const Slot& slot, const NodeType& declared) const {
  if (!findings_[slot.tw_record - 1].replaced) {
    write_record(writer, slot.child->tw_record);
  } else if (slot.child == nullptr || declared.kind == NodeKind::value) {
    write_node(writer, slot.child, &declared);
  } else {
    writer.begin_object();
    writer.key(new_key);
    write_node(writer, slot.child, &declared);
    writer.end_object();
  }
}

void Differ::write_list(ValueWriter& writer, const Node& list) const {
  constexpr std::array<std::string_view, 4> verbs{"remove", "move", "insert", "change"};
  const std::span<const Edit> all = edits(list.tw_record);
  writer.begin_array(false);
  for (auto edit = all.begin(); edit != all.end();) {
    auto next = edit + 1;
    writer.begin_object();
    writer.member(verbs[static_cast<std::size_t>(edit->kind)], std::uint64_t{edit->index});
    if (edit->kind == Edit::Kind::removed) {
      while (next != all.end() && next->kind == edit->kind && next->index == edit->index) ++next;
      if (next - edit > 1) writer.member("count", static_cast<std::uint64_t>(next - edit));
    } else if (edit->kind == Edit::Kind::moved) {
      writer.member("to", std::uint64_t{edit->to});
    } else if (edit->kind == Edit::Kind::added) {
      writer.key("value");
      write_node(writer, edit->item, &list.tw_type->element());
    } else {
      writer.key("value");
      write_record(writer, edit->item->tw_record);
    }
    writer.end_object();
    edit = next;
  }
  writer.end_array();
}

void Differ::write_dictionary(ValueWriter& writer, const Node& dictionary) const {
  const std::span<const Edit> all = edits(dictionary.tw_record);
  auto edit = all.begin();
  writer.begin_object();
  if (edit->kind == Edit::Kind::removed) {
    writer.key(remove_key);
    writer.begin_array(true);
    for (; edit != all.end() && edit->kind == Edit::Kind::removed; ++edit) {
      writer.text(key_text(dictionary, edit->entry->key()).view());
    }
    writer.end_array();
  }
  for (; edit != all.end(); ++edit) {
    const TextPiece key = key_text(dictionary, edit->entry->key());
    key.view().starts_with('$') ? writer.key("$" + String(key.view())) : writer.key(key.view());
    write_slot(writer, *edit->entry, dictionary.tw_type->element());
  }
  writer.end_object();
}

}  // namespace tw::modelling
