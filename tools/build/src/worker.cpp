#include <climits>
#include <fstream>

#include <tickwork/build/worker.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/host/disk.hpp>
#include <tickwork/json/json_writer.hpp>

#include "code_snapshot.hpp"
#include "remote_build.hpp"
#include "wire.hpp"

namespace tw::build {
namespace {

[[noreturn]] void refuse_call(std::string message) {
  throw Fault({.code = "worker.bad_call",
               .message = std::move(message),
               .remedy = "Use the same version of Tickwork on both machines."});
}

const Json& member_of(const Json& call, std::string_view key) {
  if (!call.contains(key)) refuse_call(concat({"the call has no '", key, "'"}));
  return call.at(key);
}

std::string text_of(const Json& call, std::string_view key) {
  return std::string(must(read_string(member_of(call, key), key)));
}

/// One client's conversation.
class Worker {
public:
  explicit Worker(const WorkerOptions& options) : options_(options), service_(options.service) {}

  std::string answer(std::string_view line) {
    try {
      reply_.begin_object().member("ok", true);
      dispatch(must(parse_message(line, "the call")));
    } catch (const Fault& fault) {
      reply_.clear();
      reply_.begin_object().member("ok", false).member("error", fault.diagnostic());
    }
    return reply_.end_object().take();
  }

private:
  void dispatch(const Json& call) {
    static constexpr std::array<std::string_view, 8> names = {"open", "sync",   "put",  "submit",
                                                              "wait", "cancel", "list", "get"};
    static constexpr std::array calls = {&Worker::open,   &Worker::sync, &Worker::put,
                                         &Worker::submit, &Worker::wait, &Worker::cancel,
                                         &Worker::list,   &Worker::get};
    const std::size_t index = must(read_choice(member_of(call, "call"), "call", names));
    if (index != 0 && project_.empty()) refuse_call("the first call must be 'open'");
    (this->*calls.at(index))(call);
  }

  void open(const Json& call) {
    if (member_of(call, "protocol") != worker_protocol) {
      refuse_call(concat({"this worker speaks protocol ", worker_protocol}));
    }
    const std::string folder =
        join_path(host::real_path(options_.folder), to_hex(hash_text(text_of(call, "project"))));
    must(disk_.create_folders(folder));
    turn_.emplace(folder + ".lock");
    turn_->wait_and_lock();
    project_ = folder;
    reply_.member("folder", project_);
  }

  /// Removes the files that the client lacks, and names those that differ.
  void sync(const Json& call) {
    std::map<std::string, Json> wanted;
    for (const JsonMember& file : member_of(call, "files").members()) wanted[file.key] = file.value;
    for (const std::string& file : project_files(disk_, project_, "")) {
      const std::string path = join_path(project_, file);
      const std::string held =
          to_hex(must(disk_.hash(path))) + (host::is_executable(path) ? "x" : "");
      const auto found = wanted.find(file);
      if (found != wanted.end() && found->second == held) {
        wanted.erase(found);
      } else {
        must(disk_.remove(path));
      }
    }
    reply_.key("missing").begin_array();
    for (const auto& [file, hash] : wanted) reply_.value(file);
    reply_.end_array();
  }

  void put(const Json& call) {
    const std::string file = text_of(call, "path");
    if (!is_inner_path(file)) refuse_call(concat({"'", file, "' is not inside the project"}));
    const std::string path = join_path(project_, file);
    const std::string bytes = must(read_base64(text_of(call, "data")));
    if (member_of(call, "offset") == 0) must(disk_.remove_all(path));
    must(disk_.create_folders(parent_path(path)));
    const std::unique_ptr<FileWriter> writer = must(disk_.open(path, WriteMode::append));
    must(writer->write(bytes_of(bytes)).and_then([&] { return writer->close(); }));
    if (member_of(call, "executable") == true) must(disk_.make_executable(path));
    reply_.member("size", disk_.info(path).size_bytes);
  }

  void submit(const Json& call) {
    BuildRequest request = must(read_build_request(member_of(call, "request")));
    request.project = project_;
    request.out.clear();
    request.worker.clear();
    reply_.member("job", must(service_.submit(std::move(request))));
  }

  void wait(const Json& call) {
    const auto timeout_ms = must(read_int(member_of(call, "timeout_ms"), "timeout_ms", 0, INT_MAX));
    BuildReport report =
        must(service_.wait(project_, text_of(call, "job"), static_cast<int>(timeout_ms)));
    if (!has_ended(report.state)) {
      report = {.job = report.job, .state = report.state, .progress = report.progress};
    }
    reply_.key("report").raw(to_json(report));
  }

  void cancel(const Json& call) {
    reply_.member("cancelled", service_.cancel(project_, text_of(call, "job")));
  }

  /// A path as a report gives it.
  [[nodiscard]] std::string result_path(const Json& call) const {
    std::string path = host::real_path(text_of(call, "path"));
    if (!path.starts_with(project_ + "/.tickwork/")) {
      refuse_call(concat({"'", path, "' is not the result of a build"}));
    }
    return path;
  }

  void list(const Json& call) {
    const std::string folder = result_path(call);
    reply_.key("files").begin_object();
    for (const std::string& file : files_in(folder)) {
      reply_.member(file, host::is_executable(join_path(folder, file)));
    }
    reply_.end_object();
  }

  void get(const Json& call) {
    std::ifstream file(result_path(call), std::ios::binary);
    file.seekg(must(read_int(member_of(call, "offset"), "offset", 0)));
    std::string bytes(transfer_bytes, '\0');
    file.read(bytes.data(), std::ssize(bytes));
    if (!file && !file.eof()) refuse_call(concat({"cannot read '", result_path(call), "'"}));
    bytes.resize(static_cast<std::size_t>(file.gcount()));
    reply_.member("data", to_base64(bytes));
  }

  const WorkerOptions& options_;
  Disk disk_;
  std::string project_;
  std::optional<FileLock> turn_;
  BuildService service_;
  JsonWriter reply_;
};

}  // namespace
}  // namespace tw::build

void tw::serve_as_worker(const WorkerOptions& options) {
  build::Worker worker(options);
  while (const std::optional<std::string> line = options.read_line()) {
    options.write_line(worker.answer(*line));
  }
}

tw::Result<std::vector<std::string>> tw::find_worker(const std::string& workers_file,
                                                     std::string_view name) {
  Result<Json> json =
      real_file_system()
          .read(workers_file, std::size_t{1} << 20U)
          .and_then([&](const std::string& text) { return parse_json(text, workers_file); });
  if (!json && json.error().code == "file.missing") {
    json.error().remedy =
        R"(Name your workers in it: {"workers": {"box": ["ssh", "box", "tickwork", "worker"]}})";
  }
  if (!json) return failure(json.error());
  Diagnostics problems;
  ObjectReader reader(*json, "the workers", problems);
  reader.integer("format", 1, 1, 1);
  std::vector<std::string_view> names;
  std::vector<std::string> command;
  for (const JsonMember& worker : reader.object("workers")) {
    names.emplace_back(worker.key);
    if (worker.key != name) continue;
    command = build::read_words(worker.value.items(), "a word of the command", problems);
    if (command.empty()) problems.push_back(wrong_type(worker.value, name, "a list of words"));
  }
  reader.refuse_unknown_keys();
  if (!problems.empty()) return failure(problems.front());
  if (!command.empty()) return command;
  return failure({.code = "worker.unknown",
                  .message = concat({"there is no worker '", name, "'"}),
                  .remedy = suggest_name(name, names),
                  .place = {.file = workers_file}});
}
