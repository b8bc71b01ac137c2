#include "service.hpp"

#include <algorithm>
#include <random>

#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/host/disk.hpp>

namespace tw::authoring {
namespace {

constexpr auto disk_check_interval = std::chrono::milliseconds(500);

std::uint64_t stamp_of_folder(const std::string& folder, int depth) {
  std::uint64_t stamp = 0;
  for (const FileInfo& entry : real_file_system().list(folder).value_or(std::vector<FileInfo>())) {
    const bool goes_deeper = entry.kind == FileKind::folder && depth < 16;
    stamp = hash_combine(hash_text(entry.name, stamp),
                         goes_deeper ? stamp_of_folder(join_path(folder, entry.name), depth + 1)
                                     : hash_combine(entry.size_bytes, entry.modified_ns));
  }
  return stamp;
}

std::string log_line(const Json& notice) {
  std::string line = concat(
      {text_or(notice, "author"), ": ", text_or(notice, "event"), " ", text_or(notice, "label")});
  for (const Json& document : notice.at("documents").items())
    line += concat({" [", text_or(document, "document"), "]"});
  return line;
}

}  // namespace

Service::Service(std::string project_folder)
    : project(std::move(project_folder)),
      run(to_hex(std::random_device()())),
      workspace(real_file_system(), project),
      requests(own_path("requests.jsonl")) {
  host::discard(own_path("runs"));
  load_schema(project + "/.tickwork/schema.json");
  workspace.on_change([this](const Json& notice) {
    logs.add("editor", log_line(notice));
    logs.add_entry("changes", notice);
  });
  disk_watcher_ = std::jthread([this](const std::stop_token& closing) {
    std::condition_variable_any never;
    std::unique_lock guard(mutex);
    while (!never.wait_for(guard, closing, disk_check_interval,
                           [&] { return closing.stop_requested(); })) {
      workspace.refresh();
    }
  });
}

std::string Service::own_path(std::string_view name) const {
  return concat({project, "/.tickwork/authoring/", name});
}

void Service::load_schema(const std::string& path) {
  Result<Json> schema =
      real_file_system().read(path, SIZE_MAX).and_then([&](const std::string& text) {
        return parse_json(text, path);
      });
  if (!schema || integer_or(*schema, "format", 0) != 1 || !schema->contains("types")) return;
  workspace.set_schema(*std::move(schema));
  ++schemas_loaded;
}

std::shared_ptr<Task> Service::refresh_schema() {
  Result<std::string> settings = real_file_system().read(project + "/project.json", SIZE_MAX);
  if (!settings) return nullptr;
  const std::uint64_t stamp = hash_text(*settings, stamp_of_folder(project + "/src", 0));
  if (schema_task_ != nullptr && stamp == schema_stamp_) return schema_task_;
  schema_stamp_ = stamp;
  // A test's project brings its schema, and has no code to compile.
  const bool is_pinned = workspace.schema() != nullptr && flag_or(*workspace.schema(), "pinned");
  return schema_task_ = tasks.start("", [this, is_pinned](Task& task) {
    if (is_pinned) return Json::object({{"ok", true}, {"diagnostics", Json::array()}});
    const BuildReport report = run_build({.product = Product::schema}, task);
    const std::lock_guard guard(mutex);
    if (report.ok()) load_schema(report.schema);
    if (report.state == JobState::cancelled) schema_stamp_ = 0;
    return Json::object({{"ok", report.ok()}, {"diagnostics", to_json(report.diagnostics)}});
  });
}

BuildReport Service::follow_build(const std::string& job, Task& task) {
  constexpr int poll_ms = 50;
  Result<BuildReport> report = builds.wait(project, job, poll_ms);
  for (; report && !has_ended(report->state); report = builds.wait(project, job, poll_ms)) {
    task.set_progress(report->progress.empty() ? to_string(report->state) : report->progress);
    if (task.cancelled().stop_requested()) builds.cancel(project, job);
  }
  if (!report) return {.job = job, .state = JobState::failed, .diagnostics = {report.error()}};
  for (const BuildStep& step : report->steps) {
    if (!step.ran) continue;
    const bool is_asset = step.kind == "cook" || step.kind == "shader";
    logs.add(is_asset ? "import" : "build",
             concat({is_asset ? "Cooking " : "Building ", step.name, " (", step.reason, ")"}));
  }
  logs.add("build", report->log);
  for (const Diagnostic& problem : report->diagnostics) {
    if (!problem.asset.empty() || report->log.empty())
      logs.add(problem.asset.empty() ? "build" : "import", to_string(problem));
  }
  logs.add("build", concat({"job ", job, ": ", to_string(report->state)}));
  return *report;
}

BuildReport Service::run_build(BuildRequest request, Task& task) {
  request.project = project;
  const Result<std::string> job = builds.submit(std::move(request));
  return job ? follow_build(*job, task)
             : BuildReport{.state = JobState::failed, .diagnostics = {job.error()}};
}

Json Service::call(const AuthoringCall& call) {
  Handler handler = editor_handler_of(call.name);
  if (handler == nullptr) {
    const auto type = std::ranges::find(authoring_call_types(), call.name, &CallType::name);
    if (type == authoring_call_types().end()) {
      return failed({.code = "authoring.unknown_call",
                     .message = concat({"there is no call '", call.name, "'"})});
    }
    if (const Result<> fits = check_shape(call.arguments, type->input, "arguments"); !fits)
      return failed(fits.error());
    handler = handler_of(call.name);
  }
  try {
    {
      const std::lock_guard guard(mutex);
      workspace.refresh();
    }
    return handler(*this, call);
  } catch (const std::exception& error) {
    return failed({.code = "internal",
                   .message = error.what(),
                   .remedy = "This is a bug in Tickwork. Please report it."});
  }
}

Json reply(Result<Json> value) {
  if (!value) return failed(value.error());
  Json result = Json::object({{"ok", true}});
  for (JsonMember& member : value->members()) result.append(std::move(member));
  return result;
}

Json wait_for_own(Task& task, const AuthoringCall& call) {
  Json result = task.wait(call, integer_or(call.arguments, "wait_seconds", default_wait_seconds));
  if (call.cancel.stop_requested()) task.cancel();
  return result;
}

Json page_of(const Json& rows, std::string_view key, const Json& arguments) {
  const std::span<const Json> rest =
      rows.items().subspan(std::min<std::size_t>(integer_or(arguments, "first", 0), rows.size()));
  Json page = Json::array();
  for (const Json& row :
       rest.first(std::min<std::size_t>(integer_or(arguments, "count", 50), rest.size())))
    page.push_back(row);
  return Json::object({{"total", rows.size()}, {std::string(key), std::move(page)}});
}

}  // namespace tw::authoring
