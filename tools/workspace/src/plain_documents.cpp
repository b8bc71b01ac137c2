#include <algorithm>

#include <tickwork/actions/bindings.hpp>
#include <tickwork/importer/lone_import.hpp>
#include <tickwork/importers/importers.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/project/project.hpp>

#include "editor.hpp"

namespace tw::editing {
namespace {

constexpr std::string_view settings_ending = ".import.json";

class FilesWithEdits final : public FolderFiles {
public:
  explicit FilesWithEdits(Library& library)
      : FolderFiles(library.files, library.project), library_(library) {}

  Result<std::string> read(std::string_view path) override {
    const OpenFile* file = edited(path);
    return file != nullptr ? file->layout.write(file->document) : FolderFiles::read(path);
  }
  bool exists(std::string_view path) override {
    return edited(path) != nullptr || FolderFiles::exists(path);
  }

private:
  [[nodiscard]] const OpenFile* edited(std::string_view path) const {
    const auto found = library_.open_files.find(std::string(path));
    return found != library_.open_files.end() && found->second->document.exists()
               ? found->second.get()
               : nullptr;
  }

  Library& library_;
};

}  // namespace

Diagnostics check_plain(Library& library, const OpenFile& file) {
  if (file.path == project_file_name) {
    LoadedProject project = read_project_settings(file.layout.write(file.document), file.path);
    // Bindings stay text until they are read here, as the player reads them.
    const Bindings bindings(project.content, project.diagnostics);
    return std::move(project.diagnostics);
  }
  ImportSource source{.path = file.path};
  if (file.path.ends_with(settings_ending)) {
    source.path.resize(file.path.size() - settings_ending.size());
    source.settings = file.document.root().body;
    if (source.settings.is_object()) source.settings.erase("id");
  }
  const ImporterMatch match = find_importer(all_importers(), source.path);
  if (match.importer == nullptr) {
    return {{.code = "authoring.unknown_asset",
             .message = concat({"'", source.path, "' is not an asset"})}};
  }
  source.name = match.name;
  FilesWithEdits files(library);
  Import import(std::move(source), files);
  run_importer(*match.importer, {&import, 1});
  return std::move(import).finish().diagnostics;
}

void write_plain(Editor& editor, OpenFile& file, Json content) {
  if (content.is_null()) reject("json.wrong_type", {"a document cannot be null"});
  const Diagnostics before =
      file.document.exists() ? check_plain(editor.library, file) : Diagnostics();
  editor.step->put(file, "", {.body = std::move(content)});
  for (Diagnostic& problem : check_plain(editor.library, file)) {
    const bool is_old = std::ranges::count(before, problem.message, &Diagnostic::message) > 0;
    if (problem.severity == Severity::error && !is_old) {
      problem.place = {};
      throw Mistake{std::move(problem)};
    }
  }
}

}  // namespace tw::editing
