#include <algorithm>

#include "editor_state.hpp"

// Keeps the editor's copy equal to the authoring service's documents, whoever edits them.

namespace tw::editor {
namespace {

constexpr std::size_t max_log_lines = 10'000;

bool exists(const Document& document) { return !document.root().body.is_null(); }

/// True if anything differs.
bool take_summary(Document& document, const Json& summary) {
  const auto before = std::tuple(document.revision, document.unsaved, document.conflict);
  document.revision = text_or(summary, "revision");
  document.unsaved = flag_or(summary, "unsaved");
  document.conflict = text_or(summary, "conflict");
  return before != std::tie(document.revision, document.unsaved, document.conflict);
}

/// Where a notice says that a file went, or empty text.
std::string moved_to(const Json& notices, const std::string& path) {
  for (const Json& notice : notices.items()) {
    if (!notice.contains("files")) continue;
    const std::span<const Json> files = notice.at("files").items();
    if (files.size() == 2 && (files[0] == Json(path) || files[1] == Json(path)))
      return files[files[0] == Json(path) ? 1 : 0].as_string();
  }
  return {};
}

}  // namespace

void Editor::State::watch(const std::stop_token& closing) {
  Json last = Json::object();
  while (!closing.stop_requested()) {
    const Json news =
        call("editor.watch", Json::object({{"seen", integer_or(last, "seen", -1)}}), closing);
    if (text_or(news, "stamp") != text_or(last, "stamp")) ask_to_follow();
    last = news;
    if (flag_or(news, "ok")) continue;
    std::unique_lock guard(mutex);
    stirred.wait_for(guard, closing, std::chrono::milliseconds(250), [] { return false; });
  }
}

Result<Document*> Editor::State::load(const std::string& path) {
  const auto known = documents.find(path);
  if (known != documents.end() && exists(*known->second)) return known->second.get();
  Json nodes = call("editor.nodes", Json::object({{"document", path}}));
  if (!flag_or(nodes, "ok")) {
    unreadable.insert(path);
    return failure(diagnostics_of(nodes).at(0));
  }
  std::unique_ptr<Document>& document = documents[path];
  if (document == nullptr) document = std::make_unique<Document>(path);
  document->apply(std::move(nodes.at("rows")), true);
  take_summary(*document, nodes);
  unreadable.erase(path);
  return document.get();
}

void Editor::State::take_nodes(Json nodes) {
  Document& document = *documents.at(text_or(nodes, "document"));
  const bool is_whole = flag_or(nodes, "whole") || !flag_or(nodes, "ok");
  Json rows = nodes.contains("rows") ? std::move(nodes.at("rows")) : Json::array();
  const bool is_edited = is_whole || rows.size() > 0;
  if (take_summary(document, nodes) || is_edited) changes.documents.push_back(document.path);
  if (!is_edited) return;
  const bool is_shown = &document == shown;
  const bool is_prefab = document.kind == DocumentKind::prefab;
  if (is_shown && !is_whole) {
    for (const Json& row : rows.items()) changes.entities.push_back(text_or(row, "id"));
  }
  if (document.apply(std::move(rows), is_whole) && is_shown) changes.structure = true;
  if (is_prefab) prefabs.forget();
  if (is_shown ? is_whole : is_prefab) changes.document = changes.structure = true;
}

void Editor::State::take_notices(const Json& notices) {
  bool may_change_assets = false;
  for (const Json& notice : notices.items()) {
    changes.history = true;
    status.set("latest", notice);
    may_change_assets = may_change_assets || notice.contains("files");
    for (const Json& summary : notice.at("documents").items()) {
      const std::string path = text_or(summary, "document");
      if (std::ranges::count(changes.documents, path) == 0) changes.documents.push_back(path);
      // A document comes and goes with its root.
      const Json* ids = summary.find("entities");
      may_change_assets =
          may_change_assets || (ids != nullptr && std::ranges::count(ids->items(), Json("")) > 0);
    }
  }
  if (may_change_assets) take_assets(call("editor.assets", Json::object()));
  for (const std::string& path : std::vector(open_paths)) {
    if (exists(*documents.at(path))) continue;
    editor.close(path);
    const std::string renamed = moved_to(notices, path);
    if (!renamed.empty() && editor.find_asset(renamed) != nullptr) editor.open(renamed);
  }
}

void Editor::State::take_schema(Json& answer) {
  const Json& job = answer.at("schema_job");
  const std::string state = text_or(job, "state");
  Diagnostics problems = diagnostics_of(job);
  if (answer.contains("schema")) schema = std::move(answer.at("schema"));
  changes.schema = changes.schema || answer.contains("schema") || state != schema_state ||
                   problems != schema_problems;
  schema_state = state;
  schema_problems = std::move(problems);
}

void Editor::State::take_assets(const Json& answer) {
  if (!answer.contains("assets")) return;
  assets.clear();
  for (const Json& row : answer.at("assets").items()) {
    assets.push_back(
        {text_or(row, "name"), text_or(row, "path"), text_or(row, "kind"), text_or(row, "id")});
  }
  changes.assets = true;
  if (std::ranges::any_of(unreadable, [&](const std::string& path) {
        return editor.find_asset(path) != nullptr;
      })) {
    prefabs.forget();
    changes.document = changes.structure = true;
  }
  unreadable.clear();
  const bool is_asset = !selection.asset.empty() && selection.asset != "project.json";
  if (is_asset && editor.find_asset(selection.asset) == nullptr) editor.select({});
}

void Editor::State::follow() {
  Json arguments = Json::object({{"run", run}, {"cursors", cursors}});
  {
    const std::lock_guard guard(mutex);
    arguments.set("log", std::exchange(unsent_log, Json::array()));
  }
  Json& paths = arguments.set("documents", Json::array());
  for (const auto& [path, document] : documents) {
    if (exists(*document)) paths.push_back(path);
  }
  Json answer = call("editor.follow", std::move(arguments));
  // The owner has ended. The watch asks again once there is another.
  if (!flag_or(answer, "ok")) return;
  run = text_or(answer, "run");
  cursors = answer.at("cursors");
  for (const char* const key : {"open_documents", "recoveries"}) status.set(key, answer.at(key));
  for (Json& nodes : answer.at("documents").items()) take_nodes(std::move(nodes));
  take_schema(answer);
  take_notices(answer.at("logs").at("changes"));
  for (const JsonMember& source : answer.at("logs").members()) {
    for (const Json& entry : source.value.items()) {
      if (!entry.is_string()) continue;
      if (log_lines.size() == max_log_lines) log_lines.pop_front();
      std::string text = entry.as_string();
      if (text.starts_with(project + "/")) text.erase(0, project.size() + 1);
      log_lines.push_back(read_log_line(source.key, std::move(text)));
      ++log_total;
      changes.log = true;
    }
  }
  if (!changes.structure && changes.entities.empty()) return;
  const auto is_gone = [&](const std::string& id) {
    return shown == nullptr || (shown->find(id) == nullptr && !editor.resolve(id));
  };
  if (std::erase_if(selection.entities, is_gone) > 0) changes.selection = true;
}

}  // namespace tw::editor
