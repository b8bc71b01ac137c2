#include "steps.hpp"

#include <algorithm>
#include <cstdlib>
#include <thread>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/host/disk.hpp>
#include <tickwork/pack/cooked.hpp>
#include <tickwork/pack/pack_file.hpp>

#include "text_rules.hpp"

namespace tw::cook {
namespace {

std::string cache_folder_for(const CookRequest& request) {
  if (!request.cache_folder.empty()) return request.cache_folder;
  const char* shared = std::getenv("TICKWORK_ASSET_CACHE");
  return shared != nullptr && *shared != '\0' ? shared
                                              : join_path(request.project, ".tickwork/cache");
}

std::uint64_t cache_limit_for(const CookRequest& request) {
  if (request.cache_limit_bytes != 0) return request.cache_limit_bytes;
  const char* given = std::getenv("TICKWORK_ASSET_CACHE_MB");
  const std::uint64_t megabytes = given != nullptr ? std::strtoull(given, nullptr, 10) : 0;
  return (megabytes != 0 ? std::min<std::uint64_t>(megabytes, 1ULL << 40U) : 4096) << 20U;
}

/// The order of keys does not count.
std::uint64_t hash_settings(const std::vector<const Json*>& layers) {
  std::map<std::string_view, const Json*> merged;
  for (const Json* layer : layers) {
    for (const JsonMember& member : layer->members()) merged[member.key] = &member.value;
  }
  std::uint64_t hash = 0;
  for (const auto& [key, value] : merged) hash = hash_text(key, hash ^ hash_json(*value));
  return hash;
}

std::string describe_change(const ImportInput& input, std::uint64_t answer, const Step& step) {
  switch (input.kind) {
    case InputKind::image_size:
      return concat({"the size of ", input.path, " changed"});
    case InputKind::listing:
      return concat({"files came or went in ", input.path});
    case InputKind::moves:
      return "a file that it looks for was moved";
    case InputKind::asset_id:
      return concat({"the asset ", input.path, " was moved"});
    default:
      break;
  }
  const Source& source = *step.unit->source;
  return concat({input.path,
                 answer == 0 ? " is gone" : (input.answer == 0 ? " is new" : " changed"),
                 source.importer->step_kind == "shader" ? ", included by " : ", read by ",
                 input.through.empty() ? source.path() : input.through});
}

}  // namespace

std::uint64_t Step::cache_key() const {
  return hash_bytes(std::as_bytes(std::span(&record.key, 1)), record.identity);
}

Steps::Steps(const StepSetup& setup, std::vector<StepRecord> earlier)
    : setup_(setup),
      cache_(*setup.tools.files, cache_folder_for(setup.request), cache_limit_for(setup.request)),
      target_{setup.request.profile, setup.project.content.settings.pixel_art},
      target_hash_(hash_text(target_.profile, target_.pixel_art ? 1 : 0)),
      scratch_folder_(join_path(setup.request.work_folder, "scratch")),
      earlier_(std::move(earlier)) {
  unclaimed_.reserve(earlier_.size());
  for (StepRecord& record : earlier_) unclaimed_.emplace(record.identity, &record);
}

Steps::~Steps() {
  if (has_scratch_) host::discard(scratch_folder_);
}

std::vector<const Json*> Steps::settings_layers(const Source& source) const {
  std::vector<const Json*> layers;
  for (const JsonMember& rule : setup_.project.rules.import_settings) {
    if (matches_pattern(rule.key, source.path())) layers.push_back(&rule.value);
  }
  if (source.own_settings != nullptr) layers.push_back(source.own_settings.get());
  return layers;
}

StepKey Steps::key_of(const Source& source) {
  const Importer& importer = *source.importer;
  const auto [tool, is_new] = tools_.try_emplace(&importer);
  if (is_new) {
    std::string& text = tool->second.text = concat({importer.version});
    if (importer.tool_version != nullptr) text += concat({", ", importer.tool_version()});
    tool->second.hash = hash_text(text, hash_text(importer.name, pack_format_version));
  }
  return {.tool = tool->second.hash,
          .target = target_hash_,
          .settings = hash_settings(settings_layers(source)),
          .source = source.file->digest.hash};
}

std::string Steps::what_changed(const Step& step, const StepRecord& earlier) {
  const StepKey& key = step.record.key;
  if (key.source != earlier.key.source) return concat({step.unit->source->path(), " changed"});
  if (key.settings != earlier.key.settings) return "its import settings changed";
  if (key.tool != earlier.key.tool) return "its importer changed";
  if (key.target != earlier.key.target) return "the profile, or view.pixel_art, changed";
  for (const ImportInput& input : earlier.outcome.inputs) {
    const std::uint64_t answer = setup_.catalogue.answer(input);
    if (answer != input.answer) return describe_change(input, answer, step);
  }
  return {};
}

Cache::Lookup Steps::find_cached(const Step& step, std::string& storage) {
  if (setup_.request.clean) return {};
  const auto answer = [this](const ImportInput& input) { return setup_.catalogue.answer(input); };
  return cache_.find(step.cache_key(), answer, storage);
}

void Steps::look_up(Step& step) {
  steps_.push_back(&step);
  const Source& source = *step.unit->source;
  step.record.identity = hash_text(step.unit->name, hash_text(source.path(), step.is_scan ? 1 : 0));
  step.record.key = key_of(source);
  const auto earlier = unclaimed_.find(step.record.identity);
  if (earlier == unclaimed_.end()) {
    step.reason = setup_.request.clean ? "a clean build" : "not cooked before";
  } else if (step.reason = what_changed(step, *earlier->second); step.reason.empty()) {
    step.reason = "nothing changed";
    step.record.outcome = std::move(earlier->second->outcome);
    step.is_known = true;
    unclaimed_.erase(earlier);
    return;
  }
  has_learnt_ = true;
  std::string storage;
  Cache::Lookup cached = find_cached(step, storage);
  if (cached.was_damaged) step.reason += ", and its cache entry was damaged";
  if (!cached.entry) return;
  step.reason += ", but the cache had the result";
  step.record.outcome = std::move(cached.entry->outcome);
  step.is_known = true;
  forget_own_source(step);
}

bool Steps::make_scratch() {
  if (has_scratch_) return true;
  // A cook that was killed leaves one.
  host::discard(scratch_folder_);
  const Result<> made = setup_.tools.files->create_folders(scratch_folder_);
  if (!made) setup_.problems.push_back(made.error());
  has_scratch_ = made.has_value();
  return has_scratch_;
}

void Steps::freeze(SnapshotFile& file) {
  if (!make_scratch()) return;
  Result<> frozen = setup_.snapshot.freeze(file, scratch_folder_);
  if (!frozen) setup_.problems.push_back(std::move(frozen.error()));
}

void Steps::freeze_inputs(const Unit& unit) {
  const auto freeze_all = [this](const Outcome& outcome) {
    for (const ImportInput& input : outcome.inputs) {
      if (input.kind == InputKind::bytes) freeze(setup_.catalogue.locate(input.path));
    }
  };
  freeze(*unit.source->file);
  if (unit.scan != nullptr) freeze_all(unit.scan->record.outcome);
  const auto earlier = unclaimed_.find(unit.import.record.identity);
  if (earlier != unclaimed_.end()) freeze_all(earlier->second->outcome);
}

void Steps::run(std::span<Step* const> steps) {
  if (steps.empty() || !make_scratch()) return;
  for (const UnsavedFile& unsaved : setup_.request.unsaved) {
    freeze(setup_.snapshot.file(normal_path(unsaved.path)));
  }
  has_learnt_ = true;
  progress_.total += steps.size();
  const auto settings_of = [this](const Source& source) {
    std::vector<std::string> layers;
    for (const Json* layer : settings_layers(source)) {
      layers.push_back(write_cooked_json(*layer, layer->position().file));
    }
    return layers;
  };
  const auto on_finished = [this](const Step& step) {
    ++progress_.done;
    progress_.name = step.unit->source->path();
    if (setup_.tools.on_progress) setup_.tools.on_progress(progress_);
  };
  const int cores = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
  const int parallel = setup_.request.parallel > 0 ? setup_.request.parallel : cores;
  run_in_workers({setup_.tools, setup_.snapshot, setup_.catalogue, target_, scratch_folder_,
                  parallel, settings_of, on_finished},
                 steps);
}

std::optional<Entry> Steps::cooked_bytes(Step& step, std::string& storage) {
  if (step.ran) {
    storage = setup_.tools.files->read(step.result_file, max_derived_bytes).value_or("");
    return read_entry(storage);
  }
  Cache::Lookup cached = find_cached(step, storage);
  const bool is_same =
      cached.entry && std::ranges::equal(cached.entry->outcome.outputs, step.record.outcome.outputs,
                                         {}, &OutputRecord::hash, &OutputRecord::hash);
  if (is_same) return std::move(cached.entry);
  step.reason = cached.was_damaged ? "its cache entry was damaged" : "its cache entry is gone";
  return std::nullopt;
}

void Steps::publish() {
  if (setup_.request.clean) return;
  for (Step* step : steps_) {
    if (!step->ran || !step->succeeded() || step->result_file.empty()) continue;
    Result<> added =
        cache_.add(step->cache_key(), step->record.outcome, std::exchange(step->result_file, {}));
    if (added) continue;
    added.error().severity = Severity::warning;
    added.error().message.insert(0, "the cache is not kept: ");
    setup_.problems.push_back(std::move(added.error()));
    break;
  }
  cache_.keep_within_limit();
}

std::vector<const StepRecord*> Steps::worth_remembering(bool is_whole) const {
  std::vector<const StepRecord*> records;
  std::unordered_map<std::uint64_t, StepRecord*> older;
  if (!is_whole) older = unclaimed_;
  for (const Step* step : steps_) {
    if (!step->succeeded()) continue;
    records.push_back(&step->record);
    older.erase(step->record.identity);
  }
  for (const auto& [identity, record] : older) records.push_back(record);
  return records;
}

std::vector<CookToolVersion> Steps::tool_versions() const {
  std::vector<CookToolVersion> versions;
  versions.reserve(tools_.size());
  for (const auto& [importer, version] : tools_) {
    versions.push_back({concat({importer->name, " importer"}), version.text});
  }
  std::ranges::sort(versions, {}, &CookToolVersion::name);
  return versions;
}

}  // namespace tw::cook
