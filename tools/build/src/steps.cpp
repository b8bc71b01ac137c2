#include "steps.hpp"

#include <algorithm>
#include <atomic>
#include <set>
#include <thread>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/host/disk.hpp>

#include "compiler_output.hpp"
#include "wire.hpp"

namespace tw::build {
namespace {

// A record has a line for each input, with its fingerprint and path. Then come the hash of the
// command and the output's fingerprint, a line each: last, so that half a record matches nothing.
constexpr std::uint64_t record_format = 1;
constexpr std::size_t record_path_column = 17;

std::string hash_command(const Step& step) {
  std::uint64_t hash = record_format;
  for (const Words* const words : {&step.command, &step.inputs}) {
    for (const std::string& word : *words) hash = hash_text(word, hash + 1);
  }
  return to_hex(hash);
}

/// ".out/src/boss.cpp.o" is "the code of src/boss.cpp" to its author.
std::string describe_input(std::string_view path) {
  if (!path.starts_with(".out/")) return std::string(path);
  if (path.ends_with(".o")) return concat({"the code of ", path.substr(5, path.size() - 7)});
  return path.ends_with("ch") ? "the engine's headers" : std::string(file_name(path));
}

}  // namespace

struct StepRunner::Outcome {
  BuildStep step;
  std::string log;
  Diagnostics diagnostics;
};

StepRunner::StepRunner(Job& job, const CodeSnapshot& code, std::string folder)
    : job_(job), code_(code), folder_(std::move(folder)) {
  // A new header may hide one of the same name, so a file counts together with its namesakes.
  std::unordered_map<std::string_view, std::uint64_t> namesakes;
  for (const auto& [path, file] : code.files()) namesakes[file_name(path)] += hash_text(path);
  for (const auto& [path, file] : code.files()) {
    fingerprints_[path] = hash_combine(file.hash, namesakes[file_name(path)]);
  }
}

std::string StepRunner::path_of(std::string_view relative) const {
  return join_path(folder_, relative);
}

std::uint64_t StepRunner::fingerprint(const std::string& path) {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto known = fingerprints_.find(path); known != fingerprints_.end()) {
      return known->second;
    }
  }
  // Made again, these often come out the same, and then what uses them need not run.
  const bool by_content =
      path.starts_with(".out/") && (path.ends_with(".o") || path.ends_with(".hpp"));
  std::uint64_t found = stamp_of(path_of(path));
  if (by_content && found != 0) found = must(job_.disk.hash(path_of(path)));
  const std::scoped_lock lock(mutex_);
  return fingerprints_[path] = found;
}

std::string StepRunner::reason_to_run(const Step& step) {
  if (job_.request.clean) return "a clean build was asked for";
  const std::string record_path = path_of(step.output + ".record");
  if (!job_.disk.exists(record_path)) return "it has not been built";
  const std::string record = must(job_.disk.read(record_path, max_file_bytes));
  const std::vector<std::string_view> lines = lines_of(record);
  if (lines.size() < 2) return "its record is damaged";
  for (const std::string_view line : std::span(lines).first(lines.size() - 2)) {
    if (line.size() <= record_path_column) return "its record is damaged";
    const std::string path(line.substr(record_path_column));
    const std::uint64_t now = fingerprint(path);
    if (line.starts_with(to_hex(now))) continue;
    const bool is_included = step.lists_inputs && path != step.name && !path.ends_with("ch");
    return concat({describe_input(path), now == 0 ? " is gone" : " changed",
                   is_included ? ", included by " + step.name : ""});
  }
  if (lines[lines.size() - 2] != hash_command(step)) return "its flags or list of files changed";
  if (lines.back() != to_hex(fingerprint(step.output))) return "its output is missing or damaged";
  return {};
}

void StepRunner::keep_record(const Step& step) {
  Words inputs = step.inputs;
  if (step.lists_inputs) {
    const std::string rule = must(job_.disk.read(path_of(step.output + ".d"), max_file_bytes));
    for (const std::string& path : read_depfile(rule)) {
      // A system path may pass through a link, where ".." cannot be cancelled.
      inputs.push_back(host::is_absolute(path) ? path : normal_path(path));
    }
  }
  if (host::is_absolute(step.command.front())) inputs.push_back(step.command.front());
  // The project's own files come first, as they are what a user wants to hear of.
  std::ranges::stable_partition(inputs, [&](const auto& path) { return code_.find(path); });
  std::string record;
  std::set<std::string_view> seen;
  for (const std::string& path : inputs) {
    if (covered_.contains(path) || !seen.insert(path).second) continue;
    record += concat({to_hex(fingerprint(path)), " ", path, "\n"});
  }
  record += concat({hash_command(step), "\n", to_hex(fingerprint(step.output)), "\n"});
  must(job_.disk.write(path_of(step.output + ".record"), record));
}

void StepRunner::cover_inputs_of(const std::string& output) {
  const std::string record = must(job_.disk.read(path_of(output + ".record"), max_file_bytes));
  for (const std::string_view line : lines_of(record)) {
    if (line.size() > record_path_column) covered_.emplace(line.substr(record_path_column));
  }
}

