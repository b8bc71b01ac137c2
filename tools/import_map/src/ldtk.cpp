#include <algorithm>
#include <array>
#include <deque>

#include <tickwork/import_map/import_map.hpp>

#include "ldtk_levels.hpp"

namespace tw {
namespace maps {
namespace {

/// Each in full, whether it is in the project's file or in one of its own, which `files` keeps.
std::vector<Node> levels_of(MapImport& map_import, Node world, std::deque<Json>& files) {
  std::vector<Node> levels = world["levels"].items();
  for (Node& level : levels) {
    if (level.has("layerInstances") || !level.has("externalRelPath")) continue;
    const auto [path, bytes] =
        map_import.read_beside(level["externalRelPath"], map_import.import.path());
    Result<Json> json = parse_json(bytes, path, source_json_limits);
    if (!json) throw Refusal{std::move(json.error())};
    level = files.emplace_back(*std::move(json));
  }
  std::ranges::stable_sort(levels, {},
                           [](const Node& level) { return level["worldDepth"].integer(); });
  return levels;
}

/// Adds each level as a part, and gives them all together.
TileMapAsset read_world(MapImport& map_import, Node project, Node world, std::string_view prefix) {
  std::deque<Json> files;
  const std::string_view layout = world["worldLayout"].text();
  const Vec2 along{layout == "LinearHorizontal" ? 1.0F : 0, layout == "LinearVertical" ? 1.0F : 0};
  LdtkLevels whole(map_import, project);
  whole.map.background = project["bgColor"].color(whole.map.background);
  Vec2 next;
  for (const Node& level : levels_of(map_import, world, files)) {
    whole.add(level, along == Vec2{} ? level.pair("worldX", "worldY") : next);
    next += whole.map.levels.back().area.size() * along;

    LdtkLevels alone(map_import, project);
    alone.add(level, {});
    const MapLevel& about = alone.map.levels.front();
    alone.map.background = about.background;
    alone.map.properties = about.properties;
    map_import.import.add_part(TileMapAsset::kind, concat({prefix, about.name}),
                               map_import.cook(alone.map));
  }
  return std::move(whole.map);
}

void read_ldtk_project(MapImport& map_import) {
  Import& import = map_import.import;
  const std::optional<Json> file = import.read_source_json();
  if (!file) return;
  const Node project(*file, "a project");
  if (!project.has("defs") || !project.has("jsonVersion"))
    project.refuse("map.wrong_file", {"this is not an LDtk project"},
                   "Name the project's .ldtk file.");
  std::vector<Node> worlds = project["worlds"].items();
  const bool has_worlds = !worlds.empty();
  if (!has_worlds) worlds.push_back(project);
  for (const Node& world : worlds) {
    const std::string_view name = world["identifier"].text();
    TileMapAsset map =
        read_world(map_import, project, world, has_worlds ? concat({name, "/"}) : "");
    const std::string cooked = map_import.cook(map);
    if (has_worlds) import.add_part(TileMapAsset::kind, name, cooked);
    if (&world != &worlds.front()) continue;
    import.add_output(TileMapAsset::kind, cooked);
    map_import.set_facts(map);
    import.set_fact("levels", map.levels.size());
  }
}

void import_ldtk(Import& import) { run_map_import(import, read_ldtk_project); }

constexpr std::array<std::string_view, 1> ldtk_extensions{".ldtk"};
constexpr std::array<std::string_view, 1> ldtk_parts{".ldtkl"};

}  // namespace
}  // namespace maps

const Importer ldtk_importer{.name = "ldtk",
                             .extensions = maps::ldtk_extensions,
                             .part_extensions = maps::ldtk_parts,
                             .run = maps::import_ldtk,
                             .scan = maps::import_ldtk};

}  // namespace tw
