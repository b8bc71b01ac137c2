#include <array>
#include <bit>
#include <cmath>
#include <sstream>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/core/text.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/import_image/decode.hpp>

#include "make_png.hpp"

namespace tw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using namespace std::string_literals;

Result<ImageAsset> decode(std::string_view bytes) { return decode_image(bytes, "a.png"); }

std::string refusal(std::string_view bytes) {
  const Result<ImageAsset> image = decode(bytes);
  return image ? "accepted" : to_string(image.error());
}

/// SHA-256's constants: the fractions of the square or cube roots of the first primes.
template <std::size_t Count>
std::array<std::uint32_t, Count> root_fractions(double power) {
  std::array<std::uint32_t, Count> words{};
  int prime = 1;
  for (std::uint32_t& word : words) {
    for (int factor = 0; factor != prime;) {
      for (++prime, factor = 2; prime % factor != 0;) ++factor;
    }
    word = static_cast<std::uint32_t>(std::fmod(std::pow(prime, power), 1) * 0x1p32);
  }
  return words;
}

void add_block(std::array<std::uint32_t, 8>& state, const std::uint8_t* block) {
  static const auto constants = root_fractions<64>(1.0 / 3);
  using std::rotr;
  std::array<std::uint32_t, 64> words{};
  for (std::size_t index = 0; index < 64; ++index)
    words[index / 4] = (words[index / 4] << 8U) | block[index];
  for (std::size_t index = 16; index < 64; ++index) {
    const std::uint32_t x = words[index - 15];
    const std::uint32_t y = words[index - 2];
    words[index] = words[index - 16] + (rotr(x, 7) ^ rotr(x, 18) ^ (x >> 3U)) + words[index - 7] +
                   (rotr(y, 17) ^ rotr(y, 19) ^ (y >> 10U));
  }
  std::array<std::uint32_t, 8> next = state;
  for (std::size_t index = 0; index < 64; ++index) {
    const auto [a, b, c, d, e, f, g, h] = next;
    const std::uint32_t low = h + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) + ((e & f) ^ (~e & g)) +
                              constants[index] + words[index];
    const std::uint32_t high =
        (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    next = {low + high, a, b, c, d + low, e, f, g};
  }
  for (std::size_t index = 0; index < 8; ++index) state[index] += next[index];
}

std::string sha256(std::vector<std::uint8_t> bytes) {
  const std::string length = big_endian(bytes.size() * 8);
  bytes.push_back(0x80);
  bytes.resize(((bytes.size() + 8 + 63) / 64 * 64) - 4);
  bytes.insert(bytes.end(), length.begin(), length.end());
  auto state = root_fractions<8>(0.5);
  for (std::size_t start = 0; start < bytes.size(); start += 64) add_block(state, &bytes[start]);
  std::string digest;
  for (const std::uint32_t word : state) digest += to_hex(word).substr(8);
  return digest;
}

TEST(Png, every_image_of_the_png_suite_decodes_to_its_expected_pixels) {
  const std::string folder = TICKWORK_SOURCE_DIR "/../shared/data/png/";
  const auto table = real_file_system().read(folder + "EXPECTED.tsv", 1U << 20U);
  if (!table) GTEST_SKIP() << "PngSuite is not in " << folder;
  std::istringstream rows(table->substr(table->find('\n')));
  int count = 0;
  std::string name;
  std::string digest;
  std::string unused;
  for (int width = 0, height = 0;
       rows >> name >> width >> height >> unused >> unused >> unused >> digest >> unused; ++count) {
    Result<ImageAsset> image = decode(real_file_system().read(folder + name, 1U << 20U).value());
    ASSERT_TRUE(image) << name << ": " << image.error().message;
    for (auto pixel = image->pixels.begin(); pixel != image->pixels.end(); pixel += 4) {
      if (pixel[3] == 0) std::fill_n(pixel, 3, 0);
    }
    EXPECT_EQ(std::pair(image->width, image->height), std::pair(width, height)) << name;
    EXPECT_EQ(sha256(image->pixels), digest) << name;
  }
  EXPECT_GT(count, 50);
}

TEST(Png, sixteen_bits_are_rounded_with_no_gamma) {
  const std::string png = make_png({.bit_depth = 16,
                                    .color_type = 2,
                                    .chunks = png_chunk("gAMA", big_endian(100'000)),
                                    .stream = zlib_stream("\0\x80\0\x80\0\xff\xff"s)});
  EXPECT_THAT(decode(png).value().pixels, ElementsAre(128, 128, 255, 255));
}

TEST(Png, a_colour_key_becomes_alpha) {
  const std::string png = make_png(
      {.width = 2, .chunks = png_chunk("tRNS", "\0\7"s), .stream = zlib_stream("\0\7\5"s)});
  EXPECT_THAT(decode(png).value().pixels, ElementsAre(7, 7, 7, 0, 5, 5, 5, 255));
}

TEST(Png, a_file_cut_short_or_with_any_byte_changed_is_refused) {
  const std::string png = make_png({.width = 3, .height = 3});
  ASSERT_EQ(refusal(png), "accepted");
  for (std::size_t index = 0; index < png.size(); ++index) {
    EXPECT_THAT(refusal(png.substr(0, index)), HasSubstr("a.png: error: ")) << index;
    std::string changed = png;
    changed[index] = static_cast<char>(~changed[index]);
    EXPECT_THAT(refusal(changed), HasSubstr("a.png: error: ")) << index;
  }
}

TEST(Png, another_kind_of_file_is_named) {
  EXPECT_THAT(refusal("GIF89a"), HasSubstr("a GIF"));
  EXPECT_THAT(refusal("version https://git-lfs"), HasSubstr("git lfs pull"));
  EXPECT_THAT(refusal("\x89PNG\n\x1a\n"), HasSubstr("line endings"));
}

TEST(Png, a_size_past_the_limit_or_past_its_data_is_refused) {
  EXPECT_EQ(refusal(make_png({.width = 16'384})), "accepted");
  EXPECT_THAT(refusal(make_png({.width = 16'385})), HasSubstr("16385 by 1 pixels"));
  EXPECT_THAT(refusal(make_png({.width = 0})), HasSubstr("image.damaged"));
  EXPECT_THAT(refusal(make_png({.width = 16'384, .height = 16'384, .stream = zlib_stream("x")})),
              HasSubstr("too short for the size"));
  EXPECT_THAT(refusal(make_png({.width = 9, .height = 9, .stream = zlib_stream("\0\0"s)})),
              HasSubstr("cannot be decoded"));
}

}  // namespace
}  // namespace tw::test
