#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "journal.hpp"
#include "layout.hpp"

namespace tw::editing {

/// A document, and how it stands to its file.
struct OpenFile {
  explicit OpenFile(std::string first_path)
      : path(std::move(first_path)), document(kind_of(path)) {}

  std::string path;
  Document document;
  Layout layout;
  Journal journal;
  std::uint64_t saved_hash = 0;  ///< The document's, when it last agreed with the file.
  std::uint64_t disk_hash = 0;   ///< Of the file's text then. 0 if there was no file.
  /// Why the file, which has changed since, was not read. It is not overwritten unasked.
  std::optional<Diagnostic> conflict;
  FileInfo last_seen;

  [[nodiscard]] bool unsaved() const { return document.hash() != saved_hash; }
  [[nodiscard]] bool deleted() const { return path.starts_with('.'); }
};

/// The project's folder, and the documents that are open in it. They stay open, as the history
/// refers to them.
class Library {
public:
  Library(FileSystem& file_system, std::string project_folder)
      : files(file_system), project(std::move(project_folder)) {}

  /// Of a document that may not exist yet.
  [[nodiscard]] OpenFile& slot(std::string_view typed_path);
  [[nodiscard]] OpenFile& open(std::string_view typed_path);
  /// By a name that a scene would use. Null if there is none.
  [[nodiscard]] OpenFile* prefab(std::string_view name);

  /// The file's text, or nothing if there is no file. Notes its size and time.
  [[nodiscard]] std::optional<std::string> read_text(OpenFile& file);
  [[nodiscard]] bool may_have_changed(const OpenFile& file);
  void save(OpenFile& file);
  /// Moves a file on disk and its document, either of which may be missing.
  void move(const std::string& from, const std::string& to);

  [[nodiscard]] std::string on_disk(std::string_view path) const;
  /// In the folder that git ignores.
  [[nodiscard]] std::string own_path(std::string_view name) const;

  FileSystem& files;
  std::string project;
  std::map<std::string, std::unique_ptr<OpenFile>> open_files;
};

[[nodiscard]] std::uint64_t hash_of_file(const std::optional<std::string>& text);

}  // namespace tw::editing
