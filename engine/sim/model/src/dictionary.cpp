#include <iterator>
#include <set>
#include <utility>

#include <tickwork/core/fault.hpp>
#include <tickwork/model/map.hpp>

#include "keys.hpp"
#include "transaction.hpp"

namespace tw::modelling {
namespace {

constexpr NodeType entry_type{.kind = NodeKind::entry, .type = &type_of<ModelObject>};

void fill_entry(Dictionary& dictionary, Entry& entry, LooseNode node) {
  const bool was_filled = entry.child != nullptr;
  if (Transaction* transaction = Transaction::for_writing(dictionary)) {
    transaction->suspect_vacant(entry);
  }
  entry.replace(std::move(node));
  dictionary.filled_count += entry.child != nullptr ? 1 : 0;
  dictionary.filled_count -= was_filled ? 1 : 0;
}

}  // namespace

struct EntryOrder {
  using is_transparent = void;

  static KeyView key_of(const Entry* entry) { return entry->key(); }
  static KeyView key_of(const KeyView& key) { return key; }
  bool operator()(const auto& left, const auto& right) const {
    return key_less(key_of(left), key_of(right));
  }
};

class EntryIndex : public std::set<Entry*, EntryOrder, WorldAllocator<Entry*>> {};

Entry::Entry(const KeyView& key)
    : Slot(entry_type), number(key.number), name(key.name), text(name.empty() ? key.text : "") {}

Dictionary::Dictionary(const Dictionary& other) : Dictionary(*other.tw_type) {
  for (Entry* entry = first_filled(other.first_entry); entry != nullptr;
       entry = first_filled(entry->next)) {
    set_node(entry->key(), clone_node(entry->child));
  }
}

// NOLINTBEGIN(*-noexcept-move-*)
Dictionary::Dictionary(Dictionary&& other) : Dictionary(*other.tw_type) {
  if (other.tw_parent != nullptr) {
    Dictionary copy(other);
    swap_entries(copy);
  } else {
    swap_entries(other);
  }
}

Dictionary& Dictionary::operator=(Dictionary&& other) {
  if (this == &other) return *this;
  if (!other.empty() && tw_type->element().kind != NodeKind::value) require_unattached(other);
  Dictionary source(std::move(other));
  static_cast<void>(Transaction::for_writing(*this));
  for (Entry* entry = first_entry; entry != nullptr;) {
    const KeyView key = std::exchange(entry, entry->next)->key();
    if (source.find_node(key) == nullptr) erase_node(key);
  }
  for (Entry* entry = source.first_entry; entry != nullptr; entry = entry->next) {
    set_node(entry->key(), entry->take_node());
  }
  return *this;
}
// NOLINTEND(*-noexcept-move-*)

Dictionary& Dictionary::operator=(const Dictionary& other) {
  if (this == &other) return *this;
  if (!other.empty() && tw_type->element().kind != NodeKind::value) require_unattached(other);
  return *this = Dictionary(other);
}

Dictionary::~Dictionary() {
  while (first_entry != nullptr) world_delete(std::exchange(first_entry, first_entry->next));
  world_delete(index_);
}

void Dictionary::swap_entries(Dictionary& other) noexcept {
  std::swap(first_entry, other.first_entry);
  std::swap(filled_count, other.filled_count);
  std::swap(index_, other.index_);
}

void Dictionary::clear() { *this = Dictionary(*tw_type); }

Entry* Dictionary::find_entry(const KeyView& key) const {
  if (index_ == nullptr) return nullptr;
  const auto found = index_->find(key);
  return found != index_->end() ? *found : nullptr;
}

Entry& Dictionary::find_or_add_entry(const KeyView& key) {
  Transaction* transaction = Transaction::for_writing(*this);
  if (index_ == nullptr) index_ = world_new<EntryIndex>();
  const auto after = index_->lower_bound(key);
  if (after != index_->end() && !key_less(key, (*after)->key())) return **after;

  KeyView kept = key;
  if (kept.name.empty() && tw_type->key().kind == TypeKind::name)
    kept.name = Name::intern(key.text);
  auto* entry = world_new<Entry>(kept);
  Entry*& previous_link = after == index_->begin() ? first_entry : (*std::prev(after))->next;
  index_->insert(after, entry);
  entry->next = std::exchange(previous_link, entry);
  if (transaction != nullptr) {
    // It is as old as the dictionary: only its being filled is a change.
    link(*entry, *this, 0, tw_stamp);
    transaction->suspect_vacant(*entry);
  }
  return *entry;
}

void Dictionary::drop(Entry& entry) noexcept {
  const auto found = index_->find(&entry);
  (found == index_->begin() ? first_entry : (*std::prev(found))->next) = entry.next;
  index_->erase(found);
  world_delete(&entry);
}

Node* Dictionary::find_node(const KeyView& key) const {
  const Entry* entry = find_entry(key);
  return entry != nullptr ? entry->child : nullptr;
}

Node& Dictionary::node_at(const KeyView& key) const {
  Node* found = find_node(key);
  if (found == nullptr) {
    fail("model.no_such_key",
         {std::string_view(describe_node(*this)), " has no key '", key_text(*this, key), "'"},
         {"Use find(), which gives null for a key that is absent."});
  }
  return *found;
}

Node& Dictionary::find_or_add_node(const KeyView& key) {
  if (Node* found = find_node(key)) return *found;
  const NodeType& element = tw_type->element();
  TW_ASSERT(element.create != nullptr, element.type().name, " is abstract, so use set()");
  return set_node(key, LooseNode(element.create()));
}

Node& Dictionary::set_node(const KeyView& key, LooseNode node) {
  Entry& entry = find_or_add_entry(key);
  if (entry.child != nullptr && kind_of(*entry.child) == NodeKind::value) {
    // In place, so that references and subscriptions to the item last.
    if (tw_parent != nullptr) record_value(*entry.child);
    entry.child->tw_type->swap(*entry.child, *node.get());
  } else {
    fill_entry(*this, entry, std::move(node));
  }
  return *entry.child;
}

bool Dictionary::erase_node(const KeyView& key) {
  const bool attached = Transaction::for_writing(*this) != nullptr;
  Entry* entry = find_entry(key);
  if (entry == nullptr || entry->child == nullptr) return false;
  fill_entry(*this, *entry, {});
  if (!attached) drop(*entry);
  return true;
}

LooseNode Dictionary::take_node(const KeyView& key) {
  LooseNode copy = clone_node(&node_at(key));
  erase_node(key);
  return copy;
}

}  // namespace tw::modelling
