#include "transaction.hpp"

#include <utility>

#include <tickwork/core/fault.hpp>

namespace tw::modelling {
namespace {

constexpr std::size_t max_record_count = (std::size_t{1} << 24U) - 1;
/// A snapshot copies whatever a buffer holds on to, so one huge command must not leave a huge one.
constexpr std::size_t kept_capacity = 256;

constinit thread_local Transaction* permitted_transaction = nullptr;

template <class T>
void clear_and_trim(Vector<T>& buffer) noexcept {
  buffer.clear();
  if (buffer.capacity() > kept_capacity) Vector<T>().swap(buffer);
}

}  // namespace

Transaction::Permit::Permit(Transaction* transaction)
    : outer_(std::exchange(permitted_transaction, transaction)) {}

Transaction::Permit::~Permit() { permitted_transaction = outer_; }

void Transaction::set_root(LooseNode root) {
  check_attachable(*root.get(), top_);
  const Registry* found = nullptr;
  for_each_child(*root.get(), [&](const Node& field, std::uint32_t /*index*/) {
    if (field.tw_type != &node_type_of<Registry>()) return;
    if (found != nullptr) fail("model.misplaced_registry", {"a root may have only one Registry"});
    found = static_cast<const Registry*>(&field);
  });
  registry_ = found;
  const LooseNode old(std::exchange(root_, root.release()));
  link(*root_, top_, 0, number_);
}

Transaction* Transaction::for_writing(const Node& node) {
  const Anchor* anchor = anchor_of(node);
  if (anchor == nullptr) return nullptr;
  if (anchor->transaction != permitted_transaction) [[unlikely]] {
    fail("model.write_outside_command",
         {std::string_view(describe_node(node)), " was written outside a command of its model"},
         {"Make the change in a command's apply. A subscriber can give a command too."});
  }
  if (anchor->transaction->is_removal(*anchor)) [[unlikely]] {
    fail(
        "model.write_to_removed", {"something was written after it had left the model"},
        {"take() moves an object to a new address. Use the one that it, or the insertion, gives."});
  }
  return anchor->transaction;
}

std::uint32_t Transaction::touch(Node& node) {
  if (node.tw_record != 0) return node.tw_record;
  const std::uint32_t parent = &node == root_ ? 0 : touch(*node.tw_parent);
  if (records_.size() == max_record_count) {
    fail("model.command_too_large", {"a command may write ", max_record_count, " fields"});
  }
  Record& made = records_.emplace_back();
  made.node = &node;
  node.tw_record = record_count();
  if (parent != 0)
    made.next_sibling = std::exchange(records_[parent - 1].first_child, record_count());
  return record_count();
}

Record* Transaction::record_to_save(Node& node) {
  if (node.tw_stamp == number_) return nullptr;
  const std::uint32_t number = touch(node);
  Record& found = records_[number - 1];
  return found.saved ? nullptr : &found;
}

void Transaction::save_value(Node& value) {
  if (Record* unsaved = record_to_save(value)) {
    unsaved->old_value = clone_node(&value);
    unsaved->saved = true;
  }
}

void Transaction::save_slot(Slot& slot) {
  if (Record* unsaved = record_to_save(slot)) {
    unsaved->old_child = slot.child;
    unsaved->saved = true;
  }
}

void Transaction::save_list(List& list, std::size_t first_moved_index) {
  if (Record* unsaved = record_to_save(list)) {
    unsaved->kept_count = list.size();
    unsaved->old_last_item_id = list.last_item_id;
    unsaved->saved = true;
  }
  if (list.tw_record == 0) return;
  Record& saved = records_[list.tw_record - 1];
  for (; saved.kept_count > first_moved_index; --saved.kept_count) {
    saved.old_tail.push_back(list.items[saved.kept_count - 1]);
  }
}

Node* Transaction::attach(LooseNode node, Node& parent, std::size_t index) {
  check_attachable(*node.get(), parent);
  maybe_removed_.push_back(node.get());
  link(*node.get(), parent, static_cast<std::uint32_t>(index), number_);
  return node.release();
}

void Transaction::remove(Node& node) {
  maybe_removed_.push_back(&node);
  if (node.tw_record != 0) undo(records_[node.tw_record - 1]);
  node.tw_parent = &removal_;
}

void Transaction::suspect_vacant(Entry& entry) {
  // An entry has no use for its index, which serves as the mark.
  if (entry.tw_index != 0) return;
  maybe_vacant_.push_back(&entry);
  entry.tw_index = 1;
}

void Transaction::revert() noexcept {
  if (!records_.empty()) undo(records_.front());
}

void Transaction::undo(Record& record) noexcept {
  for (std::uint32_t child = record.first_child; child != 0;) {
    undo(records_[child - 1]);
    child = records_[child - 1].next_sibling;
  }
  if (!std::exchange(record.saved, false)) return;
  Node& node = *record.node;
  if (kind_of(node) == NodeKind::value) {
    node.tw_type->swap(node, *record.old_value.get());
  } else if (kind_of(node) == NodeKind::list) {
    undo_list(static_cast<List&>(node), record);
  } else {
    undo_slot(static_cast<Slot&>(node), record.old_child);
  }
}

void Transaction::undo_slot(Slot& slot, Node* old_child) noexcept {
  if (kind_of(slot) == NodeKind::entry) {
    std::size_t& count = static_cast<Dictionary*>(slot.tw_parent)->filled_count;
    count = count + (old_child != nullptr ? 1 : 0) - (slot.child != nullptr ? 1 : 0);
  }
  if (slot.child != nullptr) slot.child->tw_parent = &removal_;
  if (old_child != nullptr) old_child->tw_parent = &slot;
  slot.child = old_child;
}

void Transaction::undo_list(List& list, Record& record) noexcept {
  for (; list.size() > record.kept_count; list.items.pop_back()) {
    list.items.back().node->tw_parent = &removal_;
  }
  // An attached list never gives up capacity, so this does not allocate.
  for (; !record.old_tail.empty(); record.old_tail.pop_back()) {
    Node& item = *record.old_tail.back().node;
    item.tw_parent = &list;
    item.tw_index = static_cast<std::uint32_t>(list.size());
    list.items.push_back(record.old_tail.back());
  }
}

std::span<Node* const> Transaction::finish() noexcept {
  for (const Record& done : records_) done.node->tw_record = 0;
  clear_and_trim(records_);
  for (Entry* entry : maybe_vacant_) {
    entry->tw_index = 0;
    if (entry->child == nullptr) static_cast<Dictionary*>(entry->tw_parent)->drop(*entry);
  }
  clear_and_trim(maybe_vacant_);

  // A node may be listed twice; losing its parent keeps it from being picked again.
  std::size_t removed_count = 0;
  for (Node* node : maybe_removed_) {
    if (node->tw_parent != &removal_) continue;
    node->tw_parent = nullptr;
    maybe_removed_[removed_count++] = node;
  }
  return std::span(maybe_removed_).first(removed_count);
}

void Transaction::destroy_removed(std::span<Node* const> removed) noexcept {
  for (Node* node : removed) node->tw_type->destroy(node);
  clear_and_trim(maybe_removed_);
}

void record_value(Node& node) { Transaction::for_writing(node)->save_value(node); }

}  // namespace tw::modelling
