#include "remote_build.hpp"

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/host/disk.hpp>
#include <tickwork/json/json_writer.hpp>

#include "code_snapshot.hpp"
#include "destination.hpp"
#include "package_listing.hpp"
#include "pipeline.hpp"
#include "wire.hpp"

namespace tw::build {
namespace {

constexpr int worker_glance_ms = 250;
constexpr int max_uploads = 4;

class RemoteBuild {
public:
  explicit RemoteBuild(Job& job)
      : job_(job),
        // With the whole environment, where ssh finds its agent.
        worker_(must(Child::start({.command = job.request.worker,
                                   .inherits_environment = true,
                                   .cancel = job.cancel_token()}))) {}

  void run() {
    for (int upload = 1; !send_project(); ++upload) {
      if (upload < max_uploads) continue;
      throw Fault({.code = "cook.input_changed",
                   .message = "the project keeps changing while it is being sent",
                   .remedy = "Build again when whatever writes it has finished."});
    }
    const BuildReport remote = follow_job();
    job_.edit_report([&](BuildReport& report) { take_in(remote, report); });
    job_.check();
    if (!remote.ok()) fail_link(concat({"its job was ", to_string(remote.state)}));
    job_.enter(JobState::validating);
    fetch_and_publish(remote);
  }

private:
  [[noreturn]] void fail_link(std::string_view cause) const {
    throw Fault(
        {.code = "worker.failed",
         .message = concat({"the worker '", job_.request.worker.front(), "' failed: ", cause}),
         .remedy = "Check that its command ends by running 'tickwork worker', of this "
                   "version, and asks for no password."});
  }

  /// The member `wanted` of the reply.
  Json call(const Json& message, std::string_view wanted) {
    worker_.send(to_string(message) + "\n");
    while (const std::optional<std::string> line = worker_.read_line()) {
      Json reply = parse_message(*line, "the worker's reply").value_or(Json());
      if (!reply.contains("ok")) continue;  // A login's greeting, perhaps.
      if (reply.contains(wanted)) return std::move(reply.at(wanted));
      Diagnostics ignored;
      if (reply.contains("error")) throw Fault(read_diagnostic(reply.at("error"), ignored));
      fail_link(concat({"its reply has no '", wanted, "'"}));
    }
    const ChildExit exit = worker_.finish();
    fail_link(concat({"it ", describe(exit), "\n", plain_text(exit.errors)}));
  }

  std::string call_for_text(const Json& message, std::string_view wanted) {
    const Json answer = call(message, wanted);
    return std::string(must(read_string(answer, wanted)));
  }

  [[nodiscard]] std::map<std::string, std::uint64_t> stamp_project() const {
    std::map<std::string, std::uint64_t> stamps;
    for (const std::string& path : project_files(job_.disk, job_.project, "")) {
      stamps[path] = stamp_of(join_path(job_.project, path));
    }
    return stamps;
  }

  /// False if the project changed meanwhile, so that the worker may hold two revisions.
  bool send_project() {
    const auto stamps = stamp_project();
    Json files = Json::object();
    for (const auto& [path, stamp] : stamps) {
      const std::string whole = join_path(job_.project, path);
      files.append(
          {path, to_hex(must(job_.disk.hash(whole))) + (host::is_executable(whole) ? "x" : "")});
    }
    remote_project_ = call_for_text(Json::object({{"call", "open"},
                                                  {"protocol", worker_protocol},
                                                  {"project", to_hex(hash_text(job_.project))}}),
                                    "folder");
    const Json missing = call(Json::object({{"call", "sync"}, {"files", files}}), "missing");
    for (const Json& path : missing.items()) {
      if (!path.is_string() || !stamps.contains(path.as_string())) {
        fail_link("it asked for a file that was not offered");
      }
      send_file(path.as_string());
    }
    return stamps == stamp_project();
  }

  void send_file(const std::string& path) {
    job_.show_progress("Sending " + path);
    const std::string whole = join_path(job_.project, path);
    const std::string bytes = must(job_.disk.read(whole, max_file_bytes));
    for (std::size_t offset = 0; offset == 0 || offset < bytes.size(); offset += transfer_bytes) {
      call(Json::object(
               {{"call", "put"},
                {"path", path},
                {"offset", offset},
                {"executable", host::is_executable(whole)},
                {"data", to_base64(std::string_view(bytes).substr(offset, transfer_bytes))}}),
           "size");
    }
  }

