#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include <tickwork/core/text.hpp>
#include <tickwork/hash/hash.hpp>

#include "reach.hpp"

namespace tw::cook {
namespace {

/// Other references may lead in a circle: two scenes can each lead to the other.
bool is_containment(const Need& need) {
  return need.reference->kind == "prefab" && need.unit->source->importer->name == "prefab";
}

struct Visit {
  const Unit* unit = nullptr;
  std::size_t next_need = 0;
};

Diagnostic cycle_through(const std::vector<Visit>& trail, const Need& last) {
  std::string chain;
  for (auto visit = std::ranges::find(trail, last.unit, &Visit::unit); visit != trail.end();
       ++visit) {
    chain += concat({visit->unit->name, " -> "});
  }
  return {.code = "scene.prefab_cycle",
          .message = concat({"a prefab contains itself: ", chain, last.unit->name}),
          .remedy = "Remove one of these references, or spawn the inner one from code.",
          .place = last.reference->place,
          .asset = last.unit->name};
}

std::uint64_t output_key(std::string_view kind, std::string_view name) {
  return hash_text(name, hash_text(kind));
}

}  // namespace

void check_cycles(const std::deque<Unit>& units, Diagnostics& problems) {
  std::unordered_map<const Unit*, bool> is_on_trail;
  for (const Unit& start : units) {
    if (start.needs.empty() || !is_on_trail.emplace(&start, true).second) continue;
    std::vector<Visit> trail{{&start}};
    while (!trail.empty()) {
      Visit& visit = trail.back();
      if (visit.next_need == visit.unit->needs.size()) {
        is_on_trail[visit.unit] = false;
        trail.pop_back();
        continue;
      }
      const Need& need = visit.unit->needs[visit.next_need++];
      if (!is_containment(need)) continue;
      const auto [seen, is_new] = is_on_trail.emplace(need.unit, true);
      if (is_new) {
        trail.push_back({need.unit});
      } else if (seen->second) {
        problems.push_back(cycle_through(trail, need));
      }
    }
  }
}

void check_outputs(const std::vector<Unit*>& shipped, Diagnostics& problems) {
  std::unordered_map<std::uint64_t, const Unit*> makers(shipped.size());
  for (const Unit* unit : shipped) {
    for (const OutputRecord& output : unit->outputs()) {
      const auto [first, is_new] = makers.emplace(output_key(output.kind, output.name), unit);
      if (is_new) continue;
      problems.push_back(
          {.code = "project.duplicate_asset",
           .message = concat({"this and '", first->second->source->path(), "' both make the ",
                              output.kind, " '", output.name, "'"}),
           .remedy = "Rename one of them.",
           .place = {.file = unit->source->path()},
           .asset = output.name});
    }
  }
  // After a failed import, a missing output says nothing new.
  if (has_errors(problems)) return;
  for (const Unit* unit : shipped) {
    for (const auto& [needed, reference] : unit->needs) {
      const auto is_made = [name = std::string_view(reference->name),
                            &makers](std::string_view kind) {
        return makers.contains(output_key(kind, name));
      };
      if (!reference->required || reference->kind.empty() || is_made(reference->kind)) continue;
      // An image with no sheet file is a sheet of one frame.
      if (reference->kind == "sheet" && is_made("image")) continue;
      problems.push_back(
          {.code = "asset.wrong_kind",
           .message = concat({"there is no ", reference->kind, " named '", reference->name, "'"}),
           .remedy = concat({"'", needed->source->path(), "' makes none. Correct ",
                             "the name, or that file's import settings."}),
           .place = reference->place,
           .asset = reference->name});
    }
  }
}

}  // namespace tw::cook
