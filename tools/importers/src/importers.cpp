#include <vector>

#include <tickwork/import_shader/import_shader.hpp>
#include <tickwork/import_sound/import_sound.hpp>
#include <tickwork/importers/importers.hpp>

namespace tw {

Importers all_importers() {
  // clang-format off
  static const std::vector<const Importer*> importers = {
      &shader_importer,
    &sound_importer,
  };
  // clang-format on
  return importers;
}

}  // namespace tw
