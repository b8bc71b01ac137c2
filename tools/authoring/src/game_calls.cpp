#include <tickwork/child_process/child_process.hpp>
#include <tickwork/cook/cook.hpp>
#include <tickwork/core/base64.hpp>
#include <tickwork/host/disk.hpp>

#include "service.hpp"

// Each of these builds the game as it stands, unsaved edits included, and runs it as a child.

namespace tw::authoring {
namespace {

constexpr std::size_t max_listed_diagnostics = 100;

CookRequest cook_request(const Service& service, const UnsavedTexts& unsaved) {
  CookRequest request{
      .project = service.project, .work_folder = service.own_path("cook"), .write_ids = false};
  for (const auto& [path, text] : unsaved) request.unsaved.push_back({path, text});
  return request;
}

CookTools cook_tools(Task& task) {
  return {
      .cancel = task.cancelled(), .on_progress = [&task](const CookProgress& progress) {
        task.set_progress(concat({"[", progress.done, "/", progress.total, "] ", progress.name}));
      }};
}

/// A player, and content of its own, which no later edit or build reaches.
class PrivateGame {
public:
  PrivateGame(Service& service, Task& task)
      : folder(service.own_path("runs/" + task.id)), service_(service), task_(task) {}
  ~PrivateGame() { host::discard(folder); }
  PrivateGame(const PrivateGame&) = delete;
  PrivateGame& operator=(const PrivateGame&) = delete;

  [[nodiscard]] bool prepare(const UnsavedTexts& unsaved, const std::string& scene,
                             bool everything) {
    CookRequest request = cook_request(service_, unsaved);
    request.start_scene = scene;
    request.everything = everything;
    const bool is_cooked = cook(std::move(request));
    if (!is_cooked && !everything) return false;
    const BuildReport built =
        service_.run_build({.unsaved_files = unsaved, .product = Product::executable}, task_);
    problems.insert(problems.end(), built.diagnostics.begin(), built.diagnostics.end());
    executable_ = built.executable;
    return built.ok() && is_cooked;
  }

  [[nodiscard]] ChildOptions launch(std::vector<std::string> flags) const {
    flags.insert(flags.begin(), {executable_, "--project=" + service_.project,
                                 "--content=" + folder + "/content"});
    return {.command = std::move(flags), .inherits_environment = true, .cancel = task_.cancelled()};
  }

  /// What the player's --json printed, with the build's diagnostics first.
  [[nodiscard]] Json run(std::vector<std::string> flags) {
    flags.insert(flags.end(), {"--headless", "--json"});
    task_.set_progress("Running the game");
    const Result<ChildExit> exit = run_child(launch(std::move(flags)));
    if (exit) service_.logs.add("play", exit->errors);
    Json result = parse_json(exit ? exit->output : "", "").value_or(Json());
    if (result.contains("diagnostics")) return with_problems(std::move(result));
    problems.push_back(exit ? Diagnostic{.code = "authoring.game_failed",
                                         .message = "the game " + describe(*exit),
                                         .remedy = "See the play log."}
                            : exit.error());
    return failure();
  }

  [[nodiscard]] Json failure() const {
    return with_problems(Json::object({{"ok", false}, {"diagnostics", Json::array()}}));
  }

  const std::string folder;
  Diagnostics problems;

private:
  bool cook(CookRequest request) {
    const std::lock_guard guard(service_.cook_mutex);
    Cook cook(std::move(request), cook_tools(task_));
    const bool is_cooked = cook.plan() && cook.cook() && cook.stage(folder + "/content");
    for (const CookStep& step : cook.report().steps) {
      if (step.ran)
        service_.logs.add("import", concat({step.name, ": ", step.reason, "\n", step.output}));
    }
    problems = cook.report().diagnostics;
    for (const Diagnostic& problem : problems) service_.logs.add("import", to_string(problem));
    return is_cooked;
  }

  [[nodiscard]] Json with_problems(Json result) const {
    Json all = to_json(problems);
    for (const Json& problem : result.at("diagnostics").items()) all.push_back(problem);
    if (all.size() > max_listed_diagnostics) result.set("diagnostic_count", all.size());
    result.set("diagnostics",
               page_of(all, "page", Json::object({{"count", max_listed_diagnostics}})).at("page"));
    return result;
  }

