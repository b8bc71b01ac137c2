#include <algorithm>

#include "workspace_state.hpp"

namespace tw {

Json Workspace::State::reload(editing::OpenFile& file, const std::optional<std::string>& text,
                              const std::string& author) {
  editing::Document content(file.document.kind());
  if (text) editing::read_document(*text, library.on_disk(file.path), content);
  editing::Step step(library, "reload " + file.path, author);
  step.replace(file, content);
  if (text) file.layout.learn(*text, file.document);
  file.saved_hash = file.document.hash();
  file.disk_hash = editing::hash_of_file(text);
  file.conflict.reset();
  file.journal.discard(library.files);
  return step.empty() ? Json::object() : announce("reload", history.add(std::move(step)), author);
}

void Workspace::State::refresh(editing::OpenFile& file) {
  const Result<bool> outcome = editing::catching([&] {
    const std::optional<std::string> text = library.read_text(file);
    if (editing::hash_of_file(text) == file.disk_hash) {
      file.conflict.reset();
    } else if (file.unsaved()) {
      editing::reject("authoring.conflict",
                      {"'", file.path, "' has changed on disk, and has unsaved edits too"});
    } else {
      reload(file, text, "disk");
    }
    return true;
  });
  if (outcome) return;
  const bool is_new = !file.conflict;
  file.conflict = outcome.error();
  if (is_new) announce("conflict", file, "disk");
}

void Workspace::refresh() {
  for (const auto& [path, file] : state_->library.open_files) {
    if (!file->deleted() && state_->library.may_have_changed(*file)) state_->refresh(*file);
  }
}

Result<Json> Workspace::save(const std::vector<std::string>& paths, const std::string& author) {
  return editing::catching([&] {
    std::vector<editing::OpenFile*> files;
    for (const std::string& path : paths) {
      editing::OpenFile& file = state_->library.slot(path);
      files.push_back(file.unsaved() ? &file : &state_->library.open(path));
    }
    for (const auto& [path, file] : state_->library.open_files) {
      if (paths.empty() && !file->deleted()) files.push_back(file.get());
    }
    std::erase_if(files, [](const editing::OpenFile* file) { return !file->unsaved(); });
    for (editing::OpenFile* file : files) {
      // By content, since an edit may keep the size and the time.
      state_->refresh(*file);
      if (!file->conflict) continue;
      Diagnostic problem = *file->conflict;
      problem.remedy = "Nothing was saved. Resolve it, with keep_mine or take_disk.";
      throw editing::Mistake{std::move(problem)};
    }
    Json saved = Json::array();
    for (editing::OpenFile* file : files) {
      state_->library.save(*file);
      state_->announce("save", *file, author);
      saved.push_back(file->path);
    }
    return saved;
  });
}

Result<Json> Workspace::resolve(const std::string& path, Resolution choice,
                                const std::string& author) {
  return editing::catching([&] {
    editing::Library& library = state_->library;
    if (choice == Resolution::take_disk || choice == Resolution::keep_mine) {
      editing::OpenFile& file = library.slot(path);
      const std::optional<std::string> text = library.read_text(file);
      if (choice == Resolution::take_disk) {
        state_->reload(file, text, author);
      } else if (editing::hash_of_file(text) != file.disk_hash) {
        file.disk_hash = editing::hash_of_file(text);
        // No content has this hash, so it counts as unsaved until it is saved.
        file.saved_hash = ~file.document.hash();
        file.conflict.reset();
      }
      return editing::summary_of(file);
    }
    const auto offer = std::ranges::find(state_->recoveries, path, &editing::Recovery::path);
    if (offer == state_->recoveries.end()) {
      editing::reject("authoring.no_recovery",
                      {"no edits to '", path, "' are waiting to be recovered"});
    }
    Json summary = Json::object({{"document", path}});
    if (choice == Resolution::recover) {
      editing::OpenFile& file = library.slot(path);
      editing::Step step(library, "recover " + file.path, author);
      step.replace(file, *offer->document);
      const bool is_at_risk =
          !step.empty() && state_->announce("edit", state_->history.add(std::move(step)), author)
                               .contains("diagnostics");
      summary = editing::summary_of(file);
      if (is_at_risk) return summary;
    }
    editing::or_reject(library.files.remove(offer->file));
    state_->recoveries.erase(offer);
    return summary;
  });
}

Json Workspace::status() const {
  Json documents = Json::array();
  for (const auto& [path, file] : state_->library.open_files) {
    if (!file->deleted() && (file->document.exists() || file->unsaved()))
      documents.push_back(editing::summary_of(*file));
  }
  Json recoveries = Json::array();
  for (const editing::Recovery& recovery : state_->recoveries) {
    const auto open = state_->library.open_files.find(recovery.path);
    const bool changed =
        open == state_->library.open_files.end() || open->second->disk_hash != recovery.disk_hash;
    recoveries.push_back(
        Json::object({{"document", recovery.path}, {"file_changed_since", changed}}));
  }
  return Json::object({{"open_documents", documents}, {"recoveries", recoveries}});
}

std::map<std::string, std::string> Workspace::unsaved_texts() const {
  std::map<std::string, std::string> texts;
  for (const auto& [path, file] : state_->library.open_files) {
    if (file->unsaved() && !file->deleted() && file->document.exists())
      texts[path] = file->layout.write(file->document);
  }
  return texts;
}

}  // namespace tw
