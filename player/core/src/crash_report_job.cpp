#include <set>

#include <tickwork/files/path.hpp>
#include <tickwork/model/crash_report.hpp>
#include <tickwork/timeline/save.hpp>

#include "host.hpp"

namespace tw {
namespace {

/// Each holds a whole state, so a command that fails on every tick would fill the disk.
constexpr std::size_t max_crash_reports = 10;

/// The model's sink is a plain function, so what it needs is kept here.
struct CrashShelf {
  const Host* host = nullptr;
  std::set<std::string> written;
};

CrashShelf& crash_shelf() {
  static CrashShelf shelf;
  return shelf;
}

std::string keep_crash_report(const Json& report) {
  CrashShelf& shelf = crash_shelf();
  const Host& host = *shelf.host;
  const std::string path = own_file(host, "crashes/" + to_hex(hash_json(report)) + ".json");
  if (!shelf.written.contains(path)) {
    if (shelf.written.size() == max_crash_reports) return "See the earlier crash reports.";
    const Result<> written = host.files.create_folders(parent_path(path)).and_then([&] {
      return host.files.write_atomically(path, to_string(report, JsonStyle::readable) + '\n');
    });
    if (!written) return "The crash report could not be kept: " + written.error().message;
    shelf.written.insert(path);
  }
  return concat({"Run it again with: tickwork crash ", shell_word(path), " --project ",
                 shell_word(host.options.project)});
}

}  // namespace

KeepCrashReports::KeepCrashReports(const Host& host) {
  if (host.options.job == PlayerJob::crash_report || host.options.job == PlayerJob::soak) return;
  crash_shelf() = {.host = &host};
  set_crash_sink(keep_crash_report);
}

KeepCrashReports::~KeepCrashReports() { set_crash_sink(nullptr); }

Result<> crash_report_job(const Host& host) {
  const std::string& path = host.options.crash_report;
  const Result<Json> report =
      host.files.read(path, save_limits.max_size_bytes).and_then([&](const std::string& text) {
        return parse_json(text, path, save_limits);
      });
  if (!report) return failure(report.error());
  World world({.content = &host.content});
  Result<> rerun = rerun_crash_report(*report, world);
  if (rerun) host.console.say({"The command no longer fails"});
  return rerun;
}

}  // namespace tw
