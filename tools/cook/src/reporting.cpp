#include "reporting.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include <tickwork/core/text.hpp>

namespace tw::cook {

std::vector<CookStep> list_steps(std::uint64_t settings_hash, std::uint64_t earlier_settings_hash,
                                 const std::deque<Unit>& units, const std::vector<Pack>& packs) {
  std::vector<CookStep> steps;
  steps.reserve(1 + units.size() + packs.size());
  const bool has_new_settings = settings_hash != earlier_settings_hash;
  const char* const change =
      earlier_settings_hash == 0 ? "not cooked before" : "the settings changed";
  steps.push_back({.kind = "cook",
                   .name = std::string(project_file_name),
                   .ran = has_new_settings,
                   .reason = has_new_settings ? change : "nothing changed",
                   .input_hash = settings_hash});
  for (const Unit& unit : units) {
    const Step& step = unit.latest_step();
    const Source& source = *unit.source;
    steps.push_back(
        {source.importer->step_kind,
         unit.name == source.name ? source.path() : concat({source.path(), " as ", unit.name}),
         step.ran, step.reason, step.cache_key(), step.duration_us, step.output,
         step.is_known && !step.succeeded()});
  }
  for (std::size_t index = 0; index != packs.size(); ++index) {
    const Pack& pack = packs[index];
    steps.push_back({"package", pack_file_name(index), pack.was_written, pack.reason,
                     pack.record.recipe, pack.duration_us});
  }
  return steps;
}

void add_new_problems(Diagnostics found, Diagnostics& told) {
  // A scan and its import, or two names of one source, find the same problems.
  const auto spot = [](const Diagnostic& problem) {
    const Place& place = problem.place;
    return std::tuple(place.file, place.line, place.column, problem.code, problem.message);
  };
  std::set<decltype(spot(Diagnostic()))> known;
  for (const Diagnostic& problem : told) known.insert(spot(problem));
  std::ranges::stable_sort(found, {}, [](const Diagnostic& problem) {
    return std::tie(problem.place.file, problem.place.line, problem.place.column);
  });
  for (Diagnostic& problem : found) {
    if (known.insert(spot(problem)).second) told.push_back(std::move(problem));
  }
}

}  // namespace tw::cook
