#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include <tickwork/files/file_system.hpp>
#include <tickwork/json/json.hpp>

namespace tw {

/// All or nothing, and one step of the history.
struct EditBatch {
  Json operations = Json::array();  ///< Each fits `operation_shape`.
  std::string label;
  std::string author;
  /// By document. If one has another revision, nothing is done.
  std::map<std::string, std::string> expected_revisions;
  /// Where "import" may read, besides the project.
  std::vector<std::string> import_folders;
};

struct EntityQuery {
  std::string text;    ///< Found in its ID or name.
  std::string member;  ///< A path that it must have, such as "installers.Health".
  std::string parent;  ///< Only the entities below this one.
  std::size_t first = 0;
  std::size_t count = 50;
};

enum class Resolution : std::uint8_t {
  keep_mine,  ///< The next save overwrites the file.
  take_disk,  ///< Reloads it, as a step that can be undone.
  recover,    ///< Takes the edits that an earlier program left unsaved, as such a step.
  discard_recovery,
};

/// A notice that lists this many of a document's entities may have left some out.
inline constexpr std::size_t max_noticed_entities = 200;

/// The JSON Schema of an operation.
[[nodiscard]] const Json& operation_shape();

/// A project's open documents, and the one history of their edits. It is for one thread at a time,
/// and one workspace to a project. A call that fails has changed nothing.
///
/// A document's revision is a hash of its content, so it means the same after a restart.
class Workspace {
public:
  Workspace(FileSystem& files, std::string project);
  /// Unsaved edits stay in their journals, and the next workspace offers them back.
  ~Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  /// What the game's schema exporter printed.
  void set_schema(Json schema);
  /// Null if there is none.
  [[nodiscard]] const Json* schema() const;
  /// Hears of each step, undo, redo, save and conflict: its `event`, `author`, `label`, and
  /// `documents`, each with `revision` and the `entities` that changed. It must not call back.
  void on_change(std::function<void(const Json& notice)> listener);

  /// These three give such a notice. `edit` adds each operation's result.
  [[nodiscard]] Result<Json> edit(const EditBatch& batch);
  [[nodiscard]] Result<Json> undo(const std::string& author);
  [[nodiscard]] Result<Json> redo(const std::string& author);
  /// The newest first.
  [[nodiscard]] Json history(std::size_t first, std::size_t count) const;

  /// No paths means all that are unsaved. Each file is replaced atomically, and none is written if
  /// any has a conflict. Gives the paths that were written.
  [[nodiscard]] Result<Json> save(const std::vector<std::string>& paths, const std::string& author);
  /// Reloads what has changed outside, or notes a conflict if it has unsaved edits too.
  void refresh();
  [[nodiscard]] Result<Json> resolve(const std::string& path, Resolution choice,
                                     const std::string& author);

  /// The open documents, and the recoveries on offer.
  [[nodiscard]] Json status() const;
  /// An entity's own description, its effective one, and its problems; or a plain document.
  [[nodiscard]] Result<Json> read(const std::string& path, const std::string& entity);
  [[nodiscard]] Result<Json> find_entities(const std::string& path, const EntityQuery& query);
  /// For a client that keeps a copy: the `rows` of these entities, each with `id`, `body`, `parent`
  /// and `next`, or of all if `ids` is null. The root's ID is empty, and a removed one has no body.
  [[nodiscard]] Result<Json> nodes(const std::string& path, const std::set<std::string>* ids);
  [[nodiscard]] Json assets();
  /// By path, for a build.
  [[nodiscard]] std::map<std::string, std::string> unsaved_texts() const;
  /// A scene's or prefab's entities, as a scene file with these ones added.
  [[nodiscard]] Result<std::string> scene_with(const std::string& path, const Json& more_entities);

private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tw
