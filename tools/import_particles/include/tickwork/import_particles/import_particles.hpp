#pragma once

#include <tickwork/importer/importer.hpp>

namespace tw {

extern const Importer particles_importer;

}  // namespace tw
