#include <algorithm>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/workspace/shape.hpp>

#include "commands.hpp"
#include "safekeeping.hpp"

namespace tw::editor {
namespace {

constexpr std::string_view first_3d_entities = R"([
  {"id": "camera", "position": [0, 4, 10], "rotation": [-0.35, 0, 0], "camera_3d": {}},
  {"id": "sun", "rotation": [-0.85, -0.7, 0], "light": {"kind": "directional"}, "environment": {}}])";

void create_and_open(Editor& editor, const std::string& path, Json value) {
  editor.edit(concat({"New ", file_name(path)}),
              Json::array({Json::object(
                  {{"op", "create_document"}, {"document", path}, {"value", std::move(value)}})}),
              [&editor, path](const Json& result) {
                if (flag_or(result, "ok")) editor.open(path);
              });
}

void ask_for_new_scene(Editor& editor, bool is_3d) {
  editor.ask_text("Name the new scene", "level", [&editor, is_3d](const std::string& typed) {
    const Json entities =
        json_literal(is_3d ? first_3d_entities : R"([{"id": "camera", "camera": {}}])");
    create_and_open(editor, document_path_for(typed, "scenes", ".scene.json"),
                    Json::object({{"entities", entities}}));
  });
}

void go_to_asset(Editor& editor, const Asset& asset) {
  if (asset.kind == "scene" || asset.kind == "prefab") {
    editor.open(asset.path);
  } else {
    editor.reveal({.file = asset.path});
  }
}

void save_all(Editor& editor) {
  const std::vector<std::string> paths = unsaved_paths(editor);
  if (!paths.empty()) save_documents(editor, paths, {});
}

void show_next_tab(Editor& editor) {
  const std::span<const std::string> paths = editor.open_paths();
  const auto shown = std::ranges::find(paths, editor.document()->path);
  editor.open(
      std::string(paths[static_cast<std::size_t>(shown - paths.begin() + 1) % paths.size()]));
}

/// Running out of history is no mistake, so it is not sent and refused.
void step_history(Editor& editor, bool redo) {
  editor.after_edits([&editor, redo] {
    const Json newest = editor.call("history", Json::object({{"count", 1}}));
    const std::int64_t total = integer_or(newest, "total", 0);
    if (total == 0) return;
    const Json end =
        redo ? newest : editor.call("history", Json::object({{"first", total - 1}, {"count", 1}}));
    if (flag_or(end, "ok") && flag_or(end.at("steps").at(0), "undone") == redo)
      editor.submit("undo", Json::object({{"redo", redo}}));
  });
}

void add_document_commands(Editor& editor, ui::Ui& ui) {
  const auto has_document = [&editor] { return editor.document() != nullptr; };
  editor.add_command({"file.new_scene", "New 2D scene…", "File", "Ctrl+N", "",
                      [&editor] { ask_for_new_scene(editor, false); }});
  editor.add_command({"file.new_scene_3d", "New 3D scene…", "File", "Ctrl+Shift+N", "",
                      [&editor] { ask_for_new_scene(editor, true); }});
  editor.add_command(
      {"file.new_prefab", "New prefab…", "File", "", "", [&editor] {
         editor.ask_text("Name the new prefab", "thing", [&editor](const std::string& typed) {
           create_and_open(editor, document_path_for(typed, "prefabs", ".prefab.json"),
                           Json::object());
         });
       }});
  const auto go_to = [&editor](const Asset& asset) { go_to_asset(editor, asset); };
  editor.add_command(
      {"file.open", "Open scene or prefab…", "File", "Ctrl+O", "", [&editor, &ui, go_to] {
         pick_asset(editor, ui, "Open a scene or prefab", {"scene", "prefab"}, go_to);
       }});
  editor.add_command({"file.go_to", "Go to asset…", "File", "Ctrl+P", "", [&editor, &ui, go_to] {
                        pick_asset(editor, ui, "Go to an asset", {}, go_to);
                      }});
  editor.add_command(
      {"file.import", "Import a file…", "File", "Ctrl+I", "", [&editor] {
         editor.ask_file(
             {.title = "Import a file", .folder = std::string(parent_path(editor.project()))},
             [&editor](const std::string& file) {
               editor.import_files({file}, "", [&editor](const std::vector<Asset>& assets) {
                 if (!assets.empty()) editor.select_asset(assets.front().path);
               });
             });
       }});
  editor.add_command(
      {"file.save", "Save all", "File", "Ctrl+S", "save", [&editor] { save_all(editor); }});
  editor.add_command(
      {"file.revert", "Revert to the saved file", "File", "", "",
       [&editor] { revert_documents(editor, {editor.document()->path}, [] {}); },
       [&editor] { return editor.document() != nullptr && editor.document()->unsaved; }});
  editor.add_command({"file.recover", "Recover unsaved edits…", "File", "", "",
                      [&editor] { offer_recovery(editor); },
                      [&editor] { return editor.status().at("recoveries").size() > 0; }});
  editor.add_command({"file.next_tab", "Next tab", "File", "Ctrl+Tab", "",
                      [&editor] { show_next_tab(editor); }, has_document});
  editor.add_command({"file.close_tab", "Close tab", "File", "Ctrl+W", "",
                      [&editor] { close_tab(editor, editor.document()->path); }, has_document});
}

}  // namespace

std::string document_path_for(std::string_view typed, std::string_view folder,
                              std::string_view ending) {
  while (typed.starts_with(' ')) typed.remove_prefix(1);
  while (typed.ends_with(' ')) typed.remove_suffix(1);
  if (typed.ends_with(ending)) typed.remove_suffix(ending.size());
  const bool has_folder = typed.find('/') != std::string_view::npos;
  return normal_path(concat({has_folder ? "" : folder, has_folder ? "" : "/", typed, ending}));
}

void close_tab(Editor& editor, const std::string& path) {
  std::vector<std::string> unsaved = unsaved_paths(editor);
  std::erase_if(unsaved, [&](const std::string& each) { return each != path; });
  settle_unsaved(editor, unsaved, [&editor, path] { editor.close(path); });
}

void add_file_commands(Editor& editor, ui::Ui& ui, const WorkbenchOptions& options) {
  add_document_commands(editor, ui);
  editor.add_command(
      {"project.start_here", "Start the game in this scene", "File", "", "",
       [&editor] {
         editor.edit("Set the start scene",
                     Json::array({Json::object({{"op", "set"},
                                                {"document", "project.json"},
                                                {"path", "start_scene"},
                                                {"value", editor.document()->name()}})}));
       },
       [&editor] {
         return editor.document() != nullptr && editor.document()->kind == DocumentKind::scene;
       }});
  editor.add_command({"project.as_text", "Open project.json as text", "File", "", "",
                      [&editor] { editor.reveal({.file = "project.json"}); }});
  const auto leaving = [&editor](const std::function<void()>& leave) {
    return [&editor, leave] {
      editor.after_edits(
          [&editor, leave] { settle_unsaved(editor, unsaved_paths(editor), leave); });
    };
  };
  editor.add_command(
      {"app.close_project", "Close project", "File", "", "", leaving(options.on_close_project)});
  editor.add_command({"app.quit", "Quit", "File", "Ctrl+Q", "", leaving(options.on_quit)});
  editor.add_command(
      {"edit.undo", "Undo", "Edit", "Ctrl+Z", "undo", [&editor] { step_history(editor, false); }});
  editor.add_command({"edit.redo", "Redo", "Edit", "Ctrl+Shift+Z", "redo",
                      [&editor] { step_history(editor, true); }});
}

}  // namespace tw::editor
