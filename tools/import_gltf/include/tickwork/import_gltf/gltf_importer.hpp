#pragma once

#include <tickwork/importer/importer.hpp>

namespace tw {

/// Makes a "model" of a .gltf or .glb file, and a "texture" of each image that it draws with.
extern const Importer gltf_importer;

}  // namespace tw
