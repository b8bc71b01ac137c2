#include <utility>

#include <tickwork/model/owned.hpp>

#include "transaction.hpp"

namespace tw::modelling {

void Slot::replace(LooseNode node) {
  Transaction* transaction = Transaction::for_writing(*this);
  if (transaction == nullptr) {
    const LooseNode old(std::exchange(child, node.release()));
    return;
  }
  transaction->save_slot(*this);
  Node* const attached =
      node.get() != nullptr ? transaction->attach(std::move(node), *this, 0) : nullptr;
  if (Node* old = std::exchange(child, attached)) transaction->remove(*old);
}

LooseNode Slot::take_node() {
  if (tw_parent == nullptr) return LooseNode(std::exchange(child, nullptr));
  LooseNode copy = clone_node(child);
  replace({});
  return copy;
}

}  // namespace tw::modelling
