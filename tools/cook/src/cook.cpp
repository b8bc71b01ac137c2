#include <algorithm>
#include <optional>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/cook/cook.hpp>
#include <tickwork/cook/import_worker.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/host/disk.hpp>
#include <tickwork/host/host.hpp>
#include <tickwork/importers/importers.hpp>
#include <tickwork/pack/cooked.hpp>

#include "code_names.hpp"
#include "reporting.hpp"
#include "staging.hpp"
#include "why.hpp"

namespace tw {

using namespace cook;

namespace {

/// Importers run in another folder, and so need these.
CookRequest with_full_paths(CookRequest request) {
  request.project = host::absolute_path(request.project);
  request.work_folder = host::absolute_path(request.work_folder);
  return request;
}

CookTools with_defaults(CookTools tools, const std::string& project) {
  const ImporterPlugins& plugins = load_importer_plugins(project);
  if (tools.importers.empty()) {
    tools.importers.assign(all_importers().begin(), all_importers().end());
  }
  if (tools.worker_command.empty()) {
    tools.worker_command = {host::neighbour_program("tickwork-cook"),
                            std::string(import_worker_flag)};
    if (plugins.hash != 0)
      tools.worker_command.insert(tools.worker_command.end(), {project, to_hex(plugins.hash)});
  }
  return tools;
}

std::uint64_t hash_importers(Importers importers) {
  std::uint64_t hash = 0;
  for (const Importer* importer : importers) {
    hash = hash_text(importer->name, hash + static_cast<std::uint64_t>(importer->version));
  }
  return hash;
}

}  // namespace

class Cook::Run {
public:
  Run(CookRequest request, CookTools tools)
      : shown_folder_(request.project),
        request_(with_full_paths(std::move(request))),
        tools_(with_defaults(std::move(tools), request_.project)),
        snapshot_(*tools_.files, request_, tools_.importers, problems_),
        catalogue_(snapshot_, tools_.importers, problems_) {}

  bool plan() {
    if (!read_project()) return conclude();
    recall();
    catalogue_.build();
    cook_settings();
    reach_->add_roots();
    reach_->spread();
    check_cycles(reach_->units(), problems_);
    hash_inputs();
    if (is_sound()) {
      for (const Step* step : unknown_steps()) {
        if (!is_cancelled(tools_)) steps_->freeze_inputs(*step->unit);
      }
    }
    if (is_sound()) return conclude();
    write_ids(false);
    if (!request_.everything) remember(false);
    return conclude();
  }

  bool cook() {
    if (!reach_) return false;
    const bool is_packed = run_and_pack();
    const bool is_whole = is_packed && is_sound();
    write_ids(is_whole);
    remember(is_packed);
    if (is_packed) {
      report_.content_hash = hash_combine(
          hash_text(request_.profile, manifest_digest(packer_->packs())), source_hash_);
    }
    report_.steps =
        list_steps(hash_text(settings_), earlier_settings_hash_, reach_->units(), packer_->packs());
    return conclude() && is_whole;
  }

  bool stage(std::string_view folder) {
    if (report_.content_hash == 0) return false;
    const Result<> staged = stage_content(setup(), *packer_, source_hash_, folder);
    if (!staged) report_.diagnostics.push_back(staged.error());
    return staged.has_value();
  }

  Result<std::vector<Link>> why(std::string_view asset) {
    if (!reach_) return failure(problems_.at(0));
    Result<std::vector<Link>> chain = chain_to(catalogue_, *reach_, asset);
    if (!chain) show(chain.error().place);
    for (Link& link : chain ? std::span(*chain) : std::span<Link>()) show(link.place);
    return chain;
  }

  std::vector<std::string> inputs() {
    std::vector<std::string> paths;
    for (const std::string& folder : snapshot_.folders()) {
      paths.push_back(normal_path(join_path(request_.project, folder)));
    }
    for (const SnapshotFile& file : snapshot_.files()) {
      if (file.digest.hash != 0) paths.push_back(join_path(request_.project, file.path));
    }
    return paths;
  }

  [[nodiscard]] const CookReport& report() const { return report_; }

private:
  StepSetup setup() { return {request_, tools_, project_, snapshot_, catalogue_, problems_}; }
  [[nodiscard]] std::string memory_path() const {
    return join_path(request_.work_folder, "memory");
  }

