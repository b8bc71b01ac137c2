#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/result.hpp>
#include <tickwork/json/json.hpp>
#include <tickwork/model_asset/model_asset.hpp>
#include <tickwork/texture_asset/texture_asset.hpp>

namespace tw {

struct GltfSource {
  Name name;               ///< Of the asset.
  std::string_view file;   ///< Labels diagnostics.
  std::string_view bytes;  ///< Of a .gltf or a .glb, whichever they are.
  /// Reads a file that the model names. The path is decoded, and relative to the model's folder.
  std::function<Result<std::string>(const std::string& path)> read_beside;
  Json settings = Json::object();  ///< See docs/models.md.
};

struct ImportedModel {
  ModelAsset model;
  /// Each is named "<model>/texture_<hash of its source and use>".
  std::vector<TextureAsset> textures;
  Diagnostics warnings;
};

/// Fails at the first thing that glTF 2.0 forbids and that would change what is drawn.
[[nodiscard]] Result<ImportedModel> import_gltf(const GltfSource& source);

/// Quick: what is wrong with its container, version and extensions, and each file that it lacks.
[[nodiscard]] Diagnostics check_gltf(const GltfSource& source);

}  // namespace tw
