#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/editor_core/document.hpp>
#include <tickwork/editor_core/extensions.hpp>

namespace tw {
class Drawing;
struct ImageAsset;
}  // namespace tw

namespace tw::editor {

struct Asset {
  std::string name;  ///< "art/hero", as scenes write it.
  std::string path;  ///< "art/hero.png"
  std::string kind;  ///< Its importer's name.
  std::string id;

  bool operator==(const Asset&) const = default;
};

/// Entities of the shown document, or else an asset.
struct Selection {
  std::vector<std::string> entities;  ///< In the order chosen. "" is a prefab's root.
  std::string asset;                  ///< Its path.

  bool operator==(const Selection&) const = default;
};

struct LogLine {
  std::string source;  ///< "editor", "build", "import" or "play".
  std::string text;
  Severity severity = Severity::note;
  Place place;  ///< If the text starts with one.
};

/// Kinds of `ui::DragData`. Their values are an object of `name`, `path` and `kind`; a list of IDs;
/// and a list of full paths from the desktop. Files that no widget takes are imported.
inline constexpr std::string_view asset_drag = "asset";
inline constexpr std::string_view entities_drag = "entities";
inline constexpr std::string_view files_drag = "files";

/// Gets a result of the authoring service, which has `ok`, and may have `diagnostics`.
using Reply = std::function<void(const Json& result)>;
using TextReply = std::function<void(const std::string& text)>;

struct Question {
  std::string title;
  std::string message;
  std::vector<std::string> buttons;  ///< Enter presses the first, and Escape the last.
};

struct FileQuestion {
  std::string title;
  std::string folder;                ///< Where to start. Empty for the project's.
  std::vector<std::string> endings;  ///< Such as ".png". None allows any file.
  bool wants_folder = false;
};

/// What the window does for the editor. A test sets those that it needs.
struct Host {
  std::function<void()> wake;  ///< From any thread: `update` has something to do.
  std::function<void(std::string_view id)> show_panel;
  std::function<void(Severity severity, const std::string& text)> notify;
  std::function<void(const Question&, std::function<void(int button)>)> ask;
  std::function<void(const std::string& title, const std::string& text, TextReply)> ask_text;
  std::function<void(const FileQuestion&, TextReply)> ask_file;
  /// Draws with the program's one renderer, and no window.
  std::function<Result<ImageAsset>(const Drawing&)> capture;
};

/// An open project: its documents, what is selected, and all that has been added to the editor. It
/// needs no window. Use it from one thread; every callback comes on that one, inside `update`, and
/// none comes once panels start to be destroyed.
class Editor {
public:
  /// `project_folder` is a full path. It shows the project's start scene.
  explicit Editor(std::string project_folder, Host host = {});
  ~Editor();
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;

  // Reading

  [[nodiscard]] const std::string& project() const;
  /// The scene or prefab that is shown. Null if there is none.
  [[nodiscard]] const Document* document() const;
  /// Any document, such as "project.json", kept current from then on. Null if it cannot be read.
  [[nodiscard]] const Document* document_at(const std::string& path);
  /// A node as its prefab completes it, and then the entities inside that prefab, parents first.
  [[nodiscard]] std::vector<ResolvedEntity> expand(const Node& node);
  /// One entity of the shown document, "guard" or "guard/turret". Nothing if there is none.
  [[nodiscard]] std::optional<ResolvedEntity> resolve(std::string_view entity);
  /// All that `tickwork schema` prints. Null until the game has first compiled.
  [[nodiscard]] const Json& schema() const;
  /// "running", "succeeded" or "failed", and in the last case why.
  [[nodiscard]] const std::string& schema_state() const;
  [[nodiscard]] const Diagnostics& schema_problems() const;
  [[nodiscard]] std::span<const Asset> assets() const;
  /// By name or path. Null if there is none.
  [[nodiscard]] const Asset* find_asset(std::string_view name) const;
  void refresh_assets();
  /// By path, for `BuildRequest::unsaved_files`.
  [[nodiscard]] std::map<std::string, std::string> unsaved_texts();

  // What is shown and selected

  /// Shows a scene or prefab, or reports why not.
  bool open(const std::string& path);
  /// The paths of those that have a tab.
  [[nodiscard]] std::span<const std::string> open_paths() const;
  /// Takes its tab away. Its unsaved edits stay with the service.
  void close(const std::string& path);
  /// Entities that are removed leave it by themselves.
  [[nodiscard]] const Selection& selection() const;
  void select(std::vector<std::string> entities);
  void select_asset(std::string path);
  /// Shows a diagnostic's place: a scene's entity, an asset, or source in the user's text editor.
  void reveal(const Place& place);

