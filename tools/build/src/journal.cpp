#include "journal.hpp"

#include <algorithm>
#include <random>

#include <tickwork/core/text.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/json/json_writer.hpp>

#include "wire.hpp"

namespace tw::build {
namespace {

constexpr int journal_format = 1;
constexpr std::size_t job_id_size = 17;
/// A job's ID starts with 'r' if a request ID names it, and those are remembered for longer.
constexpr int kept_named_jobs = 1000;
constexpr int kept_other_jobs = 20;

bool is_job_id(std::string_view text) {
  return text.size() == job_id_size && (text[0] == 'r' || text[0] == 'j') &&
         text.find_first_not_of("0123456789abcdef", 1) == std::string_view::npos;
}

Result<Json> read_entry(Disk& disk, const std::string& path) {
  return disk.read(path, max_file_bytes).and_then([&](const std::string& text) {
    return parse_message(text, "the journal");
  });
}

bool has_published(const Json& entry) {
  const Json* const witnesses = entry.find("publishing");
  return witnesses != nullptr && witnesses->size() > 0 &&
         std::ranges::all_of(witnesses->members(), [](const JsonMember& witness) {
           return witness.value == to_hex(stamp_of(witness.key));
         });
}

BuildReport interrupted_report(std::string_view job) {
  return {.job = std::string(job),
          .state = JobState::interrupted,
          .diagnostics = {{.code = "job.interrupted",
                           .message = "the program that ran this build ended before it did",
                           .remedy = "Build again, with a new request ID if you gave one."}}};
}

}  // namespace

Journal::Journal(Disk& disk, const std::string& project)
    : disk_(disk), folder_(project + "/.tickwork/jobs") {}

std::string Journal::job_id_for(std::string_view request_id) {
  if (!request_id.empty()) return "r" + to_hex(hash_text(request_id));
  std::random_device random;
  return "j" + to_hex((std::uint64_t{random()} << 32U) | random());
}

std::string Journal::path(std::string_view job, std::string_view extension) const {
  return concat({folder_, "/", job, extension});
}

Result<std::unique_ptr<FileLock>> Journal::begin(const std::string& job, std::uint64_t parameters) {
  if (const Result<> made = disk_.create_folders(folder_); !made) return failure(made.error());
  const FileLock turn(path("journal", ".lock"));
  turn.wait_and_lock();
  parameters_ = to_hex(parameters);
  if (disk_.exists(path(job, ".state"))) {
    const Result<Json> entry = read_entry(disk_, path(job, ".state"));
    if (!entry) return failure(entry.error());
    const Json* const earlier = entry->find("parameters");
    if (earlier != nullptr && *earlier == parameters_) return nullptr;
    return failure({.code = "job.request_id_reused",
                    .message = "this request ID was used before, with other parameters",
                    .remedy = "Give each different request an ID of its own."});
  }
  forget_old_jobs();
  auto running = std::make_unique<FileLock>(path(job, ".lock"));
  running->wait_and_lock();
  const Result<> noted = note_state(job, JobState::planning, "");
  if (!noted) return failure(noted.error());
  return running;
}

Result<> Journal::note_state(const std::string& job, JobState state, std::string_view progress,
                             const Witnesses& witnesses) {
  JsonWriter out;
  out.begin_object().member("format", journal_format).member("parameters", parameters_);
  out.member("job", job).member("state", to_string(state)).member("progress", progress);
  out.key("publishing").begin_object();
  for (const auto& [file, stamp] : witnesses) out.member(file, to_hex(stamp));
  return disk_.write(path(job, ".state"), out.end_object().end_object().text());
}

Result<> Journal::note_report(const BuildReport& report) {
  return disk_.write(path(report.job, ".report"), to_json(report));
}

Result<BuildReport> Journal::read_report(std::string_view job) {
  return read_entry(disk_, path(job, ".report")).and_then(read_build_report);
}

Result<BuildReport> Journal::find(std::string_view job) {
  if (!is_job_id(job) || !disk_.exists(path(job, ".state"))) {
    return failure({.code = "job.unknown",
                    .message = concat({"this project's journal has no job '", job, "'"}),
                    .remedy = "'tickwork jobs' lists those that it has."});
  }
  const FileLock turn(path("journal", ".lock"));
  turn.wait_and_lock();
  // In this order, since a job notes its end before it lets go.
  const bool is_running = !FileLock(path(job, ".lock")).try_lock();
  const Result<Json> entry = read_entry(disk_, path(job, ".state"));
  if (!entry) return failure(entry.error());
  Result<BuildReport> last_known = read_build_report(*entry);
  if (!last_known) return last_known;
  if (has_ended(last_known->state)) return read_report(job);
  if (is_running) return last_known;
  return has_published(*entry) ? read_report(job) : interrupted_report(job);
}

std::vector<std::string> Journal::list() {
  std::vector<FileInfo> files = real_file_system().list(folder_).value_or(std::vector<FileInfo>());
  std::ranges::sort(files, std::greater(), &FileInfo::modified_ns);
  std::vector<std::string> jobs;
  for (const FileInfo& file : files) {
    const std::string job = file.name.substr(0, job_id_size);
    if (is_job_id(job) && file.name.ends_with(".state")) jobs.push_back(job);
  }
  return jobs;
}

void Journal::forget_old_jobs() {
  int named_count = 0;
  int other_count = 0;
  for (const std::string& job : list()) {
    const bool is_old =
        job[0] == 'r' ? ++named_count >= kept_named_jobs : ++other_count >= kept_other_jobs;
    if (!is_old || !FileLock(path(job, ".lock")).try_lock()) continue;
    for (const char* const extension : {".report", ".lock", ".state"}) {
      // What cannot be removed now is tried again by the next job.
      if (!disk_.remove(path(job, extension))) break;
    }
  }
}

}  // namespace tw::build