  Service& service_;
  Task& task_;
  std::string executable_;
};

UnsavedTexts unsaved_texts(Service& service) {
  const std::lock_guard guard(service.mutex);
  return service.workspace.unsaved_texts();
}

Json check_with(Service& service, const AuthoringCall& call, std::vector<std::string> flags,
                bool everything) {
  const auto work = [&service, unsaved = unsaved_texts(service), flags = std::move(flags),
                     everything](Task& task) {
    PrivateGame game(service, task);
    return game.prepare(unsaved, "", everything) ? game.run(flags) : game.failure();
  };
  return wait_for_own(*service.tasks.start("", work), call);
}

/// A camera that outranks the scene's own.
Json picture_camera(const Json& given) {
  const bool is_3d = given.at("position").size() == 3;
  Json camera = Json::object({{"position", given.at("position")}});
  if (given.contains("rotation") && is_3d) camera.set("rotation", given.at("rotation"));
  Json& lens = camera.set(is_3d ? "camera_3d" : "camera", Json::object({{"priority", INT32_MAX}}));
  if (given.contains("zoom") && !is_3d) lens.set("zoom", given.at("zoom"));
  return camera;
}

Json play(Service& service, Task& task, const UnsavedTexts& unsaved, const Json& given) {
  PrivateGame game(service, task);
  if (!game.prepare(unsaved, text_or(given, "scene"), false)) return game.failure();
  std::vector<std::string> flags;
  for (const char* const number : {"seed", "ticks"}) {
    if (given.contains(number))
      flags.push_back(concat({"--", number, "=", integer_or(given, number, 0)}));
  }
  if (flag_or(given, "headless")) flags.emplace_back("--headless");
  if (flag_or(given, "random_input")) flags.emplace_back("--input=random");
  ChildOptions options = game.launch(std::move(flags));
  options.catch_errors = true;
  options.on_line = [&](std::string_view line) { service.logs.add("play", line); };
  task.set_progress("playing");
  const Result<ChildExit> exit = run_child(options);
  if (!exit) return failed(exit.error());
  service.logs.add("play",
                   exit->was_cancelled ? "The game was stopped" : "The game " + describe(*exit));
  if (exit->succeeded() || exit->was_cancelled) return Json::object({{"ok", true}});
  return failed({.code = "authoring.game_failed",
                 .message = "the game " + describe(*exit),
                 .remedy = "See the play log."});
}

}  // namespace

Json check_project(Service& service, const AuthoringCall& call) {
  return check_with(service, call, {"--check"}, true);
}

Json run_golden_tests(Service& service, const AuthoringCall& call) {
  std::vector<std::string> flags{"--test"};
  if (call.arguments.contains("filter"))
    flags.push_back("--filter=" + text_or(call.arguments, "filter"));
  if (flag_or(call.arguments, "update")) flags.emplace_back("--update");
  return check_with(service, call, std::move(flags), false);
}

Json take_picture(Service& service, const AuthoringCall& call) {
  const Json& given = call.arguments;
  std::unique_lock guard(service.mutex);
  const std::string path = text_or(given, "document");
  Result<std::string> text = service.workspace.scene_with(
      path,
      given.contains("camera") ? Json::array({picture_camera(given.at("camera"))}) : Json::array());
  if (!text) return failed(text.error());
  UnsavedTexts unsaved = service.workspace.unsaved_texts();
  guard.unlock();
  const std::size_t ending = path.rfind(".scene.json");
  const std::string scene =
      ending != std::string::npos ? path.substr(0, ending) : "tickwork-picture";
  if (given.contains("camera") || ending == std::string::npos)
    unsaved[scene + ".scene.json"] = *std::move(text);
  const std::string size =
      concat({integer_or(given, "width", 960), "x", integer_or(given, "height", 540)});
  const auto work = [&service, unsaved, scene, size](Task& task) {
    PrivateGame game(service, task);
    if (!game.prepare(unsaved, scene, false)) return game.failure();
    const std::string file = game.folder + "/picture.png";
    const Json ran =
        game.run({"--ticks=0", "--no-record", "--window-size=" + size, "--screenshot=" + file});
    Json result = Json::object({{"ok", ran.at("ok")}, {"diagnostics", ran.at("diagnostics")}});
    if (const Result<std::string> png = real_file_system().read(file, SIZE_MAX))
      result.set("png", to_base64(*png));
    return result;
  };
  return wait_for_own(*service.tasks.start("", work), call);
}

Json start_or_stop_play(Service& service, const AuthoringCall& call) {
  std::unique_lock guard(service.mutex);
  const bool is_playing = service.play != nullptr && !service.play->ended();
  const bool starts = text_or(call.arguments, "action") == "start";
  if (starts && is_playing) {
    return failed({.code = "authoring.playing",
                   .message = "the game is already playing",
                   .remedy = "Stop it first."});
  }
  if (starts) {
    service.play = service.tasks.start(
        "", [&service, unsaved = service.workspace.unsaved_texts(),
             given = call.arguments](Task& task) { return play(service, task, unsaved, given); });
  }
  const std::shared_ptr<Task> task = service.play;
  guard.unlock();
  if (!starts && !is_playing) return Json::object({{"ok", true}});
  if (!starts) task->cancel();
  // A start is answered as soon as the game runs.
  std::stop_source waiting;
  const std::stop_callback on_cancel(call.cancel, [&] {
    task->cancel();
    waiting.request_stop();
  });
  const auto on_progress = [&](std::string_view status) {
    if (call.on_progress) call.on_progress(status);
    if (starts && status == "playing") waiting.request_stop();
  };
  return task->wait({.on_progress = on_progress, .cancel = waiting.get_token()},
                    default_wait_seconds);
}

Json explain_asset(Service& service, const AuthoringCall& call) {
  const auto work = [&service, unsaved = unsaved_texts(service),
                     asset = text_or(call.arguments, "asset")](Task& task) {
    const std::lock_guard guard(service.cook_mutex);
    Cook cook(cook_request(service, unsaved), cook_tools(task));
    // An importer with no scan tells what it refers to only by running.
    if (cook.plan() && !cook.why(asset)) static_cast<void>(cook.cook());
    return reply(cook.why(asset).map([](const std::vector<Cook::Link>& chain) {
      Json links = Json::array();
      for (const Cook::Link& link : chain)
        links.push_back(Json::object({{"path", link.path}, {"reason", link.reason}}));
      return Json::object({{"chain", links}});
    }));
  };
  return wait_for_own(*service.tasks.start("", work), call);
}

}  // namespace tw::authoring