  // Editing. These return at once, and take effect in order. When `done` is called, the documents
  // show the result. A failure is reported to the user, and `done` still hears of it.

  /// One undo step. An operation that needs a "document" and has none gets the shown one.
  void edit(std::string label, Json operations, Reply done = {});
  /// In the shown document.
  void set(const std::string& entity, const std::string& path, Json value, Reply done = {});
  /// Adds an entity to the shown document, and selects it.
  void add_entity(Json value, const std::string& parent = {});
  /// Copies files from anywhere into a folder of the project: with no `folder`, the usual one for
  /// their kind. `done` gets their assets.
  void import_files(const std::vector<std::string>& files, const std::string& folder,
                    std::function<void(const std::vector<Asset>&)> done = {});
  /// Queues another call that changes things: "undo", "save" or "resolve".
  void submit(std::string name, Json arguments, Reply done = {});
  /// Runs `task` once all that is queued has taken effect, which may be at once.
  void after_edits(std::function<void()> task);

  // The service's other calls, as docs/mcp.md lists them. Nothing is reported for these.

  /// For those that never wait: "read", "history", "entities".
  [[nodiscard]] Json call(std::string name, Json arguments = Json::object());
  /// For "build", "check", "why" and so on, on a thread of its own. A job is followed to its end,
  /// and stopping the source cancels it.
  std::stop_source start_call(std::string name, Json arguments, Reply done,
                              TextReply on_progress = {});

  // Telling and asking the user

  /// In the log, and for a few seconds in the window.
  void report(const Diagnostic& problem);
  void notify(const std::string& text);
  /// Any thread may call. MCP clients can read it too.
  void log(std::string_view source, std::string_view text);
  /// The latest 10,000 of `log_total()`.
  [[nodiscard]] const std::deque<LogLine>& log_lines() const;
  [[nodiscard]] std::uint64_t log_total() const;
  void ask(const Question& question, std::function<void(int button)> answered);
  /// These two call back only if the user does not cancel. A file's path is a full one.
  void ask_text(const std::string& title, const std::string& text, TextReply answered);
  void ask_file(const FileQuestion& question, TextReply answered);

  // Adding to the editor

  void add_panel(PanelType type);
  void add_command(Command command);
  void add_inspector(InspectorType type);
  /// For what is not a panel. It is called before the panels are updated.
  void on_change(std::function<void(const Changes&)> listener);
  [[nodiscard]] const std::deque<PanelType>& panel_types() const;
  [[nodiscard]] const std::deque<Command>& commands() const;
  /// Null if there is none for that path.
  [[nodiscard]] const InspectorType* inspector_for(std::string_view path) const;
  /// False if there is no such command, or it is not enabled.
  bool run(std::string_view command);
  void show_panel(std::string_view id);
  /// Makes a panel in `root`, which must outlive the editor. The shell and tests call this.
  Panel& make_panel(std::string_view id, ui::Widget& root);

  // Time and threads

  /// Any thread may call. `task` runs in the next `update`.
  void post(std::function<void()> task);
  /// Runs `work` on a thread of its own, and then `done` here. The editor's end stops the token,
  /// and waits.
  void in_background(std::function<void(const std::stop_token&)> work,
                     std::function<void()> done = {});
  void after(double seconds, std::function<void()> task);
  /// Takes in what has happened, and tells the panels. False if there was nothing.
  bool update();
  /// Until the next task of `after` is due. Nothing if there is none.
  [[nodiscard]] std::optional<double> seconds_to_wait() const;
  /// Updates until `holds` does. False if the time ran out. For tests and screenshots, like the
  /// next.
  bool update_until(const std::function<bool()>& holds, double timeout_seconds = 30);
  /// Updates until every queued edit and all background work is done. It waits for no `start_call`.
  void settle();

  [[nodiscard]] const Host& host() const;
  /// The service's `open_documents` and `recoveries`, and its `latest` notice or null.
  [[nodiscard]] const Json& status() const;

private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Those of a result of the service.
[[nodiscard]] Diagnostics diagnostics_of(const Json& result);

}  // namespace tw::editor
