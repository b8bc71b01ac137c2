#include "safekeeping.hpp"

#include <algorithm>
#include <set>

#include <tickwork/core/text.hpp>
#include <tickwork/workspace/shape.hpp>

#include "stored_settings.hpp"

namespace tw::editor {
namespace {

constexpr std::size_t most_paths_listed = 8;

std::string listed(std::span<const std::string> paths) {
  std::string text;
  for (const std::string& path : paths.first(std::min(paths.size(), most_paths_listed)))
    text += concat({"\n•  ", path});
  if (paths.size() > most_paths_listed)
    text += concat({"\nand ", paths.size() - most_paths_listed, " more"});
  return text;
}

void resolve_document(Editor& editor, const std::string& path, std::string_view choice,
                      const std::function<void()>& done) {
  editor.submit("resolve", Json::object({{"document", path}, {"choice", choice}}),
                [done](const Json& result) {
                  if (flag_or(result, "ok") && done) done();
                });
}

void ask_about_conflict(Editor& editor, const Json& summary, const std::function<void()>& settled) {
  const std::string path = text_or(summary, "document");
  editor.ask(
      {.title = "Changed outside the editor",
       .message = path + " has changed on disk, and has unsaved edits here.\n\nIf you keep yours, "
                         "the next save replaces the file. Loading the file can be undone.",
       .buttons = {"Keep mine", "Load the file", "Later"}},
      [&editor, path, settled](int button) {
        if (button < 2)
          resolve_document(editor, path, button == 0 ? "keep_mine" : "take_disk", settled);
      });
}

}  // namespace

std::vector<std::string> unsaved_paths(const Editor& editor) {
  std::vector<std::string> paths;
  for (const Json& summary : editor.status().at("open_documents").items()) {
    if (flag_or(summary, "unsaved")) paths.push_back(text_or(summary, "document"));
  }
  return paths;
}

void save_documents(Editor& editor, const std::vector<std::string>& paths,
                    const std::function<void()>& done) {
  for (const Json& summary : editor.status().at("open_documents").items()) {
    if (summary.contains("conflict") && std::ranges::count(paths, text_or(summary, "document")) > 0)
      return ask_about_conflict(editor, summary,
                                [&editor, paths, done] { save_documents(editor, paths, done); });
  }
  editor.submit("save", Json::object({{"documents", list_of(paths)}}), [done](const Json& result) {
    if (flag_or(result, "ok") && done) done();
  });
}

void revert_documents(Editor& editor, std::vector<std::string> paths,
                      const std::function<void()>& done) {
  if (paths.empty()) return done();
  const std::string last = paths.back();
  paths.pop_back();
  resolve_document(editor, last, "take_disk",
                   [&editor, paths, done] { revert_documents(editor, paths, done); });
}

void settle_unsaved(Editor& editor, const std::vector<std::string>& paths,
                    const std::function<void()>& proceed) {
  if (paths.empty()) return proceed();
  editor.ask({.title = "Save your edits?",
              .message = "These have edits that are not saved:\n" + listed(paths),
              .buttons = {"Save", "Discard", "Cancel"}},
             [&editor, paths, proceed](int button) {
               if (button == 0) save_documents(editor, paths, proceed);
               if (button == 1) revert_documents(editor, paths, proceed);
             });
}

void offer_recovery(Editor& editor) {
  std::vector<std::string> paths;
  bool has_newer_file = false;
  for (const Json& offer : editor.status().at("recoveries").items()) {
    paths.push_back(text_or(offer, "document"));
    has_newer_file = has_newer_file || flag_or(offer, "file_changed_since");
  }
  if (paths.empty()) return;
  editor.ask(
      {.title = "Recover unsaved edits?",
       .message = concat({"The project was closed before these were saved:\n", listed(paths),
                          has_newer_file ? "\n\nThe file has changed since then." : "",
                          "\n\nRecovering changes no file until you save, and can be undone."}),
       .buttons = {"Recover", "Discard", "Later"}},
      [&editor, paths](int button) {
        for (const std::string& path : paths) {
          if (button == 1) resolve_document(editor, path, "discard_recovery", {});
          if (button != 0) continue;
          resolve_document(editor, path, "recover", [&editor, path] {
            const Document* document = editor.document_at(path);
            if (document != nullptr && document->kind != DocumentKind::plain) editor.open(path);
          });
        }
      });
}

void watch_for_conflicts(Editor& editor) {
  editor.on_change([&editor, asked = std::set<std::string>()](const Changes& changes) mutable {
    if (changes.documents.empty()) return;
    std::set<std::string> in_conflict;
    for (const Json& summary : editor.status().at("open_documents").items()) {
      if (!summary.contains("conflict")) continue;
      const std::string path = text_or(summary, "document");
      in_conflict.insert(path);
      if (asked.contains(path)) continue;
      if (flag_or(summary, "unsaved")) {
        ask_about_conflict(editor, summary, {});
        continue;
      }
      // Someone is part way through editing it as text, and nothing here is at stake.
      editor.report({.severity = Severity::warning,
                     .code = "editor.unreadable",
                     .message = concat({path, " was not reloaded: ", text_or(summary, "conflict")}),
                     .place = {.file = path}});
    }
    asked = std::move(in_conflict);
  });
}

}  // namespace tw::editor