  BuildReport follow_job() {
    BuildRequest request = job_.request;
    request.request_id = request.project = request.out = "";
    request.worker.clear();
    const Json sent = must(parse_message(to_json(request), "the request"));
    const Json id = call(Json::object({{"call", "submit"}, {"request", sent}}), "job");
    const Json wait =
        Json::object({{"call", "wait"}, {"job", id}, {"timeout_ms", worker_glance_ms}});
    for (JobState state = JobState::planning;;) {
      BuildReport report = must(read_build_report(call(wait, "report")));
      if (has_ended(report.state)) return report;
      if (std::exchange(state, report.state) != report.state) job_.enter(state);
      job_.show_progress(report.progress);
    }
  }

  void take_in(const BuildReport& remote, BuildReport& report) const {
    const auto local = [&](const std::string& text) {
      return replace_all(text, remote_project_ + "/", job_.shown(""));
    };
    report.revision = remote.revision;
    report.tools = remote.tools;
    report.inputs = remote.inputs;
    report.steps = remote.steps;
    report.log = local(plain_text(remote.log));
    for (Diagnostic diagnostic : remote.diagnostics) {
      diagnostic.place.file = local(diagnostic.place.file);
      diagnostic.message = local(diagnostic.message);
      report.diagnostics.push_back(std::move(diagnostic));
    }
  }

  void fetch_file(const std::string& remote_path, const std::string& path) {
    job_.show_progress(concat({"Fetching ", file_name(remote_path)}));
    must(job_.disk.create_folders(parent_path(path)));
    const std::unique_ptr<FileWriter> file = must(job_.disk.open(path, WriteMode::create_new));
    for (std::size_t offset = 0;; offset += transfer_bytes) {
      const Json get = Json::object({{"call", "get"}, {"path", remote_path}, {"offset", offset}});
      const std::string bytes = must(read_base64(call_for_text(get, "data")));
      must(file->write(bytes_of(bytes)));
      if (bytes.size() < transfer_bytes) break;
    }
    must(file->close());
  }

  void fetch_folder(const std::string& remote_path, const std::string& folder) {
    if (folder.empty()) return;
    const Json files = call(Json::object({{"call", "list"}, {"path", remote_path}}), "files");
    for (const JsonMember& file : files.members()) {
      if (!is_inner_path(file.key)) fail_link("it named a file outside the package");
      fetch_file(join_path(remote_path, file.key), join_path(folder, file.key));
      if (file.value == true) must(job_.disk.make_executable(join_path(folder, file.key)));
    }
    verify_listing(job_.disk, folder);
  }

  void fetch_and_publish(const BuildReport& remote) {
    const std::string_view executable = file_name(remote.executable);
    const Destination destination = Destination::of(
        job_, executable.substr(0, executable.find('.')), !remote.installer.empty());
    destination.require_replaceable(job_.disk);
    Publication publication(job_.disk, job_.project);
    BuildReport paths{.executable = join_path(destination.folder, executable)};
    if (!remote.schema.empty()) {
      paths.schema = job_.work_folder + "/schema.json";
      fetch_file(remote.schema, publication.stage(paths.schema));
    }
    const Destination staged = destination.stage(publication);
    fetch_folder(remote.folder, staged.folder);
    fetch_folder(remote.symbols, staged.symbols);
    fetch_folder(remote.installer, staged.installer);
    if (!staged.zip.empty()) fetch_file(remote.zip, staged.zip);
    destination.prepare_handover(job_.disk, staged);
    destination.describe(paths);
    job_.publish(publication, paths);
  }

  Job& job_;
  Child worker_;
  std::string remote_project_;
};

}  // namespace

void build_on_worker(Job& job) {
  const std::unique_ptr<FileLock> turn = take_turn(job);
  if (!job.request.out.empty()) Destination::of(job, "", false).require_ours(job.disk);
  RemoteBuild(job).run();
}

}  // namespace tw::build
