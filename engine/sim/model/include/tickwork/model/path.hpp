#pragma once

#include <string_view>

#include <tickwork/core/result.hpp>
#include <tickwork/model/object.hpp>
#include <tickwork/model/tracked.hpp>

namespace tw {

/// Leads from a root to one of its fields or objects: `player.inventory.items[3]`, `stock.wood`,
/// `notes["a.b"]`. It is a plain value, so a command can hold one, and it finds the same place in
/// any copy of the state. The empty path is the root.
class ModelPath {
public:
  ModelPath() = default;
  /// Text that is no path finds nothing. To learn why, use `parse`.
  explicit ModelPath(std::string_view text) : text_(text) {}
  [[nodiscard]] static Result<ModelPath> parse(std::string_view text);

  [[nodiscard]] std::string_view text() const { return text_; }
  bool operator==(const ModelPath&) const = default;

  [[nodiscard]] String& tw_value() { return text_; }

private:
  String text_;
};

/// Faults if the field or object is not attached. An `Owned` and its object share one path.
[[nodiscard]] ModelPath path_of(const modelling::Node& node);

namespace modelling {

[[nodiscard]] Node* find_node_at(const Node& root, std::string_view path, const NodeType& wanted);

}  // namespace modelling

/// The object, container or `Tracked<T>` at `path`. Null if there is none, or it is not a `T`.
/// `root` must be attached.
template <class T, std::derived_from<ModelObject> Root>
[[nodiscard]] auto* find_at(Root& root, const ModelPath& path) {
  using Found = modelling::NodeOf<T>;
  return static_cast<modelling::ConstLike<Root, Found>*>(
      modelling::find_node_at(root, path.text(), modelling::node_type_of<Found>()));
}

}  // namespace tw
