#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <tickwork/model/registry.hpp>

#include "tree.hpp"

namespace tw::modelling {

/// A node that the running command has written, or written below. Records are numbered from 1, the
/// root's first, and form a tree of their own, so nothing that follows them visits the rest.
struct Record {
  Node* node = nullptr;
  std::uint32_t first_child = 0;
  std::uint32_t next_sibling = 0;
  bool saved = false;  ///< Whether the node itself was written, and so the rest is set.
  LooseNode old_value;
  Node* old_child = nullptr;
  /// A list's first `kept_count` items have not moved. `old_tail` has the others, last first.
  std::size_t kept_count = 0;
  Vector<ListItem> old_tail;
  std::uint64_t old_last_item_id = 0;
};

/// A model's tree, and what is needed to undo the running command.
///
/// A node that has been attached never gets another parent. When it is removed it goes back to its
/// old contents, and stays in memory until the command ends, so that a revert can put it back and a
/// subscriber can read it. What the command itself attached needs no records.
class Transaction {
public:
  /// `root` is where the model keeps the pointer.
  explicit Transaction(Node*& root) : root_(root) {}
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction() { const LooseNode last(root_); }

  /// Between commands. The old root, if there is one, is destroyed.
  void set_root(LooseNode root);
  [[nodiscard]] Node& root() const { return *root_; }
  [[nodiscard]] const Registry* registry() const { return registry_; }
  [[nodiscard]] bool is_removal(const Anchor& anchor) const { return &anchor == &removal_; }

  /// Lets this thread write to one model, or to none, until the end of the scope.
  class Permit {
  public:
    explicit Permit(Transaction* transaction);
    ~Permit();
    Permit(const Permit&) = delete;
    Permit& operator=(const Permit&) = delete;

  private:
    Transaction* outer_;
  };

  /// Null for a node that is not attached. Faults if the node may not be written now.
  [[nodiscard]] static Transaction* for_writing(const Node& node);

  void begin() { ++number_; }
  /// Of the running command, or else the last.
  [[nodiscard]] std::uint64_t number() const { return number_; }

  /// Each of these comes before the write.
  void save_value(Node& value);
  void save_slot(Slot& slot);
  void save_list(List& list, std::size_t first_moved_index);
  /// After this the container holds the node, which it must not fail to do.
  Node* attach(LooseNode node, Node& parent, std::size_t index);
  void remove(Node& node);
  /// The entry is new, or about to be emptied. It is dropped at the end, if it is empty then.
  void suspect_vacant(Entry& entry);

  void revert() noexcept;
  /// Forgets the records, and returns what is no longer in the model, for `destroy_removed`.
  std::span<Node* const> finish() noexcept;
  void destroy_removed(std::span<Node* const> removed) noexcept;

  [[nodiscard]] std::uint32_t record_count() const {
    return static_cast<std::uint32_t>(records_.size());
  }
  [[nodiscard]] const Record& record(std::uint32_t number) const { return records_[number - 1]; }

private:
  /// Null if the node needs no record, or has saved itself already.
  Record* record_to_save(Node& node);
  std::uint32_t touch(Node& node);
  void undo(Record& record) noexcept;
  void undo_slot(Slot& slot, Node* old_child) noexcept;
  void undo_list(List& list, Record& record) noexcept;

  Node*& root_;
  const Registry* registry_ = nullptr;
  Anchor top_{*this};
  Anchor removal_{*this};
  std::uint64_t number_ = 0;
  Vector<Record> records_;
  Vector<Node*> maybe_removed_;
  Vector<Entry*> maybe_vacant_;
};

}  // namespace tw::modelling
