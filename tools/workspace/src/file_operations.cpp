#include <algorithm>
#include <array>

#include <tickwork/files/path.hpp>
#include <tickwork/importer/lone_import.hpp>
#include <tickwork/importers/importers.hpp>
#include <tickwork/workspace/project_paths.hpp>
#include <tickwork/workspace/shape.hpp>

#include "editor.hpp"

namespace tw::editing {
namespace {

constexpr std::size_t max_imported_files = 10'000;

std::string asset_path(const Library& library, std::string_view typed) {
  std::string path = or_reject(path_in_project(library.project, typed));
  if (is_asset_path(path)) return path;
  reject(
      "authoring.not_an_asset", {"'", path, "' would not be an asset"},
      "It needs an importer's extension, and a folder other than src, view, tests, docs or build.");
}

bool is_there(Library& library, const std::string& path) {
  const auto open = library.open_files.find(path);
  if (open != library.open_files.end()) return open->second->document.exists();
  return library.files.info(library.on_disk(path)).kind == FileKind::file;
}

std::string existing_asset(Editor& editor, const std::string& typed) {
  std::string path = asset_path(editor.library, typed);
  if (is_there(editor.library, path)) return path;
  std::vector<std::string_view> paths;
  for (const ListedAsset& asset : editor.assets().all()) paths.emplace_back(asset.path);
  reject("file.missing", {"there is no file '", path, "'"}, choose_from(path, paths));
}

std::string name_at(std::string_view path) {
  return std::string(find_importer(all_importers(), path).name);
}

/// Where a deleted file waits, and one that is being imported.
std::string limbo_path(std::string_view path) {
  return concat({".tickwork/authoring/trash/", random_id(), "/", file_name(path)});
}

/// A file, and the files that it names, by their paths from `folder`.
void add_with_parts(FileSystem& files, const std::string& folder, const std::string& path,
                    std::set<std::string>& found) {
  if (!files.exists(join_path(folder, path)) || !found.insert(path).second) return;
  const ImporterMatch match = find_importer(all_importers(), path);
  if (match.importer == nullptr || match.importer->scan == nullptr) return;
  FolderFiles beside(files, folder);
  Import import({.path = path, .name = std::string(match.name)}, beside);
  match.importer->scan(import);
  const ImportResult result = std::move(import).finish();
  for (const ImportInput& input : result.inputs) {
    if (input.kind == InputKind::bytes || input.kind == InputKind::image_size)
      add_with_parts(files, folder, input.path, found);
  }
  for (const AssetReference& reference : result.references) {
    if (!reference.path.empty()) add_with_parts(files, folder, reference.path, found);
  }
}

void copy_in(Editor& editor, const std::string& source, const std::string& path) {
  Library& library = editor.library;
  const std::string bytes = or_reject(library.files.read(
      or_reject(path_to_import(library.project, editor.import_folders, source)), max_source_bytes));
  // Models often share a texture.
  if (library.files.read(library.on_disk(path), bytes.size()) == bytes) return;
  const std::string waiting = limbo_path(path);
  or_reject(library.files.create_folders(parent_path(library.on_disk(waiting))));
  or_reject(library.files.write_atomically(library.on_disk(waiting), bytes));
  editor.step->move_file(waiting, path);
}

bool rename_in(Json& json, std::string_view key, const std::string& from, const std::string& to) {
  // A bare word could be anything, so it counts only where an asset is expected.
  constexpr auto asset_keys =
      std::to_array<std::string_view>({"asset", "map", "model", "panorama", "prefab", "shader",
                                       "sheet", "sound", "start_scene", "style"});
  const bool may_be_asset = from.find('/') != std::string::npos
                                ? key != "id" && key != "name" && key != "comment"
                                : std::ranges::count(asset_keys, key) > 0;
  bool changed = may_be_asset && json == Json(from);
  if (changed) json = to;
  for (Json& item : json.items()) changed = rename_in(item, key, from, to) || changed;
  for (JsonMember& each : json.members())
    changed = rename_in(each.value, each.key, from, to) || changed;
  return changed;
}

void rename_everywhere(Editor& editor, const std::string& from, const std::string& to) {
  std::vector<std::string> paths{"project.json"};
  for (const ListedAsset& asset : editor.assets().all()) {
    // Another asset keeps the name, so there is no telling which of the two a text means.
    if (asset.name == from) return;
    if (kind_of(asset.path) != DocumentKind::plain || asset.importer == "pool")
      paths.push_back(asset.path);
  }
  for (const std::string& path : paths) {
    const Result<OpenFile*> file = catching([&] { return &editor.library.open(path); });
    if (!file) continue;
    for_each_node((*file)->document.root(), [&](const Node& node) {
      Json body = node.body;
      if (!rename_in(body, "", from, to)) return;
      node.id.empty() ? editor.step->set_body(**file, node, std::move(body))
                      : editor.write(**file, node, std::move(body));
    });
  }
}

}  // namespace

Json create_document(Editor& editor, const Json& arguments) {
  OpenFile& file = editor.library.slot(text_or(arguments, "document"));
  if (file.document.exists())
    reject("authoring.exists", {"there is already a document '", file.path, "'"});
  editor.forget_assets();
  Json content = arguments.contains("value") ? arguments.at("value") : Json::object();
  if (file.document.kind() == DocumentKind::plain) {
    write_plain(editor, file, std::move(content));
    return Json::object();
  }
  const Node& root = file.document.root();
  Json entities = take_member(content, file.document.list_key(root));
  const bool is_scene = file.document.kind() == DocumentKind::scene;
  const auto is_header = [](const JsonMember& each) {
    return each.key == "format" || each.key == "comment";
  };
  if (!content.is_object() || !(entities.is_null() || entities.is_array()) ||
      integer_or(content, "format", 1) != 1 ||
      (is_scene && !std::ranges::all_of(content.members(), is_header))) {
    reject("json.wrong_type",
           {is_scene ? R"(a scene is {"entities": [...]})" : "a prefab is one entity"});
  }
  content.set("format", 1);
  editor.write(file, root, std::move(content));
  Json ids = Json::array();
  for (const std::string& id : add_descriptions(editor, file, std::move(entities), "", ""))
    ids.push_back(id);
  if (!is_scene) editor.require_right({&file, &root}, {});
  return Json::object({{"entities", ids}});
}

Json import_file(Editor& editor, const Json& arguments) {
  Library& library = editor.library;
  const std::string source =
      or_reject(path_to_import(library.project, editor.import_folders, text_or(arguments, "from")));
  const std::string to = or_reject(path_in_project(library.project, text_or(arguments, "to")));
  const bool is_folder = library.files.info(source).kind == FileKind::folder;
  const std::string folder = is_folder ? source : std::string(parent_path(source));
  std::set<std::string> parts;
  if (is_folder) {
    for (const std::string& path : FolderFiles(library.files, folder).list(".")) {
      if (is_asset_path(normal_path(join_path(to, path)))) parts.insert(normal_path(path));
    }
  } else {
    static_cast<void>(asset_path(library, join_path(to, file_name(source))));
    add_with_parts(library.files, folder, std::string(file_name(source)), parts);
  }
  if (parts.empty() || parts.size() > max_imported_files) {
    reject("authoring.bad_argument", {"'", source, "' has ", parts.size(),
                                      " assets, and must have from 1 to ", max_imported_files});
  }
  Json names = Json::array();
  for (const std::string& part : parts) {
    const std::string path = asset_path(library, join_path(to, part));
    copy_in(editor, join_path(folder, part), path);
    if (!name_at(path).empty() && !path.ends_with(".import.json")) names.push_back(name_at(path));
  }
  editor.forget_assets();
  return Json::object({{"assets", names}});
}

Json move_file(Editor& editor, const Json& arguments) {
  const std::string from = existing_asset(editor, text_or(arguments, "from"));
  const std::string to = asset_path(editor.library, text_or(arguments, "to"));
  const Importer* importer = find_importer(all_importers(), from).importer;
  if (importer != find_importer(all_importers(), to).importer) {
    reject("authoring.bad_argument", {"'", to, "' must have the extension of '", from, "'"});
  }
  editor.step->move_file(from, to);
  std::vector<std::pair<std::string, std::string>> companions{
      {from + ".import.json", to + ".import.json"}};
  if (importer != nullptr && importer->name == "image") {
    companions.emplace_back(name_at(from) + ".sheet.json", name_at(to) + ".sheet.json");
  }
  for (const auto& [old_path, new_path] : companions) {
    if (is_there(editor.library, old_path)) editor.step->move_file(old_path, new_path);
  }
  editor.forget_assets();
  if (importer != nullptr) rename_everywhere(editor, name_at(from), name_at(to));
  return Json::object();
}

Json delete_file(Editor& editor, const Json& arguments) {
  const std::string path = existing_asset(editor, text_or(arguments, "file"));
  editor.step->move_file(path, limbo_path(path));
  if (is_there(editor.library, path + ".import.json"))
    editor.step->move_file(path + ".import.json", limbo_path(path + ".import.json"));
  editor.forget_assets();
  return Json::object();
}

}  // namespace tw::editing
