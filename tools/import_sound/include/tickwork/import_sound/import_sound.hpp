#pragma once

#include <tickwork/importer/importer.hpp>

namespace tw {

/// WAV, Ogg and FLAC.
extern const Importer sound_importer;

}  // namespace tw
