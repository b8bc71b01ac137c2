#pragma once

#include <tickwork/importer/importer.hpp>

namespace tw {

extern const Importer script_importer;

}  // namespace tw
