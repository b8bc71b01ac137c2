#pragma once

#include <optional>
#include <span>
#include <string>

#include "asset_list.hpp"
#include "history.hpp"
#include "instances.hpp"
#include "schema_walk.hpp"

namespace tw::editing {

/// What operations and queries share: finding entities, checking them, and following references.
class Editor {
public:
  /// `step` is null for one that only reads.
  Editor(Library& open_library, const Json* schema, Step* current_step = nullptr)
      : library(open_library), step(current_step), schema_(schema) {}

  /// A scene or a prefab.
  [[nodiscard]] OpenFile& tree(std::string_view path);
  /// These three reject an entity that does not exist. The first takes an orphaned override too.
  [[nodiscard]] Target owned_target(OpenFile& file, const std::string& entity);
  [[nodiscard]] Target target(OpenFile& file, const std::string& entity);
  /// One that is written in this document, and is not its root.
  [[nodiscard]] const Node& own_node(OpenFile& file, const std::string& entity);

  /// All that is wrong with what the document says of one entity.
  [[nodiscard]] std::vector<Finding> check(const Target& target);
  /// The same for a node, and each of its overrides.
  [[nodiscard]] Diagnostics check(OpenFile& file, const Node& node);
  /// Rejects what is wrong at `written`. What was wrong elsewhere is kept.
  void require_right(const Target& target, std::span<const PathStep> written);

  /// A copy of a node's body, in which `change` has seen each reference to an entity.
  [[nodiscard]] Json with_references(const Node& node, const std::function<void(Json&)>& change);
  /// Has `change` see the references that start at one of `ids`, anywhere in the document.
  void change_references(OpenFile& file, const std::set<std::string>& ids,
                         const std::function<void(Json&)>& change);

  /// Writes a node's body, with its ID, and its members in order.
  void write(OpenFile& file, const Node& node, Json body);

  [[nodiscard]] const AssetList& assets();
  void forget_assets() { assets_.reset(); }

  Library& library;
  Step* step;
  std::span<const std::string> import_folders;

private:
  [[nodiscard]] SchemaWalk start_walk();
  [[nodiscard]] std::string process_type(const Target& target);
  [[nodiscard]] Result<> check_reference(OpenFile& file, const std::string& id);

  const Json* schema_;
  std::optional<AssetList> assets_;
};

/// "guard" of "guard/turret".
[[nodiscard]] std::string first_id(std::string_view reference);

/// The operations. Each takes arguments that fit its shape, and gives its result.
using Operation = Json (*)(Editor& editor, const Json& arguments);
Json add_entity(Editor& editor, const Json& arguments);
Json remove_entity(Editor& editor, const Json& arguments);
Json move_entity(Editor& editor, const Json& arguments);
Json duplicate_entity(Editor& editor, const Json& arguments);
Json set_value(Editor& editor, const Json& arguments);
Json remove_value(Editor& editor, const Json& arguments);
Json revert_overrides(Editor& editor, const Json& arguments);
Json apply_overrides(Editor& editor, const Json& arguments);
Json make_prefab(Editor& editor, const Json& arguments);
Json create_document(Editor& editor, const Json& arguments);
Json import_file(Editor& editor, const Json& arguments);
Json move_file(Editor& editor, const Json& arguments);
Json delete_file(Editor& editor, const Json& arguments);

[[nodiscard]] Json run_operation(Editor& editor, const Json& operation);

/// Adds entities with their children, giving IDs to those with none. Returns the top ones' IDs.
std::vector<std::string> add_descriptions(Editor& editor, OpenFile& file, Json descriptions,
                                          const std::string& parent, const std::string& before);
/// What its importer finds wrong with a document that is no scene or prefab.
[[nodiscard]] Diagnostics check_plain(Library& library, const OpenFile& file);
/// Replaces such a document's content, unless that would give it a new error.
void write_plain(Editor& editor, OpenFile& file, Json content);

}  // namespace tw::editing
