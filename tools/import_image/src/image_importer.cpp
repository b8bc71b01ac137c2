#include <array>

#include <tickwork/import_image/decode.hpp>
#include <tickwork/import_image/importers.hpp>
#include <tickwork/import_image/texture.hpp>
#include <tickwork/json/json_reader.hpp>

#include "formats.hpp"

namespace tw {
namespace {

struct ImageSettings {
  bool sprite = true;
  bool texture = false;
  TextureOptions options;
};

ImageSettings read_image_settings(Import& import) {
  constexpr std::array<std::string_view, 4> roles{"color", "normal", "data", "none"};
  constexpr std::array<std::string_view, 3> compressions{"fast", "best", "none"};
  ObjectReader reader(import.settings(), "an image's import settings", import.problems());
  ImageSettings settings;
  const std::size_t role = reader.choice("texture", roles, 3);
  settings.texture = role != 3;
  settings.sprite = reader.boolean("sprite", !settings.texture);
  const std::size_t compression = reader.choice("compress", compressions);
  settings.options = {.role = static_cast<TextureRole>(role % 3),
                      .mips = reader.boolean("mips", true),
                      .compress = compression != 2,
                      .best_quality = compression == 1,
                      .opaque = reader.boolean("opaque", false),
                      .alpha_cutoff = reader.number("alpha_cutoff", 0, 0, 1)};
  reader.refuse_unknown_keys();
  return settings;
}

void add_texture_output(Import& import, const TextureAsset& texture) {
  import.add_output(TextureAsset::kind, write_cooked(texture));
  import.set_fact("width", texture.width());
  import.set_fact("height", texture.height());
  import.set_fact("mips", texture.mips.size());
}

void import_image_file(Import& import) {
  const ImageSettings settings = read_image_settings(import);
  const std::optional<std::string> bytes = import.read_source();
  if (!bytes || !import.ok()) return;
  if (bytes->starts_with(radiance_signature)) {
    const Result<TextureAsset> texture = import_texture(*bytes, import.path(), settings.options);
    return texture ? add_texture_output(import, *texture) : import.report(texture.error());
  }
  Result<ImageAsset> image = decode_image(*bytes, import.path());
  if (!image) return import.report(image.error());
  import.set_fact("width", image->width);
  import.set_fact("height", image->height);
  if (settings.sprite) import.add_output("image", write_cooked_image(*image));
  if (settings.texture)
    add_texture_output(import, make_texture(*std::move(image), settings.options));
}

constexpr std::array<std::string_view, 4> image_extensions{".png", ".jpg", ".jpeg", ".hdr"};

}  // namespace

const Importer image_importer{
    .name = "image", .extensions = image_extensions, .run = import_image_file};

}  // namespace tw
