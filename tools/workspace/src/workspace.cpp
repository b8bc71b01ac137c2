#include <tickwork/importers/importers.hpp>
#include <tickwork/workspace/shape.hpp>

#include "workspace_state.hpp"

namespace tw {

using editing::catching;
using editing::Mistake;
using editing::OpenFile;
using editing::reject;
using editing::Step;

Json editing::summary_of(const OpenFile& file) {
  Json summary = Json::object({{"document", file.path},
                               {"revision", to_hex(file.document.hash())},
                               {"unsaved", file.unsaved()}});
  if (file.conflict) summary.set("conflict", file.conflict->message);
  return summary;
}

Workspace::Workspace(FileSystem& files, std::string project)
    : state_(std::make_unique<State>(files, std::move(project))) {
  editing::Library& library = state_->library;
  load_importer_plugins(library.project);
  for (editing::Recovery& recovery : editing::read_journals(files, library.own_path("unsaved"))) {
    const Result<bool> is_saved = catching([&] {
      const OpenFile& file = library.slot(recovery.path);
      return file.document.exists() == recovery.document->exists() &&
             (!file.document.exists() || file.document.to_json(file.document.root()) ==
                                             recovery.document->to_json(recovery.document->root()));
    });
    if (is_saved.value_or(false) && files.remove(recovery.file)) continue;
    state_->recoveries.push_back(std::move(recovery));
  }
}

Workspace::~Workspace() = default;

void Workspace::set_schema(Json schema) { state_->schema = std::move(schema); }
const Json* Workspace::schema() const {
  return state_->schema.is_null() ? nullptr : &state_->schema;
}
void Workspace::on_change(std::function<void(const Json&)> listener) {
  state_->listener = std::move(listener);
}

Json Workspace::State::announce(std::string_view event, const Step& step,
                                const std::string& author) {
  Json notice = Json::object(
      {{"event", event}, {"author", author}, {"label", step.label}, {"documents", Json::array()}});
  Diagnostics warnings;
  for (OpenFile* file : step.documents()) {
    if (file->deleted()) continue;
    if (file->unsaved() || author != "disk") {
      Result<> kept = file->journal.commit(library.files, library.own_path("unsaved"), file->path,
                                           file->document, file->disk_hash);
      if (!kept) {
        kept.error().severity = Severity::warning;
        kept.error().remedy = "The edit stands, but a crash would lose it. Save soon.";
        warnings.push_back(std::move(kept.error()));
      }
    } else {
      file->journal.discard(library.files);
    }
    Json& entities =
        notice.at("documents").push_back(editing::summary_of(*file)).set("entities", Json::array());
    for (const std::string& id : step.entity_ids(*file)) entities.push_back(id);
  }
  for (const std::string& path : step.moved_paths()) {
    (notice.contains("files") ? notice.at("files") : notice.set("files", Json::array()))
        .push_back(path);
  }
  if (listener) listener(notice);
  if (!warnings.empty()) notice.set("diagnostics", to_json(warnings));
  return notice;
}

void Workspace::State::announce(std::string_view event, const OpenFile& file,
                                const std::string& author) const {
  if (listener)
    listener(Json::object({{"event", event},
                           {"author", author},
                           {"documents", Json::array({editing::summary_of(file)})}}));
}

Result<Json> Workspace::edit(const EditBatch& batch) {
  Step step(state_->library, batch.label, batch.author);
  editing::Editor editor = state_->editor(&step);
  editor.import_folders = batch.import_folders;
  Json results = Json::array();
  const Json* running = nullptr;
  try {
    for (const auto& [path, expected] : batch.expected_revisions) {
      const std::string revision = to_hex(state_->library.slot(path).document.hash());
      if (revision == expected) continue;
      reject("authoring.conflict",
             {"'", path, "' has been edited: its revision is ", revision, ", not ", expected},
             "Read it again, and send the edit with the new revision if it still makes sense.");
    }
    for (const Json& operation : batch.operations.items()) {
      running = &operation;
      results.push_back(editing::run_operation(editor, operation));
    }
  } catch (Mistake& mistake) {
    const Result<bool> undone = catching([&] { return step.undo(), true; });
    Diagnostic& problem = mistake.diagnostic;
    if (running != nullptr) {
      problem.message = concat(
          {"operation ", results.size(), " (", text_or(*running, "op"), "): ", problem.message});
      if (problem.place.file.empty()) problem.place.file = text_or(*running, "document");
    }
    if (!undone) {
      problem.remedy += " The operations before it could not be undone: " + undone.error().message;
      state_->announce("edit", state_->history.add(std::move(step)), batch.author);
    }
    return failure(std::move(problem));
  }
  if (step.label.empty() && running != nullptr) {
    step.label = results.size() > 1
                     ? concat({results.size(), " operations"})
                     : concat({text_or(*running, "op"), running->contains("path") ? " " : "",
                               text_or(*running, "path")});
  }
  Json notice = step.empty()
                    ? Json::object({{"documents", Json::array()}})
                    : state_->announce("edit", state_->history.add(std::move(step)), batch.author);
  notice.set("results", std::move(results));
  return notice;
}

Result<Json> Workspace::undo(const std::string& author) {
  return catching([&] {
    editing::History& history = state_->history;
    if (history.done_count == 0) reject("authoring.no_history", {"there is nothing to undo"});
    history.steps[history.done_count - 1].undo();
    return state_->announce("undo", history.steps[--history.done_count], author);
  });
}

Result<Json> Workspace::redo(const std::string& author) {
  return catching([&] {
    editing::History& history = state_->history;
    if (history.done_count == history.steps.size())
      reject("authoring.no_history", {"there is nothing to redo"});
    history.steps[history.done_count].redo();
    return state_->announce("redo", history.steps[history.done_count++], author);
  });
}

Json Workspace::history(std::size_t first, std::size_t count) const {
  const editing::History& history = state_->history;
  Json steps = Json::array();
  for (std::size_t age = first; age < history.steps.size() && steps.size() < count; ++age) {
    const std::size_t index = history.steps.size() - 1 - age;
    const Step& step = history.steps[index];
    Json paths = Json::array();
    for (const OpenFile* file : step.documents()) paths.push_back(file->path);
    steps.push_back(Json::object({{"label", step.label},
                                  {"author", step.author},
                                  {"undone", index >= history.done_count},
                                  {"documents", paths}}));
  }
  return Json::object({{"total", history.steps.size()}, {"steps", steps}});
}

}  // namespace tw
