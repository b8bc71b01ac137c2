#pragma once

#include <map>

#include <tickwork/content/content.hpp>
#include <tickwork/texture_asset/texture_asset.hpp>

#include "scene/loader.hpp"

namespace tw::gpu {

/// Loads each of the project's textures when it is first asked for.
class TextureStore {
public:
  TextureStore(const Device& device, Loader& loader, const Content& content)
      : device_(device), loader_(loader), content_(content) {}

  /// The empty name gives one white texel.
  [[nodiscard]] const Image& get(Name name);

private:
  [[nodiscard]] Image load(const TextureAsset& texture);

  const Device& device_;
  Loader& loader_;
  const Content& content_;
  std::map<Name, Image> images_;
};

}  // namespace tw::gpu
