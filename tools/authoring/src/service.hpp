#pragma once

#include <map>
#include <mutex>
#include <string>
#include <thread>

#include <tickwork/build/service.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/workspace/shape.hpp>
#include <tickwork/workspace/workspace.hpp>

#include "logs.hpp"
#include "request_memory.hpp"
#include "tasks.hpp"

namespace tw::authoring {

using UnsavedTexts = std::map<std::string, std::string>;

/// Clients give up after a minute.
inline constexpr std::int64_t default_wait_seconds = 45;

/// All that the project's owner holds. Nothing in it reaches a running world: a game is a child
/// process, which is given a copy of its content and then only stopped.
class Service {
public:
  explicit Service(std::string project_folder);

  [[nodiscard]] Json call(const AuthoringCall& call);
  [[nodiscard]] std::string own_path(std::string_view name) const;
  /// Exports the schema again if the code has changed, and gives the latest such job. Null if there
  /// is no project yet. Call it with `mutex` held.
  std::shared_ptr<Task> refresh_schema();
  /// Waits for a job of the build service, passing on progress and cancelling, and logs it.
  [[nodiscard]] BuildReport follow_build(const std::string& job, Task& task);
  [[nodiscard]] BuildReport run_build(BuildRequest request, Task& task);

  const std::string project;
  /// Tells this owner from an earlier one, whose logs were numbered apart.
  const std::string run;
  Logs logs;
  BuildService builds;
  /// For one cook at a time in the service's own folder.
  std::mutex cook_mutex;
  /// Guards the members below it, apart from `tasks`. It is never held during a wait.
  std::mutex mutex;
  Workspace workspace;
  RequestMemory requests;
  std::shared_ptr<Task> play;
  bool has_looked_for_git = false;
  std::int64_t schemas_loaded = 0;

private:
  void load_schema(const std::string& path);

  std::shared_ptr<Task> schema_task_;
  std::uint64_t schema_stamp_ = 0;

public:
  /// Their threads use all of the above, so these two end first.
  Tasks tasks;

private:
  std::jthread disk_watcher_;
};

/// `value`'s members with `ok`, or else the error.
[[nodiscard]] Json reply(Result<Json> value);
/// Waits as long as the call says, and cancels the job if the call is cancelled.
[[nodiscard]] Json wait_for_own(Task& task, const AuthoringCall& call);
/// Those of `rows` that the call's `first` and `count` ask for, under `key`, with their `total`.
[[nodiscard]] Json page_of(const Json& rows, std::string_view key, const Json& arguments);
[[nodiscard]] Json build_result(const BuildReport& report);

/// The calls. Each has arguments that fit its input schema.
using Handler = Json (*)(Service& service, const AuthoringCall& call);
Json describe_project(Service& service, const AuthoringCall& call);
Json describe_schema(Service& service, const AuthoringCall& call);
Json list_project_assets(Service& service, const AuthoringCall& call);
Json find_entities(Service& service, const AuthoringCall& call);
Json read_document(Service& service, const AuthoringCall& call);
Json edit_documents(Service& service, const AuthoringCall& call);
Json undo_step(Service& service, const AuthoringCall& call);
Json list_history(Service& service, const AuthoringCall& call);
Json save_documents(Service& service, const AuthoringCall& call);
Json resolve_document(Service& service, const AuthoringCall& call);
Json explain_asset(Service& service, const AuthoringCall& call);
Json check_project(Service& service, const AuthoringCall& call);
Json take_picture(Service& service, const AuthoringCall& call);
Json run_golden_tests(Service& service, const AuthoringCall& call);
Json start_or_stop_play(Service& service, const AuthoringCall& call);
Json build_package(Service& service, const AuthoringCall& call);
Json follow_job(Service& service, const AuthoringCall& call);
Json read_logs(Service& service, const AuthoringCall& call);

/// One of the calls that keep an editor's copy current, which MCP does not offer; or null.
[[nodiscard]] Handler editor_handler_of(std::string_view name);
/// Null if there is no such call.
[[nodiscard]] Handler handler_of(std::string_view name);

}  // namespace tw::authoring
