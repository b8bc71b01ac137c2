#include <algorithm>
#include <utility>

#include <tickwork/core/fault.hpp>
#include <tickwork/math/sort.hpp>
#include <tickwork/model/list.hpp>

#include "transaction.hpp"

namespace tw::modelling {
namespace {

/// Null if the list is not attached.
Transaction* begin_list_write(List& list, std::size_t first_moved_index) {
  Transaction* transaction = Transaction::for_writing(list);
  if (transaction != nullptr) transaction->save_list(list, first_moved_index);
  return transaction;
}

void renumber(List& list, std::size_t begin, std::size_t end) {
  if (list.tw_parent == nullptr) return;
  for (std::size_t index = begin; index < end; ++index) {
    list.items[index].node->tw_index = static_cast<std::uint32_t>(index);
  }
}

void discard_item(Transaction* transaction, Node& item) {
  transaction != nullptr ? transaction->remove(item) : item.tw_type->destroy(&item);
}

auto item_at(List& list, std::size_t index) {
  return list.items.begin() + static_cast<std::ptrdiff_t>(index);
}

}  // namespace

List::List(const List& other) : List(*other.tw_type) {
  items.reserve(other.size());
  for (const ListItem& item : other.items) {
    items.push_back({.node = clone_node(item.node).release(), .id = item.id});
  }
  last_item_id = other.last_item_id;
}

// NOLINTBEGIN(*-noexcept-move-*)
List::List(List&& other) : List(*other.tw_type) {
  if (other.tw_parent != nullptr) {
    List copy(other);
    items.swap(copy.items);
  } else {
    items.swap(other.items);
  }
  last_item_id = other.last_item_id;
}

List& List::operator=(List&& other) {
  if (this == &other) return *this;
  if (!other.empty() && tw_type->element().kind != NodeKind::value) require_unattached(other);
  List source(std::move(other));
  clear();
  for (ListItem& item : source.items) {
    insert_node(size(), LooseNode(std::exchange(item.node, nullptr)));
  }
  return *this;
}
// NOLINTEND(*-noexcept-move-*)

List& List::operator=(const List& other) {
  if (this == &other) return *this;
  if (!other.empty() && tw_type->element().kind != NodeKind::value) require_unattached(other);
  return *this = List(other);
}

List::~List() {
  for (const ListItem& item : items) const LooseNode last(item.node);
}

Node& List::insert_node(std::size_t index, LooseNode node) {
  if (index > size()) fail_index(index);
  Transaction* transaction = begin_list_write(*this, index);
  if (items.size() == items.capacity()) items.reserve(std::max<std::size_t>(4, 2 * size()));
  Node* added =
      transaction != nullptr ? transaction->attach(std::move(node), *this, index) : node.release();
  items.insert(item_at(*this, index), {.node = added, .id = ++last_item_id});
  renumber(*this, index + 1, size());
  return *added;
}

void List::erase(std::size_t index, std::size_t count) {
  if (index > size()) fail_index(index);
  if (count > size() - index) fail_index(size());
  Transaction* transaction = begin_list_write(*this, index);
  for (std::size_t at = index; at < index + count; ++at) discard_item(transaction, *items[at].node);
  items.erase(item_at(*this, index), item_at(*this, index + count));
  renumber(*this, index, size());
}

LooseNode List::take_node(std::size_t index) {
  Node& item = node_at(index);
  if (tw_parent == nullptr) {
    items.erase(item_at(*this, index));
    return LooseNode(&item);
  }
  LooseNode copy = clone_node(&item);
  erase(index);
  return copy;
}

void List::move(std::size_t from, std::size_t to) {
  const std::size_t low = std::min(from, to);
  const std::size_t high = std::max(from, to);
  if (high >= size()) fail_index(high);
  begin_list_write(*this, low);
  std::rotate(item_at(*this, low), item_at(*this, from < to ? low + 1 : high),
              item_at(*this, high + 1));
  renumber(*this, low, high + 1);
}

std::size_t List::erase_nodes_if(Test test, void* context) {
  // Every test runs before anything moves, as one may throw, or read the list.
  Vector<std::size_t> doomed;
  for (std::size_t index = 0; index < size(); ++index) {
    if (test(context, *items[index].node)) doomed.push_back(index);
  }
  const std::size_t first = doomed.empty() ? size() : doomed.front();
  Transaction* transaction = begin_list_write(*this, first);
  for (const std::size_t index : doomed) discard_item(transaction, node_at(index));
  for (const std::size_t index : doomed) items[index].node = nullptr;
  std::erase_if(items, [](const ListItem& item) { return item.node == nullptr; });
  renumber(*this, first, size());
  return doomed.size();
}

void List::sort_nodes(Order order, void* context) {
  Vector<ListItem> sorted = items;
  tw::sort(sorted, [&](const ListItem& left, const ListItem& right) {
    return order(context, *left.node, *right.node);
  });
  begin_list_write(*this, 0);
  TW_ASSERT(sorted.size() == size(), "a list was changed by the comparison that was sorting it");
  std::ranges::copy(sorted, items.begin());
  renumber(*this, 0, size());
}

void List::fail_index(std::size_t index) const {
  fail("model.no_such_index", {std::string_view(describe_node(*this)), " has ", size(),
                               " items, and so no index ", static_cast<std::int64_t>(index)});
}

}  // namespace tw::modelling
