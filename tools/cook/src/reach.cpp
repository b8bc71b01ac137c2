#include "reach.hpp"

#include <algorithm>

#include <tickwork/core/text.hpp>

#include "text_rules.hpp"

namespace tw::cook {
namespace {

/// Its importer will refuse it at once, and says why better than a check here could.
bool looks_unusable(const SnapshotFile& file) {
  if (file.digest.hash == 0 || file.size_bytes == 0) return true;
  const std::uint64_t size = file.digest.image_size;
  if (size != 0) return std::max(size >> 32U, size & 0xffffffffU) > max_source_image_side;
  const std::string extension = fold_case(extension_of(file.path));
  return extension == ".png" || extension == ".jpg" || extension == ".jpeg";
}

}  // namespace

bool Reach::is_excluded(const Source& source) const {
  return std::ranges::any_of(setup_.project.rules.exclude, [&](const NamePattern& pattern) {
    return matches_pattern(pattern.text, source.name) ||
           matches_pattern(pattern.text, source.path());
  });
}

Unit& Reach::unit_for(Source& source, std::string_view name) {
  for (Unit* unit : source.units) {
    if (unit->name == name) return *unit;
  }
  Unit& unit = units_.emplace_back();
  unit.source = &source;
  unit.name = name;
  unit.import.unit = &unit;
  source.units.push_back(&unit);
  return unit;
}

std::vector<NamedSource> Reach::resolve(const AssetReference& reference,
                                        std::string_view needed_by) {
  std::vector<NamedSource> found;
  if (reference.path.empty()) {
    found = setup_.catalogue.find(reference.name);
  } else if (Source* source = setup_.catalogue.at_path(reference.path)) {
    if (source->importer != nullptr) found.push_back({reference.name, source});
  }
  if (found.empty()) {
    if (auto problem = setup_.catalogue.explain_missing(reference, needed_by)) {
      setup_.problems.push_back(*std::move(problem));
    }
    return found;
  }
  std::erase_if(found, [this](const NamedSource& each) { return is_excluded(*each.source); });
  if (found.empty() && reference.required) {
    setup_.problems.push_back(
        {.code = "asset.excluded",
         .message = concat({"'", reference.name, "' is excluded, and ", needed_by, " needs it"}),
         .remedy = "Narrow content.exclude in project.json, or remove this reference.",
         .place = reference.place,
         .asset = reference.name});
  }
  return found;
}

Step* Reach::step_to_run_early(Unit& unit) {
  steps_.look_up(unit.import);
  const Importer& importer = *unit.source->importer;
  if (unit.import.is_known) return nullptr;
  if (importer.scan == nullptr) return looks_unusable(*unit.source->file) ? &unit.import : nullptr;
  if (importer.scan == importer.run) return &unit.import;
  unit.scan = std::make_unique<Step>(Step{.unit = &unit, .is_scan = true});
  steps_.look_up(*unit.scan);
  return unit.scan->is_known ? nullptr : unit.scan.get();
}

void Reach::explain_failure(const Step& step) {
  for (const ImportInput& input : step.record.outcome.inputs) {
    if (input.kind != InputKind::bytes || input.answer != 0) continue;
    const Place place{.file = input.through.empty() ? step.unit->source->path() : input.through};
    if (auto problem = setup_.catalogue.wrong_case(input.path, place)) {
      setup_.problems.push_back(*std::move(problem));
    }
  }
}

void Reach::follow(Unit& unit) {
  Step* step = unit.import.is_known ? &unit.import : unit.scan.get();
  if (step == nullptr || !step->is_known || std::exchange(step->was_followed, true)) return;
  if (!step->succeeded()) explain_failure(*step);
  unit.needs.clear();
  for (const AssetReference& reference : step->record.outcome.references) {
    for (const auto& [name, source] : resolve(reference, unit.source->path())) {
      Unit& needed = unit_for(*source, name);
      unit.needs.push_back({&needed, &reference});
      if (needed.is_root || needed.named_by != nullptr) continue;
      needed.named_by = &unit;
      needed.place = &reference.place;
    }
  }
}

void Reach::spread() {
  for (std::size_t index = 0; index != looked_up_; ++index) follow(units_[index]);
  while (looked_up_ != units_.size() && !is_cancelled(setup_.tools)) {
    const std::size_t first = std::exchange(looked_up_, units_.size());
    std::vector<Step*> early;
    for (std::size_t index = first; index != looked_up_; ++index) {
      if (Step* step = step_to_run_early(units_[index])) early.push_back(step);
    }
    steps_.run(early);
    for (std::size_t index = first; index != looked_up_; ++index) follow(units_[index]);
  }
}

std::vector<Unit*> Reach::shipped() {
  std::vector<Unit*> found;
  for (Unit& unit : units_) {
    unit.is_shipped = unit.is_root;
    if (unit.is_root) found.push_back(&unit);
  }
  for (std::size_t index = 0; index != found.size(); ++index) {
    for (const Need& need : found[index]->needs) {
      if (!std::exchange(need.unit->is_shipped, true)) found.push_back(need.unit);
    }
  }
  std::erase_if(found, [](const Unit* unit) { return !unit->import.succeeded(); });
  return found;
}

}  // namespace tw::cook
