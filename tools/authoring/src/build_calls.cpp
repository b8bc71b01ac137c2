#include <tickwork/host/host.hpp>
#include <tickwork/workspace/project_paths.hpp>

#include "service.hpp"

namespace tw::authoring {
namespace {

Json with_steps_paged(Json result, const Json& arguments) {
  if (!result.contains("steps")) return result;
  Json steps = Json::array();
  for (const Json& step : result.at("steps").items()) {
    if (flag_or(step, "ran") || flag_or(arguments, "skipped_steps")) steps.push_back(step);
  }
  const Json page = page_of(steps, "steps", arguments);
  result.set("steps", page.at("steps"));
  result.set("total", page.at("total"));
  return result;
}

/// Call it with the service's mutex held.
Result<std::string> submit(Service& service, const AuthoringCall& call) {
  const Json& given = call.arguments;
  BuildRequest request{.request_id = text_or(given, "request_id"),
                       .project = service.project,
                       .unsaved_files = service.workspace.unsaved_texts(),
                       .product = Product::package,
                       .target = text_or(given, "target", std::string(host::target)),
                       .config = text_or(given, "config", "release"),
                       .clean = flag_or(given, "clean"),
                       .zip = flag_or(given, "zip")};
  if (!request.unsaved_files.empty() && !given.contains("version")) {
    return failure(
        {.code = "authoring.unsaved",
         .message = concat({"'", request.unsaved_files.begin()->first, "' has unsaved edits"}),
         .remedy = "Save first, or give 'version': saved or unsaved."});
  }
  if (text_or(given, "version") == "saved") request.unsaved_files.clear();
  if (given.contains("out")) {
    const Result<std::string> out = path_in_project(service.project, text_or(given, "out"));
    if (!out) return failure(out.error());
    request.out = concat({service.project, "/", *out});
  }
  return service.builds.submit(std::move(request));
}

/// Null if no build has that ID.
std::shared_ptr<Task> task_of_build(Service& service, const std::string& job) {
  if (std::shared_ptr<Task> task = service.tasks.find(job)) return task;
  if (!service.builds.status(service.project, job)) return nullptr;
  return service.tasks.start(
      job, [&service, job](Task& task) { return build_result(service.follow_build(job, task)); });
}

Json no_job(const std::string& job) {
  return failed(
      {.code = "authoring.interrupted",
       .message = concat({"there is no job '", job, "': it was interrupted, or ended long ago"}),
       .remedy = "Start it again."});
}

}  // namespace

Json build_result(const BuildReport& report) {
  Json result = json_literal(to_json(report));
  for (const char* const bulky : {"log", "inputs", "progress"}) result.erase(bulky);
  return result;
}

Json build_package(Service& service, const AuthoringCall& call) {
  std::unique_lock guard(service.mutex);
  const auto earlier = service.requests.recall(call);
  if (!earlier) return failed(earlier.error());
  const Result<std::string> job =
      *earlier != nullptr ? text_or((*earlier)->result, "job") : submit(service, call);
  if (!job) return failed(job.error());
  if (*earlier == nullptr) service.requests.remember(call, Json::object({{"job", *job}}));
  const std::shared_ptr<Task> task = task_of_build(service, *job);
  guard.unlock();
  return task != nullptr ? with_steps_paged(wait_for_own(*task, call), call.arguments)
                         : no_job(*job);
}

Json follow_job(Service& service, const AuthoringCall& call) {
  const std::string job = text_or(call.arguments, "job");
  std::unique_lock guard(service.mutex);
  const std::shared_ptr<Task> task = task_of_build(service, job);
  guard.unlock();
  if (task == nullptr) return no_job(job);
  if (flag_or(call.arguments, "cancel")) task->cancel();
  return with_steps_paged(
      task->wait(call, integer_or(call.arguments, "wait_seconds", default_wait_seconds)),
      call.arguments);
}

}  // namespace tw::authoring
