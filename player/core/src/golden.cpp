#include "golden.hpp"

#include <algorithm>

#include <tickwork/timeline/divergence.hpp>
#include <tickwork/timeline/save.hpp>

namespace tw {
namespace {

constexpr const char* trace_extension = ".trace";
constexpr const char* state_extension = ".state.json";
constexpr const char* replay_extension = ".twreplay";
constexpr std::size_t max_trace_bytes = std::size_t{512} << 20U;

std::string_view take_trace_line(std::string_view& text) {
  const std::size_t end = std::min(text.find('\n'), text.size());
  std::string_view line = text.substr(0, end);
  text.remove_prefix(std::min(end + 1, text.size()));
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

/// Adds to the problem's message, and points it at the line, if the traces differ.
void compare_traces(std::string_view expected, std::string_view actual, Diagnostic& problem) {
  if (constexpr std::string_view mark = "\xef\xbb\xbf"; expected.starts_with(mark)) {
    expected.remove_prefix(mark.size());
  }
  for (int number = 1; !expected.empty() || !actual.empty(); ++number) {
    const std::string_view wanted = take_trace_line(expected);
    const std::string_view got = take_trace_line(actual);
    if (wanted == got) continue;
    problem.place.line = number;
    problem.message += concat({"\n  the trace first differs at line ", number,
                               ":\n    expected: ", wanted.empty() ? "(nothing more)" : wanted,
                               "\n    got:      ", got.empty() ? "(nothing more)" : got});
    return;
  }
}

void compare_hashes(const Replay& expected, const Replay& actual, Diagnostic& problem) {
  const auto [wanted, got] = std::ranges::mismatch(expected.short_hashes, actual.short_hashes);
  if (expected.start.hash != actual.start.hash) {
    problem.message += "\n  the state differs before the first tick";
  } else if (wanted != expected.short_hashes.end() && got != actual.short_hashes.end()) {
    problem.message += concat({"\n  the state first differs at tick ",
                               actual.start.tick + 1 + (got - actual.short_hashes.begin())});
  } else if (expected.last_tick() != actual.last_tick()) {
    problem.message +=
        concat({"\n  it ended at tick ", actual.last_tick(), ", not ", expected.last_tick()});
  }
}

Result<> compare_states(std::string_view expected, const std::string& path, std::string_view actual,
                        Diagnostic& problem) {
  const Result<Json> wanted = parse_json(expected, path, save_limits);
  if (!wanted) return failure(wanted.error());
  const Result<Json> got = parse_json(actual, "", save_limits);
  if (!got) return failure(got.error());
  const Divergence divergence{.fields = differing_fields(*wanted, *got)};
  if (!divergence.fields.empty()) {
    problem.message += "\n  the last state differs (expected -> got):" + list_causes(divergence);
  }
  return {};
}

}  // namespace

bool has_golden(FileSystem& files, const std::string& stem) {
  return files.exists(stem + trace_extension) || files.exists(stem + state_extension);
}

Result<> write_golden(FileSystem& files, const std::string& stem, const GoldenRun& run) {
  return write_replay(files, stem + replay_extension, run.replay)
      .and_then([&] { return files.write_atomically(stem + trace_extension, run.trace); })
      .and_then([&] { return files.write_atomically(stem + state_extension, run.state); });
}

Result<> compare_with_golden(FileSystem& files, const std::string& stem, const GoldenRun& run) {
  const Result<std::string> trace = files.read(stem + trace_extension, max_trace_bytes);
  if (!trace) return failure(trace.error());
  const Result<std::string> state = files.read(stem + state_extension, save_limits.max_size_bytes);
  if (!state) return failure(state.error());
  const Result<Replay> replay = read_replay(files, stem + replay_extension);
  if (!replay) return failure(replay.error());

  Diagnostic problem{.code = "test.differs",
                     .remedy = "If the change is meant, run the tests with --update."};
  compare_traces(*trace, run.trace, problem);
  compare_hashes(*replay, run.replay, problem);
  if (Result<> read = compare_states(*state, stem + state_extension, run.state, problem); !read) {
    return read;
  }
  if (problem.message.empty()) return {};
  problem.message = "the run is not the one that is stored:" + problem.message;
  problem.place.file = stem + (problem.place.line != 0 ? trace_extension : state_extension);
  return failure(std::move(problem));
}

}  // namespace tw
