#include <algorithm>

#include <tickwork/core/text.hpp>

#include "code_names.hpp"
#include "reach.hpp"
#include "text_rules.hpp"

namespace tw::cook {

void Reach::add_roots() {
  const ContentRules& rules = setup_.project.rules;
  const Settings& settings = setup_.project.content.settings;
  if (!settings.start_scene.empty()) {
    root_reasons_.emplace_back("the start-up scene");
    add_named({.kind = "scene",
               .name = std::string(settings.start_scene.text()),
               .place = settings.start_scene_place},
              "the game's start");
  }
  root_reasons_.emplace_back("asked for by this build");
  for (const std::string& root : setup_.request.roots) {
    add_pattern({.text = root}, false);
  }
  add_declared(rules.scenes, "a start-up scene, by content.scenes", true);
  add_declared(rules.preload, "listed in content.preload", true);
  add_declared(rules.variants, "listed in content.variants", true);
  for (const DeclaredSet& set : rules.sets) {
    add_declared(set.members, concat({"in the set '", set.name, "'"}), true);
  }
  add_declared(rules.include, "matched by content.include", false);
  root_reasons_.emplace_back(
      "a start-up scene, as every scene is unless content.scenes lists them");
  for (const auto& [name, source] : setup_.catalogue.names()) {
    if (!rules.lists_scenes && source->importer->name == "scene" && !is_excluded(*source)) {
      add_root(*source, name, nullptr);
    }
  }
  const auto add_all_of = [this](std::string_view importer, const char* reason) {
    root_reasons_.emplace_back(reason);
    for (const auto& [name, source] : setup_.catalogue.names()) {
      if (source->importer->name == importer && name == source->name && !is_excluded(*source)) {
        add_root(*source, name, nullptr);
      }
    }
  };
  add_all_of("strings", "a language that the player may choose");
  add_all_of("script", "one of the game's scripts");
  if (rules.names_in_code) add_names_in_code();
  if (!setup_.request.everything) return;
  root_reasons_.emplace_back("everything is being checked");
  for (const auto& [name, source] : setup_.catalogue.names()) {
    if (name == source->name && !is_excluded(*source)) add_root(*source, name, nullptr);
  }
}

void Reach::add_declared(const std::vector<NamePattern>& patterns, std::string reason,
                         bool by_any_name) {
  root_reasons_.push_back(std::move(reason));
  for (const NamePattern& pattern : patterns) add_pattern(pattern, by_any_name);
}

void Reach::add_pattern(const NamePattern& pattern, bool by_any_name) {
  const Place* place = pattern.place.file.empty() ? nullptr : &pattern.place;
  const auto matches = [&](std::string_view text) { return matches_pattern(pattern.text, text); };
  const std::span<const NamedSource> names = setup_.catalogue.names();
  const std::string_view stem =
      std::string_view(pattern.text).substr(0, pattern.text.find_first_of("*?."));
  bool has_matched = false;
  for (auto each = std::ranges::lower_bound(names, stem, {}, &NamedSource::name);
       each != names.end() && each->name.starts_with(stem); ++each) {
    const auto& [name, source] = *each;
    const bool is_present_name = name == source->name;
    if (!matches(name) && !(is_present_name && matches(source->path()))) continue;
    has_matched = true;
    const bool is_enough = !is_present_name && !by_any_name && matches(source->name);
    if (!is_enough && !is_excluded(*source)) add_root(*source, name, place);
  }
  if (has_matched) return;
  if (!has_wildcards(pattern.text)) {
    add_named({.name = pattern.text, .place = pattern.place},
              place != nullptr ? project_file_name : "this build");
    return;
  }
  setup_.problems.push_back({.severity = Severity::warning,
                             .code = "asset.no_match",
                             .message = concat({"no asset matches '", pattern.text, "'"}),
                             .remedy = "Correct the pattern, or remove it.",
                             .place = pattern.place});
}

void Reach::add_named(AssetReference reference, std::string_view needed_by) {
  const AssetReference& kept = root_references_.emplace_back(std::move(reference));
  const std::vector<NamedSource> found = resolve(kept, needed_by);
  for (const auto& [name, source] : found) add_root(*source, name, &kept.place);
  const auto is_scene = [](const NamedSource& each) {
    return each.source->importer->name == "scene";
  };
  if (kept.kind != "scene" || found.empty() || std::ranges::any_of(found, is_scene)) return;
  setup_.problems.push_back({.code = "asset.wrong_kind",
                             .message = concat({"'", kept.name, "' is not a scene"}),
                             .remedy = "Name a .scene.json file, without the extension.",
                             .place = kept.place});
}

void Reach::add_names_in_code() {
  root_reasons_.emplace_back("named in the game's code");
  // By index, since looking for an asset can add to the files.
  std::deque<SnapshotFile>& files = setup_.snapshot.files();
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (std::size_t index = 0; index != files.size(); ++index) {
    SnapshotFile& file = files[index];
    if (file.is_listed || !is_code_file(file.path)) continue;
    ByteCursor note(setup_.snapshot.digest(file).note);
    for (AssetReference& literal : take_references(note)) add_named(std::move(literal), file.path);
  }
}

void Reach::add_root(Source& source, std::string_view name, const Place* place) {
  Unit& unit = unit_for(source, name);
  if (std::exchange(unit.is_root, true)) return;
  unit.root_reason = &root_reasons_.back();
  unit.place = place;
}

}  // namespace tw::cook
