#include <algorithm>
#include <sstream>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/host/host.hpp>

#include "editor_state.hpp"

namespace tw::editor {
namespace {

/// How many entities, parents first, start at or before the place.
std::size_t entities_up_to(const Json& holder, const Place& place) {
  const Json* list = holder.find(holder.contains("entities") ? "entities" : "children");
  std::size_t count = 0;
  for (const Json& entity : list != nullptr ? list->items() : std::span<const Json>()) {
    const JsonPosition& start = entity.position();
    if (std::pair(start.line, start.column) >
        std::pair(place.line, place.column == 0 ? INT32_MAX : place.column))
      break;
    count += 1 + entities_up_to(entity, place);
  }
  return count;
}

void select_at(Editor& editor, const std::string& path, const Place& place) {
  const std::map<std::string, std::string> unsaved = editor.unsaved_texts();
  const std::string text =
      unsaved.contains(path)
          ? unsaved.at(path)
          : real_file_system().read(join_path(editor.project(), path), SIZE_MAX).value_or("");
  // By position, since the file may give an entity no ID.
  const std::size_t wanted = entities_up_to(parse_json(text, path).value_or(Json()), place);
  std::size_t count = 0;
  editor.document()->for_each([&](const Node& node) {
    if (++count == wanted) editor.select({node.id});
  });
}

std::vector<std::string> text_editor_command(const std::string& file, const Place& place) {
  std::string chosen = host::variable("TICKWORK_EDITOR");
  if (chosen.empty() && find_program("code")) chosen = "code --goto {file}:{line}:{column}";
  if (chosen.empty()) chosen = host::target == "windows" ? "notepad" : "xdg-open";
  std::istringstream words(chosen);
  const std::pair<std::string_view, std::string> fillings[] = {
      {"{line}", concat({std::max(place.line, 1)})},
      {"{column}", concat({std::max(place.column, 1)})},
      {"{file}", file}};
  std::vector<std::string> command;
  bool names_file = false;
  for (std::string word; words >> word;) {
    names_file = names_file || word.find("{file}") != std::string::npos;
    for (const auto& [mark, value] : fillings) {
      if (const std::size_t at = word.find(mark); at != std::string::npos)
        word.replace(at, mark.size(), value);
    }
    command.push_back(word);
  }
  if (!names_file) command.push_back(file);
  return command;
}

void open_as_text(Editor& editor, const std::string& file, const Place& place) {
  std::vector<std::string> command = text_editor_command(file, place);
  if (command.size() < 2 || !find_program(command.front())) {
    editor.report(
        {.severity = Severity::warning,
         .code = "editor.no_text_editor",
         .message = concat({"there is no text editor to open '", file_name(file), "' with"}),
         .remedy = "Set TICKWORK_EDITOR to a command, such as: kate --line {line} {file}",
         .place = place});
    return;
  }
  editor.in_background([&editor, command](const std::stop_token&) {
    const Result<> started = start_apart(command);
    if (!started) editor.log("editor", to_string(started.error()));
  });
}

}  // namespace

void Editor::reveal(const Place& place) {
  if (place.file.empty()) return;
  const std::string file = normal_path(join_path(project(), place.file));
  const std::string path =
      file.starts_with(project() + "/") ? file.substr(project().size() + 1) : file;
  const Asset* asset = find_asset(path);
  const bool is_tree = asset != nullptr && (asset->kind == "scene" || asset->kind == "prefab");
  if (is_tree && document_at(path) != nullptr && open(path)) {
    select_at(*this, path, place);
  } else if (asset != nullptr && !is_tree && place.line == 0) {
    select_asset(path);
    show_panel("assets");
  } else {
    open_as_text(*this, file, place);
  }
}

}  // namespace tw::editor
