#include <vector>

#include <tickwork/importers/importers.hpp>

namespace tw {

Importers all_importers() {
  // clang-format off
  static const std::vector<const Importer*> importers = {
  };
  // clang-format on
  return importers;
}

}  // namespace tw
