#pragma once

#include <tickwork/importer/importer.hpp>

namespace tw {

/// Every importer that the engine has.
[[nodiscard]] Importers all_importers();

}  // namespace tw
