#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <tickwork/json/json.hpp>

namespace tw::editor {

/// An entity as its file writes it. Pointers to nodes last until the next `Editor::update`.
struct Node {
  std::string id;  ///< Empty for a document's root.
  Json body;       ///< Its members, apart from its children.
  Node* parent = nullptr;
  Node* previous = nullptr;
  Node* next = nullptr;
  Node* first_child = nullptr;
  Node* last_child = nullptr;

  /// Its name, or else its written ID, or else its prefab's file name.
  [[nodiscard]] std::string title() const;
};

/// An entity as its prefabs complete it.
struct ResolvedEntity {
  std::string id;      ///< As operations take it: "guard", or "guard/turret" inside an instance.
  std::string parent;  ///< The same. Empty at a document's top level.
  Json value;          ///< With shorthand spelt out, and without "overrides".
};

enum class DocumentKind : std::uint8_t { scene, prefab, plain };

/// The editor's read-only copy of one of the authoring service's documents. Following an edit costs
/// the same whatever its size.
class Document {
public:
  explicit Document(std::string document_path);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  /// A scene's top-level entities are its children. A prefab's root is itself an entity, whose ID
  /// is empty. Other JSON is all in its body.
  [[nodiscard]] const Node& root() const { return *root_; }
  /// Null if there is none. For "guard/turret", ask `Editor::resolve`.
  [[nodiscard]] const Node* find(std::string_view id) const;
  [[nodiscard]] std::size_t entity_count() const { return nodes_.size() - 1; }
  /// Parents first, from the root's first child on.
  void for_each(const std::function<void(const Node&)>& visit) const;
  /// As its file would hold it.
  [[nodiscard]] Json to_json() const;
  /// What assets call it: "scenes/main".
  [[nodiscard]] std::string name() const;

  /// Takes the service's rows of `id`, `body`, `parent` and `next`. True if any entity came, went
  /// or moved.
  bool apply(Json rows, bool replaces_all);

  const std::string path;  ///< "scenes/main.scene.json"
  const DocumentKind kind;
  std::string revision;
  bool unsaved = false;
  std::string conflict;  ///< Why it cannot be saved, or empty.

private:
  std::unordered_map<std::string, Node> nodes_;
  Node* root_;
};

}  // namespace tw::editor
