#include <cstring>
#include <filesystem>

#include <gmock/gmock.h>

#include <tickwork/core/text.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/import_image/decode.hpp>
#include <tickwork/preview/preview.hpp>
#include <tickwork/render/renderer.hpp>

namespace tw {
namespace {

constexpr std::string_view real_maps = TICKWORK_SOURCE_DIR "/../shared/data/maps/";

const std::uint8_t* pixel_at(const ImageAsset& image, int x, int y) {
  return &image.pixels.at(std::size_t{4} * ((y * image.width) + x));
}

std::string scratch_file(std::string_view name, std::string_view bytes) {
  const std::string folder = TICKWORK_BINARY_DIR "/preview-test/";
  std::filesystem::create_directories(folder);
  EXPECT_TRUE(real_file_system().write_atomically(concat({folder, name}), bytes));
  return concat({folder, name});
}

TEST(PreviewOfMaps, matches_the_editors_own_pictures) {
  if (!real_file_system().exists(real_maps)) GTEST_SKIP() << "there is no " << real_maps;
  for (std::string path :
       {"kenney-tiny-dungeon/Tiled/sampleMap.tmx", "tiled-hex/hexagonal-mini.tmx",
        "tiled-isometric/isometric_grass_and_water.tmx",
        "excalibur-json/parser-spec/orthogonal-infinite.tmj"}) {
    const ImageAsset ours = Preview(concat({real_maps, path})).picture().value();
    std::ranges::replace(path, '/', '_');
    const std::string file = real_file_system()
                                 .read(concat({real_maps, "_reference/", path, ".png"}), 1U << 24U)
                                 .value();
    const ImageAsset theirs = decode_image(file, path).value();
    int same = 0;
    int different = 0;
    for (int y = 0; y < ours.height; ++y) {
      for (int x = 0; x < ours.width; ++x) {
        const std::uint8_t* left = pixel_at(ours, x, y);
        const std::uint8_t* right = pixel_at(theirs, x, y);
        if (right[3] == 255)
          ++(std::equal(left, left + 3, right, [](int a, int b) { return abs(a - b) <= 3; })
                 ? same
                 : different);
      }
    }
    EXPECT_EQ(different, 0) << path;
    EXPECT_GT(same, ours.width * ours.height / 3) << path;
  }
}

TEST(PreviewOfMaps, has_no_seam_and_no_colour_from_the_next_tile_at_any_zoom) {
  // One green tile, amid red.
  ImageAsset tiles{.width = 12, .height = 12};
  for (int index = 0; index < 12 * 12; ++index) {
    const std::uint8_t green = index % 12 / 4 == 1 && index / 12 / 4 == 1 ? 255 : 0;
    tiles.pixels.insert(tiles.pixels.end(),
                        {static_cast<std::uint8_t>(255 - green), green, 0, 255});
  }
  scratch_file("tiles.png", encode_png(tiles));
  std::string cells;
  for (std::uint32_t index = 0; index < 100; ++index) cells += concat({(index << 29U) | 5U, ","});
  const std::string path = scratch_file(
      "green.tmx",
      concat({R"(<map width="10" height="10" tilewidth="4" tileheight="4" backgroundcolor="#ff0000">
      <tileset firstgid="1" tilewidth="4" tileheight="4"><image source="tiles.png"/></tileset>
      <layer width="10" height="10"><data encoding="csv">)",
              cells, "</data></layer></map>"}));
  for (const int side : {17, 55, 173}) {
    const ImageAsset picture = Preview(path, {.size = IVec2{side, side}}).picture().value();
    int wrong = 0;
    for (std::size_t index = 0; index < picture.pixels.size(); index += 4)
      wrong += picture.pixels[index] > 1 ? 1 : 0;
    EXPECT_EQ(wrong, 0) << side;
  }
}

TEST(PreviewOfImages, is_pixel_for_pixel_and_a_bad_file_has_only_its_error) {
  const ImageAsset image{.width = 2, .height = 1, .pixels = {1, 2, 3, 255, 200, 100, 50, 255}};
  Preview good(scratch_file("two.png", encode_png(image)));
  EXPECT_EQ(good.facts(), Json::object({{"width", 2}, {"height", 1}}));
  EXPECT_EQ(good.picture().value().pixels, image.pixels);
  Preview bad(scratch_file("bad.png", "GIF89a"));
  EXPECT_EQ(bad.diagnostics().at(0).code, "image.not_an_image");
  EXPECT_EQ(bad.picture().error().code, "preview.nothing_to_show");
}

}  // namespace
}  // namespace tw
