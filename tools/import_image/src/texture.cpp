#include <tickwork/import_image/texture.hpp>

#include "formats.hpp"
#include "texture_steps.hpp"

namespace tw {

TextureAsset make_texture(ImageAsset image, const TextureOptions& options) {
  TextureAsset texture{.name = image.name, .srgb = options.role == TextureRole::color};
  texture.mips.push_back({image.width, image.height, std::move(image.pixels)});
  TextureMip& top = texture.mips.front();
  if (options.opaque) make_opaque(top);
  const bool has_alpha = !is_opaque(top);
  if (has_alpha && options.role == TextureRole::color) bleed_into_clear_texels(top);
  if (options.mips) add_mips_for(options, texture.mips);
  if (!options.compress || image.width * image.height <= max_uncompressed_texels) return texture;

  texture.format = has_alpha ? TextureFormat::bc3 : TextureFormat::bc1;
  if (options.role == TextureRole::normal) texture.format = TextureFormat::bc5;
  for (TextureMip& mip : texture.mips)
    mip = compress_mip(mip, texture.format, options.best_quality);
  return texture;
}

Result<TextureAsset> import_texture(std::string_view bytes, std::string_view file,
                                    const TextureOptions& options) {
  if (bytes.starts_with(radiance_signature)) {
    Result<TextureAsset> texture = decode_radiance_file(bytes, options.mips);
    if (!texture) texture.error().place.file = file;
    return texture;
  }
  Result<ImageAsset> image = decode_unturned(bytes, file);
  if (!image) return failure(image.error());
  return make_texture(*std::move(image), options);
}

}  // namespace tw
