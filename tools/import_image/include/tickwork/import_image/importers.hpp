#pragma once

#include <tickwork/importer/importer.hpp>

namespace tw {

/// PNG, JPEG and Radiance files, as an "image", a "texture" or both. Facts: `width` and `height`.
extern const Importer image_importer;
/// An .atlas.json packs many images into one "image" and its "sheet". Facts: those, and `frames`.
extern const Importer atlas_importer;
/// TrueType and OpenType files, which are checked and kept whole. Facts: `size_bytes`.
extern const Importer font_importer;

}  // namespace tw
