#include <optional>

#include <tickwork/core/fault.hpp>
#include <tickwork/core/heap_watch.hpp>
#include <tickwork/model/lookup.hpp>
#include <tickwork/model/path.hpp>
#include <tickwork/state/json_form.hpp>
#include <tickwork/state/path_syntax.hpp>

#include "core.hpp"
#include "form.hpp"
#include "keys.hpp"
#include "tree.hpp"

namespace tw::modelling {
namespace {

using Step = path_syntax::Step<String>;

const Node* follow(const Node* node, const Step& step) {
  if (node != nullptr && is_slot(*node)) node = static_cast<const Slot*>(node)->child;
  if (node == nullptr) return nullptr;
  if (step.index) {
    if (kind_of(*node) != NodeKind::list) return nullptr;
    const auto& list = static_cast<const List&>(*node);
    return *step.index < list.size() ? &list.node_at(*step.index) : nullptr;
  }
  if (kind_of(*node) == NodeKind::map) {
    const std::optional<KeyView> key = parse_key(*node, step.key);
    return key ? static_cast<const Dictionary*>(node)->find_node(*key) : nullptr;
  }
  if (kind_of(*node) != NodeKind::object) return nullptr;
  const std::size_t index = field_index(described_type(*node), step.key);
  return index < node->tw_type->fields.size() ? &field_of(*node, index) : nullptr;
}

void append_path(String& path, const Node& node) {
  const Node& parent = *node.tw_parent;
  if (kind_of(parent) == NodeKind::anchor) return;
  append_path(path, parent);
  if (kind_of(parent) == NodeKind::object) {
    path_syntax::append_key(path, declaration_of(node).name);
  } else if (kind_of(parent) == NodeKind::map) {
    path_syntax::append_key(path, key_text(parent, static_cast<const Entry&>(node).key()).view());
  } else if (kind_of(parent) == NodeKind::list) {
    path.append("[").append(TextPiece(node.tw_index).view()).append("]");
  }
}

Diagnostic unknown_model_field(const Type& type, std::string_view name) {
  std::vector<std::string_view> names;
  for (const Field& field : type.fields) names.push_back(field.name);
  return {.code = "model.unknown_field",
          .message = concat({type.name, " has no field '", name, "'"}),
          .remedy = suggest_name(name, names)};
}

}  // namespace

Node* find_node_at(const Node& root, std::string_view path, const NodeType& wanted) {
  TW_ASSERT(root.tw_parent != nullptr, "a path can be followed only from what is in a model");
  const Node* node = &root;
  for (std::string_view rest = path; node != nullptr && !rest.empty();) {
    const std::optional<Step> step =
        path_syntax::take_step<String>(rest, rest.size() == path.size());
    node = step ? follow(node, *step) : nullptr;
  }
  if (node != nullptr && is_slot(*node) && node->tw_type != &wanted) {
    node = static_cast<const Slot*>(node)->child;
  }
  return node != nullptr && is_a(*node->tw_type, wanted) ? const_cast<Node*>(node) : nullptr;
}

Result<LookedUp> look_up(const World& world, const RootType& root, std::string_view path) {
  const ModelBase* model = find_world_model(world, root);
  const Node* node = model != nullptr ? &model->tw_core().transaction().root() : nullptr;
  for (std::string_view rest = path; node != nullptr;) {
    if (is_slot(*node)) {
      node = static_cast<const Slot*>(node)->child;
      continue;
    }
    if (rest.empty() || kind_of(*node) == NodeKind::value) {
      return LookedUp{to_json(described_type(*node), address_of(*node)), rest};
    }
    const auto step = path_syntax::take_step<String>(rest, rest.size() == path.size());
    if (!step) break;
    const Node* next = follow(node, *step);
    if (next == nullptr && kind_of(*node) == NodeKind::object) {
      return failure(unknown_model_field(described_type(*node), step->key));
    }
    node = next;
  }
  return LookedUp{};
}

}  // namespace tw::modelling

namespace tw {

Result<ModelPath> ModelPath::parse(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t column = text.size() - rest.size() + 1;
    if (path_syntax::take_step<String>(rest, column == 1)) continue;
    const AllowHeap allow;
    return failure(
        {.code = "model.bad_path",
         .message = concat({"the path '", text, "' is not well formed at character ", column}),
         .remedy = R"(Write it like player.items[3].count, or notes["with.dot"].)"});
  }
  return ModelPath(text);
}

ModelPath path_of(const modelling::Node& node) {
  if (!is_attached(node)) fail("model.not_attached", {"only what is in a model has a path"});
  ModelPath path;
  modelling::append_path(path.tw_value(), node);
  return path;
}

}  // namespace tw
