#include "dropping.hpp"

#include <tickwork/editor_stage/asset_entity.hpp>
#include <tickwork/editor_stage/picking.hpp>

namespace tw::editor::viewport {
namespace {

/// What an entity is like, before it is in any document.
struct Figure {
  std::optional<Space> space;  ///< Nothing for one that is at home in both, such as a sound.
  float depth = 0;             ///< How far its models reach below its origin.
};

Figure figure_of(const EditingBench& bench, const Json& entity) {
  if (entity.contains("sprite") || entity.contains("tile_map")) return {.space = Space::two_d};
  Stage trial(bench.assets());
  const std::array<std::string, 1> root;
  trial.show(std::array{DocumentEntity{.id = root.data(), .description = &entity}});
  Figure figure;
  if (trial.problems().empty()) figure.space = trial.main_space();
  // A file that has just been imported is not cooked yet.
  if (entity.contains("model")) figure.space = Space::three_d;
  if (figure.space != Space::three_d) return figure;
  const Box3 box = bounds_of(trial, Space::three_d, root);
  const float depth = trial.stance_of("", Space::three_d)->world.position.y - box.low.y;
  // One that was made to stand on its origin may dip a little under it.
  if (depth > box.size().y / 20) figure.depth = depth;
  return figure;
}

void place_asset(EditingBench& bench, const Asset& asset, Vec2 pixel) {
  std::optional<Json> entity = entity_for_asset(asset.name, asset.kind);
  if (!entity) return bench.editor.notify(concat({"Imported ", asset.path}));
  const Figure figure = figure_of(bench, *entity);
  if (figure.space) bench.set_space(*figure.space);
  const Space space = bench.view.space;
  Vec3 point = landing_point(bench.stage(), bench.view, pixel);
  const float step = bench.steps_in_force(false).distance;
  // In 3D it rests on what it landed on.
  point = {snapped(point.x, step),
           space == Space::two_d ? snapped(point.y, step) : point.y + figure.depth,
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
