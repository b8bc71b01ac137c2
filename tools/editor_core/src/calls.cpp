#include <algorithm>

#include <tickwork/files/path.hpp>
#include <tickwork/host/disk.hpp>

#include "editor_state.hpp"

namespace tw::editor {
namespace {

constexpr std::string_view author = "editor";

std::string usual_folder_of(std::string_view file) {
  constexpr std::pair<std::string_view, std::string_view> folders[] = {
      {".png .jpg .jpeg ", "art"},         {".gltf .glb ", "models"}, {".tmx .tmj .ldtk ", "maps"},
      {".wav .ogg .flac .mp3 ", "sounds"}, {".ttf .otf ", "fonts"},   {".slang ", "shaders"}};
  std::string ending = concat({file.substr(std::min(file.rfind('.'), file.size())), " "});
  for (char& letter : ending)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  for (const auto& [endings, folder] : folders) {
    if (ending.starts_with('.') && endings.find(ending) != std::string_view::npos)
      return std::string(folder);
  }
  return "assets";
}

/// The person at the editor may import from wherever they can read.
std::vector<std::string> folders_to_import_from(const Json& arguments) {
  std::vector<std::string> folders;
  if (!arguments.contains("operations")) return folders;
  for (const Json& operation : arguments.at("operations").items()) {
    const std::string from = text_or(operation, "from");
    if (text_or(operation, "op") == "import" && host::is_absolute(from))
      folders.emplace_back(parent_path(from));
  }
  if (!folders.empty()) folders.emplace_back("/");
  return folders;
}

}  // namespace

Diagnostics diagnostics_of(const Json& result) {
  Diagnostics problems;
  if (!result.contains("diagnostics")) return problems;
  for (const Json& each : result.at("diagnostics").items()) {
    const std::string severity = text_or(each, "severity");
    problems.push_back(
        {.severity = severity == "note"      ? Severity::note
                     : severity == "warning" ? Severity::warning
                                             : Severity::error,
         .code = text_or(each, "code"),
         .message = text_or(each, "message"),
         .remedy = text_or(each, "remedy"),
         .place = {text_or(each, "file"), static_cast<int>(integer_or(each, "line", 0)),
                   static_cast<int>(integer_or(each, "column", 0))},
         .asset = text_or(each, "asset"),
         .step = text_or(each, "step")});
  }
  return problems;
}

Json Editor::State::call(std::string name, Json arguments, std::stop_token cancel) {
  return authoring.call({.name = std::move(name),
                         .arguments = std::move(arguments),
                         .author = std::string(author),
                         .cancel = std::move(cancel)});
}

void Editor::State::work_through_queue(const std::stop_token& closing) {
  std::unique_lock guard(mutex);
  while (stirred.wait(guard, closing, [&] { return !queue.empty(); })) {
    QueuedCall next = std::move(queue.front());
    queue.pop_front();
    guard.unlock();
    next.call.cancel = closing;
    Json result = authoring.call(next.call);
    // A first compile may outlast the service's patience, and the edit should not be lost to that.
    while (!closing.stop_requested() && !flag_or(result, "ok") &&
           diagnostics_of(result).back().message.ends_with("Send the edit again")) {
      result = authoring.call(next.call);
    }
    guard.lock();
    must_follow = true;
    posted.emplace_back([this, result = std::move(result), done = std::move(next.done)] {
      --unsettled;
      --queued_calls;
      for (const Diagnostic& problem : diagnostics_of(result)) editor.report(problem);
      if (done) done(result);
      while (queued_calls == 0 && !waiting_for_edits.empty()) {
        const std::function<void()> task = std::move(waiting_for_edits.front());
        waiting_for_edits.pop_front();
        task();
      }
    });
    guard.unlock();
    wake();
    guard.lock();
  }
}

Json Editor::call(std::string name, Json arguments) {
  return state_->call(std::move(name), std::move(arguments));
}

void Editor::submit(std::string name, Json arguments, Reply done) {
  AuthoringCall queued{.name = std::move(name), .author = std::string(author)};
  queued.import_folders = folders_to_import_from(arguments);
  queued.arguments = std::move(arguments);
  ++state_->unsettled;
  ++state_->queued_calls;
  const std::lock_guard guard(state_->mutex);
  state_->queue.push_back({std::move(queued), std::move(done)});
  state_->stirred.notify_all();
}

void Editor::after_edits(std::function<void()> task) {
  state_->queued_calls == 0 ? task() : state_->waiting_for_edits.push_back(std::move(task));
}

void Editor::edit(std::string label, Json operations, Reply done) {
  for (Json& operation : operations.items()) {
    const bool is_of_files = operation.contains("from") || operation.contains("file");
    if (!is_of_files && !operation.contains("document") && document() != nullptr)
      operation.set("document", document()->path);
  }
  Json arguments = Json::object({{"label", std::move(label)}});
  arguments.set("operations", std::move(operations));
  submit("edit", std::move(arguments), std::move(done));
}

void Editor::set(const std::string& entity, const std::string& path, Json value, Reply done) {
  Json operation = Json::object({{"op", "set"}, {"path", path}, {"value", std::move(value)}});
  if (!entity.empty()) operation.set("entity", entity);
  edit("Set " + path, Json::array({std::move(operation)}), std::move(done));
}

void Editor::add_entity(Json value, const std::string& parent) {
  const std::string label = "Add " + text_or(value, "name", text_or(value, "prefab", "an entity"));
  Json operation = Json::object({{"op", "add_entity"}, {"value", std::move(value)}});
  if (!parent.empty()) operation.set("parent", parent);
  edit(label, Json::array({std::move(operation)}), [this, into = document()](const Json& result) {
    if (flag_or(result, "ok") && document() == into)
      select({text_or(result.at("results").at(0), "entity")});
  });
}

void Editor::import_files(const std::vector<std::string>& files, const std::string& folder,
                          std::function<void(const std::vector<Asset>&)> done) {
  Json operations = Json::array();
  for (const std::string& file : files) {
    // One that is in the project already is imported onto itself, which changes nothing.
    const bool is_own = folder.empty() && file.starts_with(project() + "/");
    const std::string to = is_own ? std::string(parent_path(file.substr(project().size() + 1)))
                           : folder.empty() ? usual_folder_of(file)
                                            : folder;
    operations.push_back(Json::object({{"op", "import"}, {"from", file}, {"to", to}}));
  }
  const std::string label = files.size() == 1 ? concat({"Import ", file_name(files.front())})
                                              : concat({"Import ", files.size(), " files"});
  edit(label, operations, [this, operations, done = std::move(done)](const Json& result) {
    if (!flag_or(result, "ok")) return;
    if (!result.contains("files")) state_->take_assets(call("editor.assets"));
    std::vector<Asset> imported;
    for (const Json& operation : operations.items()) {
      const std::string path =
          join_path(text_or(operation, "to"), file_name(text_or(operation, "from")));
      if (const Asset* asset = find_asset(path)) imported.push_back(*asset);
    }
    if (done) done(imported);
  });
}

std::stop_source Editor::start_call(std::string name, Json arguments, Reply done,
                                    TextReply on_progress) {
  std::stop_source cancel;
  AuthoringCall first{
      .name = std::move(name), .arguments = std::move(arguments), .author = std::string(author)};
  first.cancel = cancel.get_token();
  if (on_progress) {
    first.on_progress = [this, tell = std::move(on_progress)](std::string_view status) {
      post([tell, text = std::string(status)] { tell(text); });
    };
  }
  state_->start_thread([this, cancel, next = std::move(first),
                        done = std::move(done)](const std::stop_token& closing) mutable {
    const std::stop_callback on_closing(closing, [&] { cancel.request_stop(); });
    Json result = state_->authoring.call(next);
    // Play's job runs for as long as the game does.
    while (text_or(result, "state") == "running" && next.name != "play" && result.contains("job")) {
      next.name = "job";
      next.arguments =
          Json::object({{"job", result.at("job")}, {"cancel", cancel.stop_requested()}});
      if (cancel.stop_requested()) next.cancel = {};
      result = state_->authoring.call(next);
    }
    state_->ask_to_follow();
    if (done) post([done = std::move(done), result = std::move(result)] { done(result); });
  });
  return cancel;
}

}  // namespace tw::editor
