#include <cmath>
#include <cstring>
#include <random>

#include <gmock/gmock.h>
#include <squish.h>

#include <tickwork/import_image/decode.hpp>
#include <tickwork/import_image/texture.hpp>
#include <tickwork/texture_asset/cooked_image.hpp>

#include "make_png.hpp"

namespace tw::test {
namespace {

using testing::ElementsAre;
using namespace std::string_literals;

std::vector<std::uint8_t> last_mip(std::vector<std::uint8_t> row, const TextureOptions& options) {
  const int width = static_cast<int>(row.size() / 4);
  return make_texture({.width = width, .height = 1, .pixels = std::move(row)}, options)
      .mips.back()
      .bytes;
}

/// Of a size that is no multiple of a block, and is large enough to be compressed.
ImageAsset gradients(bool with_alpha) {
  ImageAsset image{.width = 131, .height = 127};
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      for (const int value : {x, 2 * y, 255 - x, with_alpha ? 255 - y : 255})
        image.pixels.push_back(static_cast<std::uint8_t>(value));
    }
  }
  return image;
}

int worst_difference(const std::vector<std::uint8_t>& a, const std::vector<std::uint8_t>& b,
                     std::size_t channels = 4) {
  int worst = a.size() == b.size() ? 0 : 255;
  for (std::size_t index = 0; index < a.size() && worst < 255; ++index) {
    if (index % 4 < channels) worst = std::max(worst, std::abs(a[index] - b[index]));
  }
  return worst;
}

TEST(Texture, colour_is_averaged_as_light_and_data_as_numbers) {
  const std::vector<std::uint8_t> black_and_white{0, 0, 0, 255, 255, 255, 255, 255};
  EXPECT_THAT(last_mip(black_and_white, {}), ElementsAre(188, 188, 188, 255));
  EXPECT_THAT(last_mip(black_and_white, {.role = TextureRole::data}),
              ElementsAre(128, 128, 128, 255));
  for (int value = 0; value < 256; ++value) {
    const std::vector<std::uint8_t> even(12, static_cast<std::uint8_t>(value));
    EXPECT_THAT(last_mip(even, {}), testing::Each(value));
  }
}

TEST(Texture, the_colour_of_clear_texels_shows_in_no_mip) {
  EXPECT_THAT(last_mip({255, 0, 0, 255, 0, 255, 0, 0, 0, 255, 0, 0}, {}),
              ElementsAre(255, 0, 0, 85));
}

TEST(Texture, a_sixteen_bit_normal_map_keeps_its_values_and_its_mips_their_length) {
  const std::string flat = make_png(
      {.bit_depth = 16, .color_type = 2, .stream = zlib_stream("\0\x80\0\x80\0\xff\xff"s)});
  const TextureAsset texture = import_texture(flat, "n.png", {.role = TextureRole::normal}).value();
  EXPECT_FALSE(texture.srgb);
  EXPECT_THAT(texture.mips.at(0).bytes, ElementsAre(128, 128, 255, 255));
  EXPECT_THAT(last_mip({218, 128, 218, 255, 38, 128, 218, 255}, {.role = TextureRole::normal}),
              ElementsAre(128, 128, 255, 255));
}

TEST(Texture, a_cut_out_covers_as_much_in_its_mips) {
  std::mt19937 random(1);
  ImageAsset leaves{
      .width = 64, .height = 64, .pixels = std::vector<std::uint8_t>(std::size_t{64} * 64 * 4)};
  for (std::size_t index = 3; index < leaves.pixels.size(); index += 4)
    leaves.pixels[index] = random() % 4 == 0 ? 255 : 0;
  const auto covered = [&](float cutoff) {
    const TextureMip mip = make_texture(leaves, {.alpha_cutoff = cutoff}).mips.at(3);
    int count = 0;
    for (std::size_t index = 3; index < mip.bytes.size(); index += 4)
      count += mip.bytes[index] >= 128 ? 1 : 0;
    return count;
  };
  EXPECT_EQ(covered(0), 0);
  EXPECT_NEAR(covered(0.5F), 16, 4);
}

TEST(Texture, compressed_blocks_are_near_the_image_and_decode_as_another_library_does) {
  for (const bool best : {false, true}) {
    for (const bool with_alpha : {false, true}) {
      const ImageAsset image = gradients(with_alpha);
      const TextureAsset texture = make_texture(image, {.best_quality = best});
      ASSERT_EQ(texture.format, with_alpha ? TextureFormat::bc3 : TextureFormat::bc1);
      ASSERT_EQ(texture.mips.size(), 8U);
      const std::vector<std::uint8_t> ours = decompress(texture).mips[0].bytes;
      EXPECT_LE(worst_difference(ours, image.pixels), 8);
      std::vector<std::uint8_t> theirs(ours.size());
      squish::DecompressImage(theirs.data(), 131, 127, texture.mips[0].bytes.data(),
                              with_alpha ? squish::kDxt5 : squish::kDxt1);
      EXPECT_LE(worst_difference(ours, theirs), 2);
    }
  }
  const TextureAsset normals = make_texture(gradients(false), {.role = TextureRole::normal});
  EXPECT_EQ(normals.format, TextureFormat::bc5);
  EXPECT_LE(worst_difference(decompress(normals).mips[0].bytes, gradients(false).pixels, 2), 1);
}

TEST(Texture, a_radiance_image_keeps_light_far_above_white) {
  const std::string header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n";
  const std::string encoded = header + "-Y 1 +X 8\n\2\2\0\x08\x88\xc8\x88\x64\x88\0\x88\x8a"s;
  const std::string plain = header + "-Y 1 +X 1\n\xc8\x64\0\x8a"s;
  for (const std::string& file : {encoded, plain}) {
    const TextureAsset texture = import_texture(file, "sky.hdr", {}).value();
    std::uint32_t bits = 0;
    std::memcpy(&bits, texture.mips.back().bytes.data(), 4);
    const int exponent = static_cast<int>(bits >> 27U) - 24;
    EXPECT_EQ(std::ldexp(bits & 511U, exponent), 800);
    EXPECT_EQ(std::ldexp((bits >> 9U) & 511U, exponent), 400);
    for (std::size_t size = 0; size < file.size(); ++size)
      EXPECT_FALSE(import_texture(file.substr(0, size), "sky.hdr", {}));
  }
}

TEST(Cooked, textures_and_images_come_back_exactly_and_are_refused_when_cut_short) {
  const ImageAsset image = gradients(true);
  const TextureAsset texture = make_texture(image, {});
  const std::string cooked_texture = write_cooked(texture);
  const std::string cooked_image = write_cooked_image(image);
  EXPECT_TRUE(read_cooked_texture({}, cooked_texture).value() == texture);
  EXPECT_TRUE(read_cooked_image("a", cooked_image).value().pixels == image.pixels);
  EXPECT_LT(cooked_image.size(), image.pixels.size() / 20);
  for (std::size_t size = 0; size < 100; ++size) {
    EXPECT_FALSE(read_cooked_texture("a", cooked_texture.substr(0, size))) << size;
    EXPECT_FALSE(read_cooked_image("a", cooked_image.substr(0, size))) << size;
  }
}

}  // namespace
}  // namespace tw::test
