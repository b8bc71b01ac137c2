#include "workers.hpp"

#include <algorithm>
#include <chrono>
#include <deque>
#include <mutex>
#include <thread>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/core/text.hpp>

#include "worker_protocol.hpp"

namespace tw::cook {
namespace {

using Batch = std::vector<Step*>;

const Importer& importer_of(const Step& step) { return *step.unit->source->importer; }

std::deque<Batch> into_batches(std::span<Step* const> unordered) {
  Batch steps(unordered.begin(), unordered.end());
  std::ranges::stable_sort(steps, {}, [](const Step* step) { return importer_of(*step).name; });
  std::deque<Batch> batches;
  for (Step* step : steps) {
    const Step* last = batches.empty() ? nullptr : batches.back().back();
    const bool joins = last != nullptr && &importer_of(*last) == &importer_of(*step) &&
                       importer_of(*step).run_batch != nullptr && !step->is_scan && !last->is_scan;
    (joins ? batches.back() : batches.emplace_back()).push_back(step);
  }
  return batches;
}

class WorkerPool {
public:
  WorkerPool(const WorkerSetup& setup, std::span<Step* const> steps)
      : setup_(setup), queue_(into_batches(steps)) {}

  void run() {
    const std::size_t count = std::min(queue_.size(), static_cast<std::size_t>(setup_.parallel));
    std::vector<std::jthread> helpers;
    for (std::size_t index = 1; index < count; ++index) helpers.emplace_back([this] { serve(); });
    serve();
  }

private:
  /// A child serves one importer, for as long as there is work for it.
  void serve() {
    std::optional<Child> child;
    const Importer* served = nullptr;
    for (Batch batch = next_batch(); !batch.empty(); batch = next_batch()) {
      const Importer* importer = &importer_of(*batch.front());
      if (std::exchange(served, importer) != importer) dismiss(child);
      const auto start = std::chrono::steady_clock::now();
      std::string printed;
      const Result<> outcome = run_batch(child, batch, printed);
      if (is_cancelled(setup_.tools)) break;
      const auto duration = std::chrono::steady_clock::now() - start;
      for (Step* step : batch) {
        step->duration_us = duration / std::chrono::microseconds(1) / std::ssize(batch);
        step->output = printed;
      }
      finish(batch, outcome);
    }
    dismiss(child);
  }

  static void dismiss(std::optional<Child>& child) {
    if (child) std::ignore = child->finish();
    child.reset();
  }

  Batch next_batch() {
    const std::scoped_lock lock(mutex_);
    if (queue_.empty() || is_cancelled(setup_.tools)) return {};
    Batch batch = std::move(queue_.front());
    queue_.pop_front();
    return batch;
  }

  Job job_for(const Batch& batch) {
    const std::scoped_lock lock(mutex_);
    Job job{std::string(importer_of(*batch.front()).name), batch.front()->is_scan, setup_.target};
    for (Step* step : batch) {
      const Source& source = *step->unit->source;
      step->result_file = concat({setup_.scratch_folder, "/", to_hex(step->record.identity)});
      job.items.push_back({source.path(), step->unit->name, setup_.settings_of(source),
                           step->cache_key(), step->result_file});
    }
    return job;
  }

  Result<> run_batch(std::optional<Child>& child, const Batch& batch, std::string& printed) {
    if (!child) {
      Result<Child> started = Child::start({.command = setup_.tools.worker_command,
                                            .working_folder = setup_.scratch_folder,
                                            .catch_errors = true,
                                            .cancel = setup_.tools.cancel});
      if (!started) return failure(std::move(started.error()));
      child = *std::move(started);
    }
    child->send(job_message(job_for(batch)));
    while (const std::optional<std::string> line = child->read_line()) {
      const std::size_t mark = line->find(worker_mark);
      printed += line->substr(0, mark);
      if (mark == std::string::npos) {
        printed += '\n';
        continue;
      }
      const auto [question, argument] = read_question(line->substr(mark + worker_mark.size()));
      if (question == Question::done) return {};
      child->send(reply_message(answer(question, argument)));
    }
    const ChildExit exit = child->finish();
    child.reset();
    printed += exit.output;
    return failure(crash_of(*batch.front(), exit, printed));
  }

  static Diagnostic crash_of(const Step& step, const ChildExit& exit, std::string_view printed) {
    while (printed.ends_with('\n')) printed.remove_suffix(1);
    const std::string_view last_line = printed.substr(printed.rfind('\n') + 1).substr(0, 400);
    return {.code = "import.crashed",
            .message = concat({"the ", importer_of(step).name, " importer ", describe(exit),
                               last_line.empty() ? "" : ", after printing: ", last_line}),
            .remedy = "Export the file again. If other programs read it, report this as a bug."};
  }

  std::vector<std::string> answer(Question question, const std::string& argument) {
    const std::scoped_lock lock(mutex_);
    switch (question) {
      case Question::locate: {
        const SnapshotFile& file = setup_.catalogue.locate(argument);
        if (!file.exists) return {};
        return {setup_.snapshot.location(file)};
      }
      case Question::list:
        return setup_.snapshot.list(argument);
      case Question::other_paths:
        return setup_.catalogue.other_paths(argument);
      case Question::moves_hash:
        return {to_hex(setup_.catalogue.moves_hash())};
      default:
        return {setup_.catalogue.name_of_id(argument)};
    }
  }

  void finish(const Batch& batch, const Result<>& outcome) {
    const std::scoped_lock lock(mutex_);
    for (Step* step : batch) {
      // Each on its own, to learn which of them is to blame.
      if (!outcome && batch.size() > 1) {
        queue_.push_back({step});
        continue;
      }
      if (Result<> taken = outcome.and_then([&] { return take_result(*step); }); !taken) {
        Diagnostic& problem = taken.error();
        if (problem.place.file.empty()) problem.place.file = step->unit->source->path();
        problem.asset = step->unit->name;
        step->record.outcome = {.diagnostics = {std::move(problem)}};
      }
      step->is_known = true;
      step->ran = true;
      setup_.on_finished(*step);
    }
  }

  Result<> take_result(Step& step) {
    const Result<std::string> bytes = setup_.tools.files->read(step.result_file, max_derived_bytes);
    if (!bytes) return failure(bytes.error());
    std::optional<Entry> entry = read_entry(*bytes);
    if (!entry) {
      return failure({.code = "import.bad_result",
                      .message = "the importer's result was damaged on its way",
                      .remedy = "Check that the disk has room, and build again."});
    }
    for (const ImportInput& input : entry->outcome.inputs) {
      if (setup_.catalogue.answer(input) == input.answer) continue;
      setup_.snapshot.distrust(setup_.catalogue.locate(input.path));
      return failure(input_changed(input.path));
    }
    step.record.outcome = std::move(entry->outcome);
    forget_own_source(step);
    return {};
  }

  const WorkerSetup& setup_;
  std::mutex mutex_;
  std::deque<Batch> queue_;
};

}  // namespace

void forget_own_source(Step& step) {
  std::erase_if(step.record.outcome.inputs, [&](const ImportInput& input) {
    return input.kind == InputKind::bytes && input.path == step.unit->source->path();
  });
}

bool is_cancelled(const CookTools& tools) {
  return tools.cancel.stop_requested() || was_interrupted();
}

void run_in_workers(const WorkerSetup& setup, std::span<Step* const> steps) {
  WorkerPool(setup, steps).run();
}

}  // namespace tw::cook
