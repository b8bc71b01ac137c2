#include <set>

#include "service.hpp"

// An editor keeps a copy of what it shows, and may be a guest of another program's service.

namespace tw::authoring {
namespace {

constexpr std::size_t whole_log = SIZE_MAX;

/// The job that exports the schema, as it stands. Call it with the service's mutex held.
Json schema_job_of(Service& service) {
  const std::shared_ptr<Task> job = service.refresh_schema();
  return job != nullptr ? job->wait({}, 0) : Json::object({{"state", "failed"}});
}

/// Waits for a second at most, and gives a `stamp` that changes when there is something to follow.
Json watch_for_news(Service& service, const AuthoringCall& call) {
  const std::int64_t seen =
      service.logs.wait_for_any(integer_or(call.arguments, "seen", -1), call.cancel);
  const std::lock_guard guard(service.mutex);
  const Json job = schema_job_of(service);
  return Json::object(
      {{"ok", true},
       {"seen", seen},
       {"stamp", concat({service.run, seen, text_or(job, "job"), text_or(job, "state")})}});
}

/// Nothing if the notices do not name them all.
std::optional<std::set<std::string>> changed_in(const std::string& path, const Json& notices) {
  std::set<std::string> ids;
  for (const Json& notice : notices.items()) {
    if (const Json* files = notice.find("files")) {
      if (std::ranges::count(files->items(), Json(path)) > 0) return std::nullopt;
    }
    for (const Json& document : notice.at("documents").items()) {
      if (text_or(document, "document") != path || !document.contains("entities")) continue;
      if (document.at("entities").size() >= max_noticed_entities) return std::nullopt;
      for (const Json& id : document.at("entities").items()) ids.insert(id.as_string());
    }
  }
  return ids;
}

/// All that has happened since the `cursors` of the last answer. It is one call under one lock, so
/// that the entities it gives are exactly those that the notices it gives have changed.
Json follow_changes(Service& service, const AuthoringCall& call) {
  const Json& given = call.arguments;
  for (const Json& line : given.at("log").items())
    service.logs.add(line.at(0).as_string(), line.at(1).as_string());
  const bool is_same_run = text_or(given, "run") == service.run;
  const Json cursors = is_same_run ? given.at("cursors") : Json::object();

  const std::lock_guard guard(service.mutex);
  Json result = reply(service.workspace.status());
  Json logs = Json::object();
  Json next = Json::object({{"schema", service.schemas_loaded}});
  for (const char* const source : {"changes", "editor", "import", "build", "play"}) {
    Json page = service.logs.read(source, {integer_or(cursors, source, 0), whole_log}, {});
    next.set(source, page.at("next"));
    logs.set(source, std::move(page.at("entries")));
  }
  const Json& notices = logs.at("changes");
  const bool has_all_notices =
      is_same_run && integer_or(cursors, "changes", 0) + std::ssize(notices.items()) ==
                         integer_or(next, "changes", 0);
  Json documents = Json::array();
  for (const Json& path : given.at("documents").items()) {
    const auto ids = has_all_notices ? changed_in(path.as_string(), notices) : std::nullopt;
    Json& nodes = documents.push_back(
        reply(service.workspace.nodes(path.as_string(), ids ? &*ids : nullptr)));
    nodes.set("document", path);
    nodes.set("whole", !ids);
  }
  if (service.workspace.schema() != nullptr &&
      integer_or(cursors, "schema", 0) != service.schemas_loaded)
    result.set("schema", *service.workspace.schema());
  result.set("schema_job", schema_job_of(service));
  result.set("run", service.run);
  result.set("cursors", std::move(next));
  result.set("logs", std::move(logs));
  result.set("documents", std::move(documents));
  return result;
}

Json all_nodes(Service& service, const AuthoringCall& call) {
  const std::lock_guard guard(service.mutex);
  return reply(service.workspace.nodes(text_or(call.arguments, "document"), nullptr));
}

Json all_assets(Service& service, const AuthoringCall& /*call*/) {
  const std::lock_guard guard(service.mutex);
  return Json::object({{"ok", true}, {"assets", service.workspace.assets()}});
}

Json all_unsaved(Service& service, const AuthoringCall& /*call*/) {
  const std::lock_guard guard(service.mutex);
  Json result = Json::object({{"ok", true}});
  Json& texts = result.set("texts", Json::object());
  for (auto& [path, text] : service.workspace.unsaved_texts()) texts.set(path, std::move(text));
  return result;
}

}  // namespace

Handler editor_handler_of(std::string_view name) {
  if (name == "editor.watch") return watch_for_news;
  if (name == "editor.follow") return follow_changes;
  if (name == "editor.nodes") return all_nodes;
  if (name == "editor.assets") return all_assets;
  return name == "editor.unsaved" ? all_unsaved : nullptr;
}

}  // namespace tw::authoring
