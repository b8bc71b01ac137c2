#include <algorithm>

#include "editor_state.hpp"

namespace tw::editor {

Editor::State::State(Editor& owner, std::string project_folder, Host window)
    : editor(owner),
      project(std::move(project_folder)),
      host(std::move(window)),
      authoring(project),
      prefabs(
          [this](const std::string& name) { return editor.document_at(name + ".prefab.json"); }) {}

Editor::Editor(std::string project_folder, Host host)
    : state_(std::make_unique<State>(*this, std::move(project_folder), std::move(host))) {
  State& state = *state_;
  state.take_assets(call("editor.assets"));
  const Document* settings = document_at("project.json");
  const std::string start =
      (settings != nullptr ? text_or(settings->root().body, "start_scene") : "") + ".scene.json";
  const auto first = std::ranges::find(state.assets, "scene", &Asset::kind);
  if (find_asset(start) != nullptr) {
    open(start);
  } else if (first != state.assets.end()) {
    open(first->path);
  }
  state.follow();
  state.changes = Changes::everything();
  state.start_thread([&state](const std::stop_token& closing) { state.watch(closing); });
  state.start_thread(
      [&state](const std::stop_token& closing) { state.work_through_queue(closing); });
}

Editor::~Editor() {
  // What these hold may still call the editor as it ends, so it goes while the rest is whole.
  State& state = *state_;
  for (Background& each : state.threads) each.thread.request_stop();
  state.threads.clear();
  while (!state.panels.empty()) state.panels.pop_back();
  state.timers.clear();
  state.waiting_for_edits.clear();
  state.listeners.clear();
  state.commands.clear();
  state.panel_types.clear();
  state.inspectors.clear();
  state.threads.clear();
  std::vector<std::function<void()>> never_run;
  const std::lock_guard guard(state.mutex);
  never_run.swap(state.posted);
}

const std::string& Editor::project() const { return state_->project; }
const Document* Editor::document() const { return state_->shown; }
const Json& Editor::schema() const { return state_->schema; }
const std::string& Editor::schema_state() const { return state_->schema_state; }
const Diagnostics& Editor::schema_problems() const { return state_->schema_problems; }
std::span<const Asset> Editor::assets() const { return state_->assets; }
std::span<const std::string> Editor::open_paths() const { return state_->open_paths; }
const Selection& Editor::selection() const { return state_->selection; }
const Host& Editor::host() const { return state_->host; }
const Json& Editor::status() const { return state_->status; }

const Document* Editor::document_at(const std::string& path) {
  return state_->unreadable.contains(path) ? nullptr : state_->load(path).value_or(nullptr);
}

std::vector<ResolvedEntity> Editor::expand(const Node& node) {
  return state_->prefabs.expand(node);
}

std::optional<ResolvedEntity> Editor::resolve(std::string_view entity) {
  const Document* shown = state_->shown;
  if (shown == nullptr || (entity.empty() && shown->kind == DocumentKind::scene))
    return std::nullopt;
  const Node* owner = shown->find(entity.substr(0, entity.find('/')));
  // A prefab that extends another has that one's children as if they were its own.
  if (owner == nullptr && shown->kind == DocumentKind::prefab) owner = &shown->root();
  if (owner == nullptr) return std::nullopt;
  for (ResolvedEntity& each : expand(*owner)) {
    if (each.id == entity) return std::move(each);
  }
  return std::nullopt;
}

const Asset* Editor::find_asset(std::string_view name) const {
  const std::vector<Asset>& all = state_->assets;
  auto found = std::ranges::find(all, name, &Asset::path);
  if (found == all.end()) found = std::ranges::find(all, name, &Asset::name);
  return found != all.end() ? &*found : nullptr;
}

void Editor::refresh_assets() {
  const auto answer = std::make_shared<Json>();
  in_background([this, answer](const std::stop_token&) { *answer = call("editor.assets"); },
                [this, answer] { state_->take_assets(*answer); });
}

std::map<std::string, std::string> Editor::unsaved_texts() {
  std::map<std::string, std::string> texts;
  const Json answer = call("editor.unsaved");
  if (!answer.contains("texts")) return texts;
  for (const JsonMember& each : answer.at("texts").members())
    texts[each.key] = each.value.as_string();
  return texts;
}

bool Editor::open(const std::string& path) {
  State& state = *state_;
  const Result<Document*> loaded = state.load(path);
  if (!loaded || (*loaded)->kind == DocumentKind::plain) {
    report(loaded ? Diagnostic{.code = "editor.not_a_scene",
                               .message = concat({"'", path, "' is not a scene or a prefab"})}
                  : loaded.error());
    return false;
  }
  if (state.shown == *loaded) return true;
  if (std::ranges::count(state.open_paths, path) == 0) state.open_paths.push_back(path);
  state.shown = *loaded;
  state.changes.document = state.changes.structure = true;
  select({});
  return true;
}

void Editor::close(const std::string& path) {
  State& state = *state_;
  const bool is_shown = state.shown != nullptr && state.shown->path == path;
  std::erase(state.open_paths, std::string(path));
  state.changes.document = state.changes.structure = true;
  if (!is_shown) return;
  state.shown =
      state.open_paths.empty() ? nullptr : state.documents.at(state.open_paths.back()).get();
  select({});
}

void Editor::select(std::vector<std::string> entities) {
  Selection chosen{.entities = std::move(entities)};
  if (chosen == state_->selection) return;
  state_->selection = std::move(chosen);
  state_->changes.selection = true;
}

void Editor::select_asset(std::string path) {
  Selection chosen{.asset = std::move(path)};
  if (chosen == state_->selection) return;
  state_->selection = std::move(chosen);
  state_->changes.selection = true;
}

}  // namespace tw::editor
