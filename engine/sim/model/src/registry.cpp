#include <set>
#include <utility>

#include <tickwork/core/fault.hpp>
#include <tickwork/model/registry.hpp>

#include "transaction.hpp"

namespace tw::modelling {
namespace {

/// Finds the IDs in a tree, those inside plain values and keys included.
class ReferenceSearch {
public:
  explicit ReferenceSearch(const Registry& registry) : registry_(registry) {}

  void run(const Node& root) {
    search_node(root);
    // A queue, as a chain of persistent objects may be far longer than the stack is deep.
    while (!unsearched_.empty()) {
      const Node* object = unsearched_.back();
      unsearched_.pop_back();
      search_node(*object);
    }
  }
  [[nodiscard]] bool reached(std::uint64_t id) const { return reached_.contains(id); }

private:
  void reach(std::uint64_t id) {
    const Node* object = registry_.by_id().find(id);
    if (object != nullptr && reached_.insert(id).second) unsearched_.push_back(object);
  }

  void search_node(const Node& node) {
    if (&node == &registry_) return;
    if (kind_of(node) == NodeKind::value) search_value(described_type(node), address_of(node));
    const bool has_ref_key = kind_of(node) == NodeKind::entry &&
                             node.tw_parent->tw_type->key().kind == TypeKind::wrapper;
    if (has_ref_key && static_cast<const Entry&>(node).child != nullptr) {
      reach(static_cast<const Entry&>(node).number);
    }
    for_each_child(node, [&](const Node& child, std::uint32_t /*index*/) { search_node(child); });
  }

  void search_value(const Type& type, void* value) {
    if (&type == &type_of<ObjectId>()) {
      reach(static_cast<const ObjectId*>(value)->number);
    } else if (type.unwrap != nullptr) {
      search_value(type.element(), type.unwrap(value));
    } else if (type.list != nullptr) {
      for (std::size_t index = 0; index < type.list->size(value); ++index) {
        search_value(type.element(), type.list->at(value, index));
      }
    } else if (type.map != nullptr) {
      search_map(type, value);
    }
    for (std::size_t index = 0; index < type.fields.size(); ++index) {
      search_value(type.fields[index].type(), type.field(value, index));
    }
  }

  void search_map(const Type& type, const void* map) {
    std::pair context(this, &type);
    const auto search_entry = [](void* erased, const void* key, const void* value) {
      const auto [search, map_type] = *static_cast<decltype(context)*>(erased);
      search->search_value(map_type->key(), const_cast<void*>(key));
      search->search_value(map_type->element(), const_cast<void*>(value));
    };
    type.map->for_each(map, search_entry, &context);
  }

  const Registry& registry_;
  std::set<std::uint64_t, std::less<>, WorldAllocator<std::uint64_t>> reached_;
  Vector<const Node*> unsearched_;
};

}  // namespace

Node* find_persistent(const Node& field, std::uint64_t id) {
  const Anchor* anchor = anchor_of(field);
  const Registry* registry = anchor != nullptr ? anchor->transaction->registry() : nullptr;
  return registry != nullptr ? registry->by_id().find_node({.number = id}) : nullptr;
}

}  // namespace tw::modelling

namespace tw {

std::uint64_t Registry::add_node(modelling::LooseNode node) {
  // A file that was edited by hand may have objects past its last ID.
  do {
    ++last_id_;
  } while (last_id_ == 0U || by_id_.contains(last_id_));
  by_id_.set_node({.number = last_id_}, std::move(node));
  return last_id_;
}

Vector<Ref<ModelObject>> Registry::unreferenced() const {
  const Node* root = modelling::root_object(*this);
  if (root == nullptr) fail("model.not_attached", {"a Registry is searched only in a model"});
  modelling::ReferenceSearch search(*this);
  search.run(*root);
  Vector<Ref<ModelObject>> found;
  for (const auto [id, object] : by_id_) {
    if (!search.reached(id)) found.emplace_back(id);
  }
  return found;
}

std::size_t Registry::collect() {
  const Vector<Ref<ModelObject>> garbage = unreferenced();
  for (const Ref<ModelObject> ref : garbage) remove(ref);
  return garbage.size();
}

}  // namespace tw
