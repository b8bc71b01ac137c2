#include "artwork.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include <tickwork/core/fault.hpp>
#include <tickwork/hash/hash.hpp>

#include "reduce.hpp"

namespace tw {
namespace {

constexpr std::size_t max_passing_texels = std::size_t{8} << 20U;

std::vector<std::uint8_t> premultiplied(std::vector<std::uint8_t> pixels) {
  for (std::size_t pixel = 0; pixel + 3 < pixels.size(); pixel += 4) {
    const unsigned alpha = pixels[pixel + 3];
    for (std::size_t channel = pixel; channel < pixel + 3; ++channel) {
      pixels[channel] = static_cast<std::uint8_t>(((pixels[channel] * alpha) + 127) / 255);
    }
  }
  return pixels;
}

/// Spreads each texel over a disc, or over a square for a pixel font.
GlyphBitmap dilated(const GlyphBitmap& source, int radius, bool square) {
  const IVec2 margin{radius, radius};
  GlyphBitmap result{.size = source.size + (margin * 2), .offset = source.offset - margin};
  result.coverage.resize(static_cast<std::size_t>(result.size.x) * result.size.y);
  for (int dy = 0; dy <= 2 * radius; ++dy) {
    for (int dx = 0; dx <= 2 * radius; ++dx) {
      const float beyond = length(to_vec2(IVec2{dx, dy} - margin)) - static_cast<float>(radius);
      const int weight = square ? 256 : to_int(256 * std::clamp(1 - beyond, 0.0F, 1.0F));
      for (int y = 0; weight > 0 && y < source.size.y; ++y) {
        for (int x = 0; x < source.size.x; ++x) {
          std::uint8_t& out = result.coverage[((y + dy) * result.size.x) + x + dx];
          const int spread = source.coverage[(y * source.size.x) + x] * weight / 256;
          out = std::max(out, static_cast<std::uint8_t>(spread));
        }
      }
    }
  }
  return result;
}

}  // namespace

Artwork::Artwork(const Content& content)
    : content_(content),
      image_flags_(Quad::textured | (content.settings.pixel_art ? Quad::snap : Quad::smooth)),
      fonts_(content) {}

void Artwork::begin_frame() {
  if (passing_texels_ <= max_passing_texels) return;
  atlas_.clear();
  recent_ = {};
  images_.clear();
  mips_.clear();
  sheets_.clear();
  glyphs_.clear();
  pictures_.clear();
  passing_texels_ = 0;
}

const SheetAsset& Artwork::sheet(Name name) const {
  const SheetAsset* found = content_.sheet(name);
  if (found == nullptr) {
    fail("canvas.unknown_sheet", {"there is no image or sheet named '", name, "' to draw"},
         {content_.suggest(AssetKind::sheet, name.text())});
  }
  return *found;
}

std::span<const FrameArt> Artwork::load_frames(Name sheet_name, int wanted_index) {
  const SheetAsset& asset = sheet(sheet_name);
  if (static_cast<std::size_t>(wanted_index) >= asset.frames.size()) {
    fail("canvas.unknown_frame", {"the sheet '", sheet_name, "' has no frame ", wanted_index},
         {"It has ", asset.frames.size(), ", counted from 0."});
  }
  std::vector<FrameArt>& frames = sheets_[sheet_name.id()];
  if (!frames.empty()) return frames;
  const AtlasRegion image = this->image(asset.image);
  for (const SheetFrame& each : asset.frames) {
    frames.push_back({.region = {.x = static_cast<std::uint16_t>(image.x + to_int(each.rect.x)),
                                 .y = static_cast<std::uint16_t>(image.y + to_int(each.rect.y)),
                                 .width = static_cast<std::uint16_t>(each.rect.width),
                                 .height = static_cast<std::uint16_t>(each.rect.height),
                                 .page = image.page},
                      .flags = image_flags_,
                      .size = each.rect.size(),
                      .pivot = each.pivot});
  }
  return frames;
}

AtlasRegion Artwork::image(Name name) {
  if (const auto found = images_.find(name.id()); found != images_.end())
    return found->second.second;
  const ImageAsset* image = content_.image(name);
  if (image == nullptr) {
    fail("canvas.unknown_image", {"there is no image named '", name, "' to draw"},
         {content_.suggest(AssetKind::image, name.text())});
  }
  const AtlasRegion region = atlas_.add(image->width, image->height, premultiplied(image->pixels));
  images_[name.id()] = {name, region};
  return region;
}

void Artwork::use_mip(Quad& quad, float pixels_per_unit) {
  const AtlasRegion source = quad.source;
  if ((quad.flags & Quad::smooth) == 0 || source.width == 0 || source.height == 0) return;
  float pixels_per_texel =
      pixels_per_unit * max(length(quad.across) / source.width, length(quad.down) / source.height);
  int level = 0;
  for (;
       pixels_per_texel < least_pixels_per_texel && (max(source.width, source.height) >> level) > 1;
       ++level)
    pixels_per_texel *= 2;
  if (level == 0) return;
  std::uint64_t key = 0;
  std::memcpy(&key, &source, sizeof key);
  const auto [found, is_new] = mips_.try_emplace(hash_combine(key, (source.page * 16U) + level));
  if (is_new) found->second = add_mip(source, level);
  quad.source = found->second;
}

AtlasRegion Artwork::add_mip(AtlasRegion source, int level) {
  const auto halved = [&](int side) { return (side + (1 << level) - 1) >> level; };
  const IVec2 size{halved(source.width), halved(source.height)};
  for (const auto& [id, loaded] : images_) {
    const auto& [name, whole] = loaded;
    const IVec2 first{source.x - whole.x, source.y - whole.y};
    if (whole.page != source.page || min(first.x, first.y) < 0 ||
        first.x + source.width > whole.width || first.y + source.height > whole.height) {
      continue;
    }
    // The content may have been reloaded since.
    const ImageAsset* image = content_.image(name);
    if (image == nullptr || image->width != whole.width || image->height != whole.height) break;
    return atlas_.add(
        size.x, size.y,
        premultiplied(reduce_pixels(*image, first, {source.width, source.height}, size)));
  }
  return source;
}

AtlasRegion Artwork::picture(const Picture& picture) {
  if (const auto found = pictures_.find(picture.id()); found != pictures_.end()) {
    return found->second;
  }
  const ImageAsset& image = *picture.image();
  passing_texels_ += image.pixels.size() / 4;
  return pictures_[picture.id()] =
             atlas_.add(image.width, image.height, premultiplied(image.pixels));
}

const GlyphArt& Artwork::glyph(const Font& font, const GlyphLook& look) {
  const std::uint64_t shape =
      (std::uint64_t{look.glyph} << 32U) | std::bit_cast<std::uint32_t>(look.pixels_per_em);
  const auto variant = static_cast<unsigned>((look.outline_radius * glyph_phases) + look.phase);
  const auto [found, is_new] =
      glyphs_.try_emplace(hash_combine(hash_combine(font.id(), shape), variant));
  if (!is_new) return found->second;
  GlyphBitmap bitmap =
      font.rasterise(look.glyph, look.pixels_per_em, static_cast<float>(look.phase) / glyph_phases);
  if (bitmap.coverage.empty()) return found->second;
  // A clear margin lets a smooth glyph's edge blend, since sampling never leaves a region.
  bitmap = dilated(bitmap, look.outline_radius, font.is_pixel_font());
  const int margin = font.is_pixel_font() ? 0 : 1;
  const IVec2 size = bitmap.size + IVec2{2 * margin, 2 * margin};
  std::vector<std::uint8_t> pixels(std::size_t{4} * size.x * size.y);
  for (int y = 0; y < bitmap.size.y; ++y) {
    for (int x = 0; x < bitmap.size.x; ++x) {
      const std::size_t texel = (static_cast<std::size_t>(y + margin) * size.x) + x + margin;
      std::fill_n(&pixels[4 * texel], 4, bitmap.coverage[(y * bitmap.size.x) + x]);
    }
  }
  passing_texels_ += pixels.size() / 4;
  return found->second = {.region = atlas_.add(size.x, size.y, std::move(pixels)),
                          .offset = to_vec2(bitmap.offset - IVec2{margin, margin})};
}

}  // namespace tw
