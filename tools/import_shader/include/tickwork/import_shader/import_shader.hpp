#pragma once

#include <tickwork/importer/importer.hpp>

namespace tw {

/// Turns Slang and HLSL into a `ShaderAsset`. See docs/shaders.md.
extern const Importer shader_importer;

}  // namespace tw
