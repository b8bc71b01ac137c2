#include <algorithm>

#include <tickwork/content/content.hpp>

#include "scene_reader.hpp"
#include "scenes.hpp"

namespace tw {
namespace {

/// Births one file in an empty world, and leaves that world as it found it.
void check_file(World& world, const JsonAsset& file, bool is_scene, Diagnostics& problems) {
  const auto note = [&](const Diagnostic& problem) {
    // A mistake in a prefab is met again in each file that uses it.
    if (std::ranges::find(problems, problem) == problems.end()) problems.push_back(problem);
  };
  const Snapshot empty = world.snapshot();
  Result<> outcome = world.run([&] {
    detail::SceneReader reader(world.content());
    is_scene ? reader.plan.plan_scene(file.json) : reader.plan.plan_prefab(file.name, file.json);
    const detail::HeldBehaviours never_started;
    if (!reader.plan.too_large()) reader.birth(is_scene ? file.name : Name(), {});
    for (const Diagnostic& problem : reader.problems()) note(problem);
  });
  if (!outcome) {
    outcome.error().place = file.json.place();
    note(outcome.error());
  }
  world.restore(empty);
}

}  // namespace

Diagnostics check_scenes(const Content& content) {
  Diagnostics problems;
  World world({.content = &content});
  for (const JsonAsset& prefab : content.prefabs()) check_file(world, prefab, false, problems);
  for (const JsonAsset& scene : content.scenes()) check_file(world, scene, true, problems);
  std::ranges::stable_sort(problems, {}, [](const Diagnostic& problem) {
    return std::tie(problem.place.file, problem.place.line, problem.place.column);
  });
  return problems;
}

}  // namespace tw