  bool succeeded(Result<> outcome) {
    if (!outcome) problems_.push_back(std::move(outcome.error()));
    return outcome.has_value();
  }

  bool read_project() {
    FileSystem& files = *tools_.files;
    if (!succeeded(require_project(files, shown_folder_))) {
      problems_.back().place.file = ".";
      return false;
    }
    const auto unsaved = std::ranges::find(request_.unsaved, project_file_name, &UnsavedFile::path);
    const Result<std::string> text =
        unsaved != request_.unsaved.end()
            ? unsaved->text
            : files.read(join_path(request_.project, project_file_name), max_source_bytes);
    if (!text) return succeeded(failure(text.error()));
    project_ = read_project_settings(*text, project_file_name);
    problems_ = project_.diagnostics;
    std::ranges::copy(load_importer_plugins(request_.project).problems,
                      std::back_inserter(problems_));
    report_.game_name = project_.content.settings.name;
    if (!project_.is_parsed || !snapshot_.take(project_.rules.ignored)) return false;
    // It had to be read first, since it says what to ignore.
    SnapshotFile& file = snapshot_.file(project_file_name);
    file.is_settled = false;
    if (snapshot_.digest(file).hash == answer_for_bytes(*text)) return true;
    return succeeded(failure(input_changed(project_file_name)));
  }

  void recall() {
    Memory memory;
    if (!request_.clean) {
      memory = read_memory(tools_.files->read(memory_path(), max_derived_bytes).value_or(""));
    }
    if (!request_.by_content && memory.importers_hash == hash_importers(tools_.importers)) {
      snapshot_.recall(std::move(memory.files));
    }
    earlier_settings_hash_ = memory.settings_hash;
    steps_.emplace(setup(), std::move(memory.steps));
    reach_.emplace(setup(), *steps_);
    packer_.emplace(setup(), *steps_, std::move(memory.packs));
  }

  void cook_settings() {
    Settings& settings = project_.content.settings;
    if (!request_.start_scene.empty()) {
      settings.start_scene = Name::intern(request_.start_scene);
      settings.start_scene_place = {};
    }
    if (const Source* scene = catalogue_.with_id(settings.start_scene.text())) {
      settings.start_scene = Name::intern(scene->name);
    }
    settings_ = write_cooked_settings(project_.content);
  }

  void hash_inputs() {
    for (SnapshotFile& file : snapshot_.files()) {
      if (file.path.starts_with("src/") && is_code_file(file.path) && file.exists) {
        source_hash_ = hash_text(file.path, source_hash_ ^ snapshot_.digest(file).likeness);
      }
      if (file.digest.hash != 0 && file.path != id_file_name) {
        report_.revision += hash_text(file.path, file.digest.hash);
      }
    }
  }

  std::vector<Step*> unknown_steps() {
    std::vector<Step*> unknown;
    for (Unit& unit : reach_->units()) {
      const bool scan_failed = unit.scan != nullptr && !unit.scan->succeeded();
      if (!unit.import.is_known && !scan_failed) unknown.push_back(&unit.import);
    }
    return unknown;
  }

  /// An import may name more assets, and packing may find that a cached result has been lost.
  bool run_and_pack() {
    for (std::vector<Step*> due = unknown_steps();;) {
      steps_->run(due);
      if (is_cancelled(tools_) || !std::ranges::all_of(due, &Step::ran)) return false;
      reach_->spread();
      due = unknown_steps();
      if (!due.empty()) continue;
      const std::vector<Unit*> shipped = reach_->shipped();
      if (is_sound()) check_outputs(shipped, problems_);
      if (!is_sound() && !request_.everything) return false;
      Result<std::vector<Step*>> lost = packer_->pack(shipped, settings_);
      if (!lost) return succeeded(failure(lost.error()));
      if (lost->empty()) return !is_cancelled(tools_);
      due = *std::move(lost);
      if (!succeeded(forget(due))) return false;
    }
  }

  Result<> forget(const std::vector<Step*>& lost) {
    for (Step* step : lost) {
      if (step->ran) {
        return failure({.code = "import.bad_result",
                        .message = "the importer's result could not be read back",
                        .remedy = "Check the disk, and build again.",
                        .place = {.file = step->unit->source->path()}});
      }
      step->is_known = step->was_followed = false;
      // Other units point at its references.
      replaced_.push_back(std::move(step->record.outcome));
    }
    return {};
  }

