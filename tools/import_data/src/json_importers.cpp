#include <tickwork/import_data/importers.hpp>
#include <tickwork/pack/cooked.hpp>

#include "json_references.hpp"
#include "pool_file.hpp"

namespace tw {
namespace {

constexpr std::string_view scene_extensions[] = {".scene.json"};
constexpr std::string_view prefab_extensions[] = {".prefab.json"};
constexpr std::string_view data_extensions[] = {".json"};
constexpr std::string_view pool_extensions[] = {".pool.json"};

void add_json(Import& import, std::string_view kind, const Json& file) {
  refer_to_any_text(import, file);
  import.add_output(kind, write_cooked_json(file, import.path()));
}

// What scenes and prefabs say is checked by the game, which alone knows its types.
void import_scene(Import& import) {
  const std::optional<Json> file = read_with_names(import);
  if (!file) return;
  if (const Json* entities = file->find("entities")) {
    for (const Json& entity : entities->items()) refer_to_entity_assets(import, entity);
  }
  add_json(import, "scene", *file);
}

void import_prefab(Import& import) {
  const std::optional<Json> file = read_with_names(import);
  if (!file) return;
  refer_to_entity_assets(import, *file);
  add_json(import, "prefab", *file);
}

void import_data(Import& import) {
  if (const std::optional<Json> file = read_with_names(import)) add_json(import, "data", *file);
}

void import_pool(Import& import) {
  const std::optional<Json> file = read_with_names(import);
  if (!file) return;
  refer_to_any_text(import, *file);
  const PoolAsset pool{.cycle = read_pool_file(*file, import.problems())};
  import.add_output("pool", write_cooked(pool));
}

}  // namespace

const Importer scene_importer{
    .name = "scene", .extensions = scene_extensions, .run = import_scene, .scan = import_scene};
const Importer prefab_importer{
    .name = "prefab", .extensions = prefab_extensions, .run = import_prefab, .scan = import_prefab};
const Importer data_importer{
    .name = "data", .extensions = data_extensions, .run = import_data, .scan = import_data};
const Importer pool_importer{
    .name = "pool", .extensions = pool_extensions, .run = import_pool, .scan = import_pool};

}  // namespace tw