void StepRunner::execute(const Step& step, Outcome& outcome) {
  const std::string output = path_of(step.output);
  must(job_.disk.remove(output + ".record"));
  // A published player may be another name for this very file.
  must(job_.disk.remove(output));
  must(job_.disk.create_folders(parent_path(output)));
  const ChildExit exit = must(run_child({.command = step.command,
                                         .working_folder = folder_,
                                         .catch_errors = !step.prints_output,
                                         .cancel = job_.cancel_token()}));
  outcome.log = with_shown_paths(plain_text(step.prints_output ? exit.errors : exit.output));
  outcome.diagnostics = step.read_problems ? step.read_problems(exit.output)
                                           : read_compiler_output(outcome.log, job_.shown(""));
  outcome.step.failed = !exit.succeeded() || job_.is_cancelled();
  if (outcome.step.failed && !has_errors(outcome.diagnostics)) {
    outcome.diagnostics.push_back(
        {.code = "build.failed",
         .message =
             concat({"'", file_name(step.command.front()), "' ", describe(exit), " in the step '",
                     step.name, outcome.log.empty() ? "'" : "':\n", outcome.log}),
         .remedy = "If the cause is not in the project, try again with --clean.",
         .step = step.kind});
  }
  if (outcome.step.failed) return;
  if (step.prints_output) must(job_.disk.write(output, exit.output));
  {
    const std::scoped_lock lock(mutex_);
    fingerprints_.erase(step.output);
  }
  keep_record(step);
}

StepRunner::Outcome StepRunner::perform(const Step& step) {
  Outcome outcome{.step = {.kind = step.kind, .name = step.name}};
  const Stopwatch stopwatch;
  try {
    outcome.step.reason = reason_to_run(step);
    outcome.step.ran = !outcome.step.reason.empty();
    std::unique_lock lock(mutex_);
    const std::string count = concat({"[", ++finished_count_, "/", step_count_, "] "});
    lock.unlock();
    if (!outcome.step.ran) return {.step = {step.kind, step.name, false, "up to date"}};
    job_.show_progress(count + step.activity);
    execute(step, outcome);
  } catch (const Fault& fault) {
    outcome.step.failed = true;
    outcome.diagnostics.push_back(fault.diagnostic());
    outcome.diagnostics.back().step = step.kind;
  }
  outcome.step.duration_ms = stopwatch.elapsed_ms();
  return outcome;
}

void StepRunner::run(const std::vector<Chain>& chains) {
  finished_count_ = step_count_ = 0;
  for (const Chain& chain : chains) step_count_ += static_cast<int>(chain.size());
  std::vector<std::vector<Outcome>> outcomes(chains.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < chains.size(); index = next++) {
      for (const Step& step : chains[index]) {
        if (job_.is_cancelled()) return;
        if (outcomes[index].emplace_back(perform(step)).step.failed) break;
      }
    }
  };
  {
    std::vector<std::jthread> helpers;
    const auto count = std::min<std::ptrdiff_t>(job_.parallel_steps(), std::ssize(chains));
    while (std::ssize(helpers) + 1 < count) helpers.emplace_back(work);
    work();
  }
  for (const std::vector<Outcome>& chain : outcomes) {
    for (const Outcome& outcome : chain) {
      job_.add_step(outcome.step);
      job_.add_diagnostics(outcome.diagnostics);
      job_.edit_report([&](BuildReport& report) { report.log += outcome.log; });
    }
  }
  job_.check();
}

std::string StepRunner::with_shown_paths(std::string_view log) const {
  std::string shown;
  for (const std::string_view whole : lines_of(log)) {
    std::string line = replace_all(std::string(whole), job_.project + "/", "");
    // Where a compiler or a linker puts the name of a file, which a colon then follows.
    for (const std::string_view lead : {"", "from ", " ("}) {
      const std::size_t found = line.find(lead);
      if (found == std::string::npos) continue;
      const std::size_t start = found + lead.size();
      const std::size_t size = line.find(':', start) - start;
      const std::string path = normal_path(line.substr(start, size));
      if (code_.find(path) != nullptr) line.replace(start, size, job_.shown(path));
    }
    shown.append(line) += '\n';
  }
  return shown;
}

Words read_depfile(std::string_view text) {
  Words paths(1);
  text.remove_prefix(std::min(text.find(':'), text.size() - 1) + 1);
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    const char following = at + 1 < text.size() ? text[at + 1] : '\n';
    if ((letter == '\\' && (following == ' ' || following == '#')) ||
        (letter == '$' && following == '$')) {
      paths.back() += text[++at];
    } else if (letter == ' ' || letter == '\n' || (letter == '\\' && following == '\n')) {
      paths.emplace_back();
    } else {
      paths.back() += letter;
    }
  }
  std::erase(paths, "");
  return paths;
}

}  // namespace tw::build
