#pragma once

#include <tickwork/importer/importer.hpp>

namespace tw {

[[nodiscard]] Importers engine_importers();

}  // namespace tw
