#include <cstdio>
#include <cstdlib>

#include <gmock/gmock.h>
#include <jpeglib.h>

#include <tickwork/import_image/decode.hpp>
#include <tickwork/import_image/texture.hpp>

namespace tw::test {
namespace {

using namespace std::string_literals;

/// 32 by 16. Its quarters are, from the top left in reading order, 0, 80, 160 and 240.
std::string make_jpeg(J_COLOR_SPACE space, int channels, bool progressive = false) {
  jpeg_compress_struct jpeg{};
  jpeg_error_mgr errors{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_compress(&jpeg);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&jpeg, &bytes, &size);
  jpeg.image_width = 32;
  jpeg.image_height = 16;
  jpeg.input_components = channels;
  jpeg.in_color_space = space;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, 100, TRUE);
  if (progressive) jpeg_simple_progression(&jpeg);
  jpeg_start_compress(&jpeg, TRUE);
  for (int y = 0; y < 16; ++y) {
    std::vector<JSAMPLE> row;
    row.reserve(std::size_t{32} * channels);
    for (int index = 0; index < 32 * channels; ++index)
      row.push_back(static_cast<JSAMPLE>(
          index % channels == 3 ? 255 : 80 * ((y / 8 * 2) + (index / channels / 16))));
    JSAMPROW pointer = row.data();
    jpeg_write_scanlines(&jpeg, &pointer, 1);
  }
  jpeg_finish_compress(&jpeg);
  std::string file(reinterpret_cast<char*>(bytes), size);
  jpeg_destroy_compress(&jpeg);
  std::free(bytes);
  return file;
}

std::string with_orientation(const std::string& jpeg, char value, bool little_endian) {
  const std::string tiff =
      little_endian ? "II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"s + value + "\0\0\0"s
                    : "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + value + "\0\0"s;
  return jpeg.substr(0, 2) + "\xff\xe1\0"s + static_cast<char>(tiff.size() + 8) + "Exif\0\0"s +
         tiff + jpeg.substr(2);
}

/// Which quarter of the stored image is in each corner.
std::string corners_of(const ImageAsset& image) {
  std::string corners;
  for (const int y : {0, image.height - 1}) {
    for (const int x : {0, image.width - 1})
      corners += static_cast<char>(
          'a' + ((image.pixels.at(std::size_t{4} * ((y * image.width) + x)) + 4) / 80));
  }
  return corners;
}

TEST(Jpeg, grey_colour_progressive_and_cmyk_files_give_the_same_picture) {
  for (const std::string& file : {make_jpeg(JCS_GRAYSCALE, 1), make_jpeg(JCS_RGB, 3),
                                  make_jpeg(JCS_RGB, 3, true), make_jpeg(JCS_CMYK, 4)}) {
    const ImageAsset image = decode_image(file, "a.jpg").value();
    EXPECT_EQ(corners_of(image), "abcd");
    EXPECT_THAT(std::vector(image.pixels.end() - 4, image.pixels.end()),
                testing::ElementsAre(240, 240, 240, 255));
  }
}

TEST(Jpeg, is_turned_as_its_exif_data_says_except_as_a_models_texture) {
  const std::string stored = make_jpeg(JCS_RGB, 3);
  const std::array expected{"abcd", "badc", "dcba", "cdab", "acbd", "cadb", "dbca", "bdac"};
  for (char value = 1; value <= 8; ++value) {
    for (const bool little_endian : {false, true}) {
      const ImageAsset image =
          decode_image(with_orientation(stored, value, little_endian), "a.jpg").value();
      EXPECT_EQ(corners_of(image), expected.at(value - 1)) << int{value};
      EXPECT_EQ(image.width, value <= 4 ? 32 : 16);
    }
  }
  EXPECT_EQ(import_texture(with_orientation(stored, 6, true), "a.jpg", {}).value().width(), 32);
}

TEST(Jpeg, one_that_is_cut_short_or_too_large_is_refused) {
  std::string file = with_orientation(make_jpeg(JCS_RGB, 3), 6, true);
  for (std::size_t size = 0; size + 2 < file.size(); ++size)
    EXPECT_FALSE(decode_image(file.substr(0, size), "a.jpg")) << size;
  file.replace(file.find("\xff\xc0") + 5, 2, "\x40\x01");
  EXPECT_EQ(decode_image(file, "a.jpg").error().code, "image.too_large");
}

}  // namespace
}  // namespace tw::test
