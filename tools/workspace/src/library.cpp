#include "library.hpp"

#include <algorithm>

#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/importer/importer.hpp>
#include <tickwork/workspace/project_paths.hpp>

#include "asset_list.hpp"
#include "mistake.hpp"

namespace tw::editing {

std::uint64_t hash_of_file(const std::optional<std::string>& text) {
  return text ? hash_text(*text) : 0;
}

std::string Library::on_disk(std::string_view path) const { return join_path(project, path); }

std::string Library::own_path(std::string_view name) const {
  return on_disk(join_path(".tickwork/authoring", name));
}

std::optional<std::string> Library::read_text(OpenFile& file) {
  file.last_seen = files.info(on_disk(file.path));
  if (file.last_seen.kind == FileKind::missing) return std::nullopt;
  or_reject(path_in_project(project, file.path));
  return or_reject(files.read(on_disk(file.path), max_source_bytes));
}

bool Library::may_have_changed(const OpenFile& file) {
  const FileInfo now = files.info(on_disk(file.path));
  return now.kind != file.last_seen.kind || now.size_bytes != file.last_seen.size_bytes ||
         now.modified_ns != file.last_seen.modified_ns;
}

OpenFile& Library::slot(std::string_view typed_path) {
  if (const auto known = open_files.find(std::string(typed_path));
      known != open_files.end() && !known->second->deleted()) {
    return *known->second;
  }
  const std::string path = or_reject(path_in_project(project, typed_path));
  if (const auto known = open_files.find(path); known != open_files.end()) return *known->second;
  if (!is_document_path(path)) {
    reject("authoring.not_a_document", {"'", path, "' is not a document"},
           "Name a file in full: project.json, scenes/main.scene.json, prefabs/tank.prefab.json, "
           "art/hero.sheet.json, art/hero.png.import.json, or other JSON in a folder of assets.");
  }
  auto file = std::make_unique<OpenFile>(path);
  const std::optional<std::string> text = read_text(*file);
  if (text) {
    read_document(*text, on_disk(path), file->document);
    file->layout.learn(*text, file->document);
  }
  file->saved_hash = file->document.hash();
  file->disk_hash = hash_of_file(text);
  return *(open_files[path] = std::move(file));
}

OpenFile& Library::open(std::string_view typed_path) {
  OpenFile& file = slot(typed_path);
  if (file.document.exists()) return file;
  const AssetList assets(*this);
  std::vector<std::string_view> paths;
  for (const ListedAsset& asset : assets.all()) {
    if (is_document_path(asset.path)) paths.emplace_back(asset.path);
  }
  reject("authoring.no_document", {"there is no document '", file.path, "'"},
         choose_from(file.path, paths) + " The operation create_document makes one.");
}

OpenFile* Library::prefab(std::string_view name) {
  const auto at = [&](const std::string& path) -> OpenFile* {
    if (kind_of(path) != DocumentKind::prefab) return nullptr;
    if (!open_files.contains(path) && !path_in_project(project, path)) return nullptr;
    OpenFile& file = slot(path);
    return file.document.exists() ? &file : nullptr;
  };
  if (OpenFile* named = at(concat({name, ".prefab.json"}))) return named;
  return at(AssetList(*this).path_after_moves("prefab", name));
}

void Library::save(OpenFile& file) {
  const std::string target = on_disk(or_reject(path_in_project(project, file.path)));
  std::optional<std::string> text;
  if (file.document.exists()) {
    text = file.layout.write(file.document);
    or_reject(files.create_folders(parent_path(target)));
    or_reject(files.write_atomically(target, *text));
  } else {
    or_reject(files.remove(target));
  }
  file.saved_hash = file.document.hash();
  file.disk_hash = hash_of_file(text);
  file.last_seen = files.info(target);
  file.conflict.reset();
  file.journal.discard(files);
}

void Library::move(const std::string& from, const std::string& to) {
  const auto displaced = open_files.find(to);
  if (displaced != open_files.end() && !displaced->second->document.exists() &&
      displaced->second->unsaved() && !displaced->second->conflict) {
    save(*displaced->second);
  }
  if (files.exists(on_disk(to)) ||
      (displaced != open_files.end() && displaced->second->document.exists())) {
    reject("authoring.exists", {"there is already a file '", to, "'"},
           "Move or delete that first.");
  }
  if (files.exists(on_disk(from))) {
    or_reject(files.create_folders(parent_path(on_disk(to))));
    or_reject(files.rename(on_disk(from), on_disk(to)));
  }
  // They swap, so that moving back puts both as they were.
  auto leaving = open_files.extract(from);
  auto returning = open_files.extract(to);
  for (auto [entry, path] : {std::pair(&leaving, &to), std::pair(&returning, &from)}) {
    if (entry->empty()) continue;
    entry->key() = entry->mapped()->path = *path;
    entry->mapped()->journal.discard(files);
    open_files.insert(std::move(*entry));
  }
}

}  // namespace tw::editing
