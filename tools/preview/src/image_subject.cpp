#include <cmath>
#include <cstring>

#include <tickwork/texture_asset/srgb.hpp>
#include <tickwork/texture_asset/texture_asset.hpp>

#include "subject.hpp"

namespace tw::preview {
namespace {

class ImageSubject final : public Subject {
public:
  explicit ImageSubject(const ImageAsset& image)
      : name_(image.name), size_{image.width, image.height} {}

  [[nodiscard]] IVec2 natural_size() const override { return size_; }

  void draw(Drawing& drawing, const Viewpoint& viewpoint) override {
    const Vec2 size = to_vec2(size_);
    const Rect area{0, 0, size.x, size.y};
    look_at_area(drawing, area, viewpoint);
    Canvas canvas = drawing.world();
    // A chequered ground shows what is clear.
    canvas.rect(area, {.color = Color::rgb(0x606060)});
    const float square = max(std::ceil(max(size.x, size.y) / 32), 4.0F);
    for (int row = 0; static_cast<float>(row) * square < size.y; ++row) {
      for (int column = row % 2; static_cast<float>(column) * square < size.x; column += 2) {
        const Vec2 corner = to_vec2({column, row}) * square;
        canvas.rect(Rect::from_corners(corner, area.clamp(corner + Vec2{square, square})),
                    {.color = Color::rgb(0x787878)});
      }
    }
    canvas.piece(name_, area, {}, {size.x, 0}, {0, size.y});
  }

private:
  Name name_;
  IVec2 size_;
};

/// What is brighter than white is shown as white.
void light_to_srgb(std::uint8_t* texel) {
  std::uint32_t bits = 0;
  std::memcpy(&bits, texel, 4);
  for (unsigned channel = 0; channel < 3; ++channel) {
    const float light = std::ldexp(static_cast<float>((bits >> (9 * channel)) & 511U),
                                   static_cast<int>(bits >> 27U) - 24);
    texel[channel] =
        srgb_tables().byte[static_cast<std::size_t>(min(light, 1.0F) * SrgbTables::light_steps)];
  }
  texel[3] = 255;
}

}  // namespace

std::unique_ptr<Subject> make_image_subject(Content& content, Name name,
                                            const PreviewOptions& /*options*/) {
  return std::make_unique<ImageSubject>(*content.image(name));
}

std::unique_ptr<Subject> make_texture_subject(Content& content, Name name,
                                              const PreviewOptions& options) {
  TextureAsset texture = decompress(*content.find<TextureAsset>(name));
  ImageAsset image{name, texture.width(), texture.height(), std::move(texture.mips.front().bytes)};
  if (texture.format == TextureFormat::rgb9e5) {
    for (std::size_t index = 0; index < image.pixels.size(); index += 4)
      light_to_srgb(&image.pixels[index]);
  }
  content.add_image(std::move(image));
  return make_image_subject(content, name, options);
}

}  // namespace tw::preview
