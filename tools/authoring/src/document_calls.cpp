#include <algorithm>

#include <tickwork/authoring/git_merge.hpp>
#include <tickwork/child_process/child_process.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/host/host.hpp>

#include "service.hpp"

namespace tw::authoring {
namespace {

/// The answer to a request that has been here before, if it has.
std::optional<Json> repeat_of(Service& service, const AuthoringCall& call) {
  const auto earlier = service.requests.recall(call);
  if (!earlier) return failed(earlier.error());
  if (*earlier == nullptr) return std::nullopt;
  const Json& result = (*earlier)->result;
  const Json status = service.workspace.status();
  const auto awaits_recovery = [&](const Json& document) {
    return std::ranges::any_of(status.at("recoveries").items(), [&](const Json& offer) {
      return offer.at("document") == document.at("document");
    });
  };
  const bool is_lost = !(*earlier)->is_of_this_run &&
                       (!result.contains("documents") ||
                        std::ranges::any_of(result.at("documents").items(), awaits_recovery));
  if (!is_lost) return result;
  return failed(
      {.code = "authoring.interrupted",
       .message = "interrupted: the program that took this request ended before it was saved",
       .remedy = "It has not been done again. Call project, and recover the unsaved edits with "
                 "resolve."});
}

template <class Work>
Json once(Service& service, const AuthoringCall& call, Work work) {
  if (std::optional<Json> repeat = repeat_of(service, call)) return *std::move(repeat);
  service.requests.remember(call, {});
  Json result = reply(work());
  flag_or(result, "ok") ? service.requests.remember(call, result) : service.requests.forget(call);
  return result;
}

/// Whether newer code might make this edit right.
bool may_need_schema(const Json& result) {
  if (flag_or(result, "ok")) return false;
  const std::string code = text_or(result.at("diagnostics").at(0), "code");
  return code == "authoring.no_schema" || code == "authoring.unknown_name" ||
         code == "state.unknown_field" || code == "json.wrong_type";
}

}  // namespace

Json edit_documents(Service& service, const AuthoringCall& call) {
  EditBatch batch{call.arguments.at("operations"),
                  text_or(call.arguments, "label"),
                  call.author,
                  {},
                  call.import_folders};
  if (const Json* expected = call.arguments.find("expected_revisions")) {
    for (const JsonMember& each : expected->members())
      batch.expected_revisions[each.key] = each.value.as_string();
  }
  std::unique_lock guard(service.mutex);
  const std::shared_ptr<Task> schema_job = service.refresh_schema();
  const auto wait_for_schema = [&] {
    guard.unlock();
    Json outcome = schema_job->wait(call, default_wait_seconds);
    guard.lock();
    return outcome;
  };
  // Without one, even a deletion could not tell which texts are references.
  const bool has_waited = schema_job != nullptr && service.workspace.schema() == nullptr;
  Json schema_outcome = has_waited ? wait_for_schema() : Json();
  const auto attempt = [&] {
    return once(service, call, [&] { return service.workspace.edit(batch); });
  };
  Json result = attempt();
  if (may_need_schema(result) && schema_job != nullptr && !has_waited) {
    schema_outcome = wait_for_schema();
    result = attempt();
  }
  if (may_need_schema(result) && text_or(schema_outcome, "state") != "succeeded") {
    const std::string why = schema_job == nullptr
                                ? "there is no project.json. Create it first, in an edit of its own"
                            : text_or(schema_outcome, "state") == "running"
                                ? "the game is still compiling. Send the edit again"
                                : "the game does not compile. The tool check says why";
    result.at("diagnostics")
        .push_back(
            Json::object({{"severity", "note"}, {"message", "the schema is out of date: " + why}}));
  }
  // Nothing can be built until it is on disk.
  if (schema_job == nullptr && flag_or(result, "ok") &&
      service.workspace.save({"project.json"}, call.author)) {
    service.refresh_schema();
  }
  return result;
}

Json undo_step(Service& service, const AuthoringCall& call) {
  const std::lock_guard guard(service.mutex);
  return once(service, call, [&] {
    return flag_or(call.arguments, "redo") ? service.workspace.redo(call.author)
                                           : service.workspace.undo(call.author);
  });
}

Json list_history(Service& service, const AuthoringCall& call) {
  const std::lock_guard guard(service.mutex);
  return reply(service.workspace.history(integer_or(call.arguments, "first", 0),
                                         integer_or(call.arguments, "count", 50)));
}

Json save_documents(Service& service, const AuthoringCall& call) {
  std::vector<std::string> paths;
  for (const Json& path : call.arguments.at("documents").items()) paths.push_back(path.as_string());
  const std::lock_guard guard(service.mutex);
  Result<Json> saved = service.workspace.save(paths, call.author);
  if (!saved) return failed(saved.error());
  if (saved->size() > 0 && !service.has_looked_for_git) {
    const Result<bool> installed =
        install_merge_driver(service.project, host::neighbour_program("tickwork"));
    service.has_looked_for_git = installed.value_or(true);
    if (service.has_looked_for_git) {
      service.logs.add("editor", installed ? "git now merges scenes through tickwork merge"
                                           : to_string(installed.error()));
    }
  }
  return Json::object({{"ok", true}, {"saved", *std::move(saved)}});
}

Json resolve_document(Service& service, const AuthoringCall& call) {
  const std::string choice = text_or(call.arguments, "choice");
  const Resolution resolution = choice == "keep_mine"   ? Resolution::keep_mine
                                : choice == "take_disk" ? Resolution::take_disk
                                : choice == "recover"   ? Resolution::recover
                                                        : Resolution::discard_recovery;
  const std::lock_guard guard(service.mutex);
  return reply(
      service.workspace.resolve(text_or(call.arguments, "document"), resolution, call.author));
}

Json read_document(Service& service, const AuthoringCall& call) {
  const std::lock_guard guard(service.mutex);
  service.refresh_schema();
  return reply(service.workspace.read(text_or(call.arguments, "document"),
                                      text_or(call.arguments, "entity")));
}

Json find_entities(Service& service, const AuthoringCall& call) {
  const Json& given = call.arguments;
  const std::lock_guard guard(service.mutex);
  return reply(service.workspace.find_entities(
      text_or(given, "document"),
      {text_or(given, "text"), text_or(given, "has"), text_or(given, "parent"),
       static_cast<std::size_t>(integer_or(given, "first", 0)),
       static_cast<std::size_t>(integer_or(given, "count", 50))}));
}

}  // namespace tw::authoring
