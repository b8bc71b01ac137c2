#include <filesystem>
#include <stdexcept>

#include <unistd.h>

#include <tickwork/bench/bench.hpp>
#include <tickwork/build/service.hpp>
#include <tickwork/child_process/child_process.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/sdk/engine_build.hpp>

namespace tw {
namespace {

namespace fs = std::filesystem;

/// A sample, in a temporary folder, without what an earlier build left in it.
class SampleCopy {
public:
  explicit SampleCopy(const std::string& name) {
    fs::create_directories(folder);
    for (const auto& entry : fs::directory_iterator(TICKWORK_SOURCE_DIR "/samples/" + name)) {
      if (entry.path().filename() == ".tickwork") continue;
      fs::copy(entry, folder / entry.path().filename(), fs::copy_options::recursive);
    }
  }
  ~SampleCopy() { fs::remove_all(folder); }
  SampleCopy(const SampleCopy&) = delete;
  SampleCopy& operator=(const SampleCopy&) = delete;

  const std::string folder = fs::temp_directory_path() / concat({"tickwork-bench-", ::getpid()});
};

void require_of_build(bool holds, const std::string& otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

void write_or_throw(const std::string& path, std::string_view text) {
  require_of_build(real_file_system().write_atomically(path, text).has_value(),
                   "cannot write " + path);
}

BuildReport build_or_throw(const BuildRequest& request) {
  BuildReport report = BuildService().build(request);
  require_of_build(report.ok(), report.ok() ? "" : to_string(report.diagnostics.at(0)));
  return report;
}

constexpr std::string_view smallest_program = R"(#include <coroutine>
#include <functional>
#include <string>
#include <vector>
int main() {}
)";

}  // namespace

/// Arena's hero, the largest of its gameplay files, to a new windowed development player.
TW_BENCH(edit_code) {
  const SampleCopy arena("arena");
  const std::string edited = arena.folder + "/src/hero.cpp";
  const std::string source = real_file_system().read(edited, 1U << 20U).value();
  build_or_throw({.project = arena.folder});
  int edit_count = 0;
  const auto edit_and_build = [&] {
    const std::string addition = concat({"int edits_so_far() { return ", ++edit_count, "; }\n"});
    write_or_throw(edited, source + addition);
    const BuildReport built = build_or_throw({.project = arena.folder});
    const auto link = std::ranges::find(built.steps, "link game", &BuildStep::name);
    require_of_build(link != built.steps.end() && link->ran, "the edit made no new player");
  };

  const std::string program = arena.folder + "/.tickwork/smallest";
  write_or_throw(program + ".cpp", smallest_program);
  const ChildOptions compile{.command = {find_engine_build().value().compiler, "-std=c++20", "-O2",
                                         "-fuse-ld=lld", program + ".cpp", "-o", program}};
  const auto compile_smallest = [&] {
    const ChildExit exit = run_child(compile).value();
    require_of_build(exit.succeeded(), exit.errors);
  };
  const bench::Pair best = bench::best_ns_in_turns(edit_and_build, compile_smallest,
                                                   {.runs = 2, .clock_ns = bench::wall_time_ns}, 2);
  report.add({.ours = best.ours / 1e6,
              .baseline = best.baseline / 1e6,
              .unit = "ms",
              .against = "one small file",
              .at_most = 3});
}

TW_BENCH(package) {
  const SampleCopy arena("arena");
  const BuildReport built = build_or_throw(
      {.project = arena.folder, .product = Product::package, .config = "release", .zip = true});
  report.add({.ours = static_cast<double>(fs::file_size(built.zip)) / 1e6,
              .baseline = 3,
              .unit = "MB",
              .against = "limit"});
}

}  // namespace tw