  bool is_sound() {
    return !has_errors(problems_) && std::ranges::none_of(reach_->units(), [](const Unit& unit) {
      return has_errors(unit.latest_step().record.outcome.diagnostics);
    });
  }

  void warn(Result<> outcome, std::string_view loss) {
    if (succeeded(std::move(outcome))) return;
    problems_.back().severity = Severity::warning;
    problems_.back().message.insert(0, loss);
  }

  void write_ids(bool is_whole) {
    if (!request_.write_ids || is_cancelled(tools_)) return;
    const std::optional<std::string> text = catalogue_.id_file_update(is_whole);
    if (!text) return;
    const std::string path = join_path(request_.project, id_file_name);
    // One that was changed meanwhile, by a pull or another build, knows more than this cook does.
    const SnapshotFile* read = snapshot_.find(id_file_name);
    if (tools_.files->info(path).modified_ns != (read != nullptr ? read->modified_ns : 0)) return;
    warn(tools_.files->write_atomically(path, *text), "moves of assets cannot be followed: ");
  }

  void remember(bool is_packed) {
    if (is_cancelled(tools_)) return;
    steps_->publish();
    const bool has_new_packs = std::ranges::any_of(packer_->packs(), &Pack::was_written);
    const bool has_new_files = snapshot_.has_learnt() && !request_.by_content;
    if (!has_new_packs && !has_new_files && !steps_->has_learnt()) return;
    MemoryView memory{.importers_hash = hash_importers(tools_.importers),
                      .settings_hash = is_packed ? hash_text(settings_) : earlier_settings_hash_,
                      .files = snapshot_.worth_remembering(),
                      .steps = steps_->worth_remembering(is_packed)};
    if (!is_packed) memory.packs = packer_->earlier();
    for (const Pack& pack : packer_->packs()) {
      if (is_packed) memory.packs.push_back(pack.record);
    }
    warn(tools_.files->create_folders(request_.work_folder).and_then([&] {
      return write_by_rename(*tools_.files, memory_path(), write_memory(memory));
    }),
         "the next build will be slower: ");
    if (is_packed && has_new_packs) packer_->remove_old_packs();
  }

  void show(Place& place) const {
    if (place.file.starts_with(request_.project + "/")) {
      place.file.erase(0, request_.project.size() + 1);
    }
    if (place.file.empty()) return;
    place.file = place.file == "." ? shown_folder_ : join_path(shown_folder_, place.file);
  }

  /// Brings the report up to date.
  bool conclude() {
    Diagnostics all = problems_;
    if (reach_) {
      for (const Unit& unit : reach_->units()) {
        for (const Diagnostic& problem : unit.latest_step().record.outcome.diagnostics) {
          all.emplace_back(problem).step = unit.source->path();
        }
      }
      report_.tools = steps_->tool_versions();
    }
    for (Diagnostic& problem : all) show(problem.place);
    add_new_problems(std::move(all), report_.diagnostics);
    report_.cancelled = is_cancelled(tools_);
    return !has_errors(report_.diagnostics) && !report_.cancelled;
  }

  std::string shown_folder_;
  CookRequest request_;
  CookTools tools_;
  Diagnostics problems_;  ///< Those that are in no step's outcome.
  LoadedProject project_;
  cook::Snapshot snapshot_;
  cook::Catalogue catalogue_;
  std::optional<Steps> steps_;
  std::optional<Reach> reach_;
  std::optional<Packer> packer_;
  std::deque<Outcome> replaced_;
  std::string settings_;
  std::uint64_t earlier_settings_hash_ = 0;
  std::uint64_t source_hash_ = 0;
  CookReport report_;
};

Cook::Cook(CookRequest request, CookTools tools)
    : run_(std::make_unique<Run>(std::move(request), std::move(tools))) {}
Cook::~Cook() = default;

bool Cook::plan() { return run_->plan(); }
bool Cook::cook() { return run_->cook(); }
bool Cook::stage(std::string_view folder) { return run_->stage(folder); }
const CookReport& Cook::report() const { return run_->report(); }
std::vector<std::string> Cook::inputs() const { return run_->inputs(); }
Result<std::vector<Cook::Link>> Cook::why(std::string_view asset) const { return run_->why(asset); }

}  // namespace tw
