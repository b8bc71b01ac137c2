#include <chrono>
#include <future>
#include <list>
#include <thread>

#include <tickwork/authoring/authoring.hpp>
#include <tickwork/child_process/file_lock.hpp>
#include <tickwork/json/json_writer.hpp>

#include "local_socket.hpp"
#include "service.hpp"

namespace tw {
namespace authoring {
namespace {

constexpr int poll_ms = 50;
constexpr int attach_attempts = 200;
constexpr JsonLimits wire_limits{
    .max_size_bytes = SIZE_MAX, .max_depth = 512, .max_values = SIZE_MAX};

std::string socket_folder(const std::string& project) { return project + "/.tickwork/authoring"; }

/// A connection carries one call: a line each way, with lines of progress between. Closing it
/// cancels the call.
void answer_guest(Service& service, const std::unique_ptr<LocalSocket>& connection,
                  const std::stop_token& closing) {
  LocalSocket& socket = *connection;
  std::optional<std::string> line;
  while (!line && !socket.ended() && !closing.stop_requested()) line = socket.read_line(poll_ms);
  const Result<Json> request = parse_json(line.value_or(""), "", wire_limits);
  if (!request || !request->contains("arguments") || !request->contains("import_folders")) return;
  std::stop_source cancel;
  AuthoringCall call{text_or(*request, "name"), request->at("arguments"),
                     text_or(*request, "author")};
  for (const Json& folder : request->at("import_folders").items()) {
    if (folder.is_string()) call.import_folders.push_back(folder.as_string());
  }
  call.cancel = cancel.get_token();
  call.on_progress = [&](std::string_view status) { socket.write_line(to_string(Json(status))); };
  std::future<Json> result = std::async(std::launch::async, [&] { return service.call(call); });
  while (result.wait_for(std::chrono::milliseconds(poll_ms)) != std::future_status::ready) {
    static_cast<void>(socket.read_line(0));
    if (socket.ended() || closing.stop_requested()) cancel.request_stop();
  }
  if (!closing.stop_requested()) socket.write_line(to_string(result.get()));
}

Json ask_owner(LocalSocket& socket, const AuthoringCall& call) {
  Json folders = Json::array();
  for (const std::string& folder : call.import_folders) folders.push_back(folder);
  socket.write_line(to_string(Json::object({{"name", call.name},
                                            {"arguments", call.arguments},
                                            {"author", call.author},
                                            {"import_folders", folders}})));
  while (!call.cancel.stop_requested()) {
    const std::optional<std::string> line = socket.read_line(poll_ms);
    if (!line && socket.ended()) break;
    const Json answer = parse_json(line.value_or("null"), "", wire_limits).value_or(Json());
    if (answer.is_object()) return answer;
    if (answer.is_string() && call.on_progress) call.on_progress(answer.as_string());
  }
  return failed(
      {.code = "authoring.interrupted",
       .message = "interrupted: the program that owned the project ended during this call",
       .remedy = "Send it again with the same request_id, and it is not done twice."});
}

}  // namespace
}  // namespace authoring

struct Authoring::Ownership {
  Ownership(const std::string& project, std::unique_ptr<FileLock> held)
      : lock(std::move(held)), service(project) {
    auto listener = authoring::LocalListener::listen(authoring::socket_folder(project));
    if (!listener) {
      service.logs.add("editor", listener.error().message);
      return;
    }
    doorman = std::jthread([this, socket = std::move(*listener)](const std::stop_token& closing) {
      std::list<std::future<void>> guests;
      while (!closing.stop_requested()) {
        guests.remove_if([](const auto& guest) {
          return guest.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
        });
        if (auto guest = socket->accept(authoring::poll_ms)) {
          guests.push_back(std::async(std::launch::async, authoring::answer_guest,
                                      std::ref(service), std::move(guest), closing));
        }
      }
    });
  }

  std::unique_ptr<FileLock> lock;
  authoring::Service service;
  std::jthread doorman;
};

Authoring::Authoring(std::string project) : project_(std::move(project)) {}
Authoring::~Authoring() = default;

authoring::Service* Authoring::own_service() {
  const std::lock_guard guard(mutex_);
  if (ownership_ == nullptr) {
    auto lock = std::make_unique<FileLock>(project_ + "/.tickwork/owner.lock");
    if (!lock->try_lock()) return nullptr;
    ownership_ = std::make_unique<Ownership>(project_, std::move(lock));
  }
  return &ownership_->service;
}

Json Authoring::call(const AuthoringCall& call) {
  if (const Result<std::string> work = make_work_folder(project_); !work)
    return authoring::failed(work.error());
  // An owner that is starting or ending holds the lock for a moment, with no socket.
  for (int attempt = 0; attempt < authoring::attach_attempts; ++attempt) {
    if (authoring::Service* service = own_service()) return service->call(call);
    if (auto socket = authoring::LocalSocket::connect(authoring::socket_folder(project_))) {
      return authoring::ask_owner(*socket, call);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(authoring::poll_ms));
  }
  return authoring::failed({.code = "authoring.busy",
                            .message = "another program owns the project, and cannot be reached",
                            .remedy = "Close it, or run this as the same user.",
                            .place = {.file = project_}});
}

}  // namespace tw
