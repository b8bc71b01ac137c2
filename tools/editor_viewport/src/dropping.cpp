#include "dropping.hpp"

#include <tickwork/editor_stage/asset_entity.hpp>
#include <tickwork/editor_stage/picking.hpp>

namespace tw::editor::viewport {
namespace {

/// Nothing for one that is at home in both, such as a sound.
std::optional<Space> space_of_entity(const EditingBench& bench, const Json& entity) {
  if (entity.contains("model")) return Space::three_d;
  if (entity.contains("sprite") || entity.contains("tile_map")) return Space::two_d;
  if (!entity.contains("prefab")) return std::nullopt;
  Stage trial(bench.assets());
  const std::string id;
  trial.show(std::array{DocumentEntity{.id = &id, .description = &entity}});
  return trial.problems().empty() ? trial.main_space() : std::nullopt;
}

void place_asset(EditingBench& bench, const Asset& asset, Vec2 pixel) {
  std::optional<Json> entity = entity_for_asset(asset.name, asset.kind);
  if (!entity) return bench.editor.notify(concat({"Imported ", asset.path}));
  if (const std::optional<Space> space = space_of_entity(bench, *entity)) bench.set_space(*space);
  const Space space = bench.view.space;
  Vec3 point = landing_point(bench.stage(), bench.view, pixel);
  const float step = bench.steps_in_force(false).distance;
  // In 3D it keeps the height of what it landed on.
  point = {snapped(point.x, step), space == Space::two_d ? snapped(point.y, step) : point.y,
           snapped(point.z, step)};
  if (const std::optional<Stance> root = bench.stage().stance_of("", space))
    point = root->world.unapply(point);
  entity->set("position", vector_json(point, space));
  bench.editor.add_entity(*std::move(entity));
}

const Asset* dragged_asset(const EditingBench& bench, const ui::DragData& data) {
  const Json* path = data.kind == asset_drag ? data.value.find("path") : nullptr;
  return path != nullptr && path->is_string() ? bench.editor.find_asset(path->as_string())
                                              : nullptr;
}

}  // namespace

bool can_drop(const EditingBench& bench, const ui::DragData& data) {
  if (bench.editor.document() == nullptr) return false;
  const Asset* asset = dragged_asset(bench, data);
  return data.kind == files_drag ||
         (asset != nullptr &&
          (asset->kind == "scene" || entity_for_asset(asset->name, asset->kind)));
}

void drop_at(EditingBench& bench, const ui::DragData& data, Vec2 pixel) {
  if (const Asset* asset = dragged_asset(bench, data)) {
    if (asset->kind != "scene") return place_asset(bench, *asset, pixel);
    bench.editor.open(asset->path);
    return;
  }
  std::vector<std::string> files;
  for (const Json& file : data.value.items()) files.push_back(file.as_string());
  bench.editor.import_files(
      files, "", [&bench, pixel, into = bench.editor.document()](const std::vector<Asset>& assets) {
        if (bench.editor.document() != into) return;
        for (const Asset& asset : assets) place_asset(bench, asset, pixel);
      });
}

}  // namespace tw::editor::viewport
