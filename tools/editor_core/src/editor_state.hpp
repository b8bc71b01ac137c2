#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>
#include <set>
#include <thread>

#include <tickwork/authoring/authoring.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/editor_core/editor.hpp>
#include <tickwork/workspace/shape.hpp>

#include "prefabs.hpp"

namespace tw::editor {

using Clock = std::chrono::steady_clock;

struct QueuedCall {
  AuthoringCall call;
  Reply done;
};

struct Background {
  std::atomic<bool> has_ended = false;
  std::jthread thread;
};

struct Editor::State {
  State(Editor& owner, std::string project_folder, Host window);

  [[nodiscard]] Json call(std::string name, Json arguments, std::stop_token cancel = {});
  /// Any thread may call these two.
  void wake();
  void ask_to_follow();
  void start_thread(std::function<void(const std::stop_token&)> work);

  void watch(const std::stop_token& closing);
  void work_through_queue(const std::stop_token& closing);

  /// Brings the copy up to date.
  void follow();
  void take_nodes(Json nodes);
  void take_notices(const Json& notices);
  void take_schema(Json& answer);
  void take_assets(const Json& answer);
  [[nodiscard]] Result<Document*> load(const std::string& path);
  /// False if there was nothing to tell.
  bool tell_panels();

  Editor& editor;
  const std::string project;
  const Host host;
  Authoring authoring;

  /// None is ever taken out, so a pointer to one stays good. One that is gone has no root.
  std::map<std::string, std::unique_ptr<Document>> documents;
  /// Not asked for again until the assets change.
  std::set<std::string> unreadable;
  Prefabs prefabs;
  const Document* shown = nullptr;
  std::vector<std::string> open_paths;
  Selection selection;
  Json status = Json::object(
      {{"open_documents", Json::array()}, {"recoveries", Json::array()}, {"latest", {}}});
  Json schema;
  std::string schema_state = "running";
  Diagnostics schema_problems;
  std::vector<Asset> assets;
  std::deque<LogLine> log_lines;
  std::uint64_t log_total = 0;
  std::string run;
  Json cursors = Json::object();
  Changes changes;

  std::deque<PanelType> panel_types;
  std::deque<Command> commands;
  std::deque<InspectorType> inspectors;
  std::deque<std::function<void(const Changes&)>> listeners;
  std::deque<std::unique_ptr<Panel>> panels;
  std::multimap<Clock::time_point, std::function<void()>> timers;
  /// Queued calls and background work whose callbacks are still to come.
  int unsettled = 0;
  int queued_calls = 0;
  std::deque<std::function<void()>> waiting_for_edits;

  /// Guards the members from here to the threads.
  std::mutex mutex;
  std::condition_variable_any stirred;
  bool must_follow = false;
  std::vector<std::function<void()>> posted;
  Json unsent_log = Json::array();
  std::deque<QueuedCall> queue;

  std::list<Background> threads;
};

/// Reads the severity and place of a line that a compiler or `to_string(Diagnostic)` wrote.
[[nodiscard]] LogLine read_log_line(std::string source, std::string text);

}  // namespace tw::editor
