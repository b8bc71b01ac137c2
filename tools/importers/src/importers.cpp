#include <vector>

#include <tickwork/import_data/importers.hpp>
#include <tickwork/import_gltf/gltf_importer.hpp>
#include <tickwork/import_image/importers.hpp>
#include <tickwork/import_map/import_map.hpp>
#include <tickwork/import_particles/import_particles.hpp>
#include <tickwork/import_script/import_script.hpp>
#include <tickwork/import_shader/import_shader.hpp>
#include <tickwork/import_sound/import_sound.hpp>

#include "engine_importers.hpp"

namespace tw {

Importers engine_importers() {
  // clang-format off
  static const std::vector<const Importer*> importers = {
      &atlas_importer,
      &data_importer,
      &font_importer,
      &gltf_importer,
      &image_importer,
      &layout_importer,
      &ldtk_importer,
      &particles_importer,
      &pool_importer,
      &prefab_importer,
      &scene_importer,
      &script_importer,
      &shader_importer,
      &sheet_importer,
      &sound_importer,
      &strings_importer,
      &theme_importer,
      &tiled_importer,
  };
  // clang-format on
  return importers;
}

}  // namespace tw
