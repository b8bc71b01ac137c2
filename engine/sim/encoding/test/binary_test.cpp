#include <cstdint>
#include <limits>
#include <random>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/encoding/binary.hpp>
#include <tickwork/state/json_form.hpp>
#include <tickwork/state/map.hpp>

namespace {

using testing::HasSubstr;
using Bytes = std::vector<std::byte>;

enum class Mood : std::uint8_t { calm, angry };

struct Sample {
  std::int64_t least = INT64_MIN;
  std::uint64_t most = UINT64_MAX;
  int small = -1;
  bool flag = true;
  Mood mood = Mood::angry;
  tw::Name name = "angry";
  tw::String text = tw::String(300, 'x') + "\xe6\x97\xa5";
  tw::Vector<float> floats{0.0F,
                           -0.0F,
                           1.0F,
                           0.1F,
                           1e-45F,
                           std::numeric_limits<float>::infinity(),
                           -std::numeric_limits<float>::quiet_NaN()};
  double third = 1.0 / 3;
  std::optional<tw::Vec2> nothing;
  tw::Map<int, tw::Vec2> places{{3, {1.5F, 2}}};
  TW_FIELDS(least, most, small, flag, mood, name, text, floats, third, nothing, places)
};

struct Ordered {
  int health = 300;
  tw::Name kind = "boss";
  TW_FIELDS(health, kind)
};

struct Reordered {
  tw::Name kind = "boss";
  int health = 300;
  TW_FIELDS(kind, health)
};

Bytes bytes_of(std::initializer_list<int> values) {
  Bytes bytes;
  for (const int value : values) bytes.push_back(static_cast<std::byte>(value));
  return bytes;
}

std::string refusal_of(const Bytes& bytes, const tw::BinaryLimits& limits = {}) {
  const auto decoded = tw::decode_binary(bytes, limits);
  return decoded ? "accepted" : to_string(decoded.error());
}

TEST(binary, decodes_to_the_tree_that_the_json_text_parses_to) {
  tw::JsonWriter text;
  tw::JsonTextWriter(text).write(Sample{});
  EXPECT_EQ(tw::decode_binary(tw::to_binary(Sample{})).value(),
            tw::parse_json(text.text(), "sample").value());
}

TEST(binary, gives_back_the_very_bits) {
  const Bytes bytes = tw::to_binary(Sample{});
  const tw::Json tree = tw::decode_binary(bytes).value();
  EXPECT_EQ(tw::to_binary(tw::from_json<Sample>(tree).value()), bytes);
  EXPECT_EQ(tw::to_binary(tw::from_json<Sample>(*tw::decode_binary(encode_binary(tree))).value()),
            bytes);
}

TEST(binary, has_fixed_bytes_whatever_the_order_of_declaration) {
  const Bytes expected = bytes_of({0xfa, 0x66, 'h', 'e', 'a', 'l',  't', 'h', 0xf3, 0xac, 0x02,
                                   0x64, 'k',  'i', 'n', 'd', 0x64, 'b', 'o', 's',  's',  0xfb});
  EXPECT_EQ(tw::to_binary(Ordered{}), expected);
  EXPECT_EQ(tw::to_binary(Reordered{}), expected);
}

TEST(binary, spells_each_key_and_name_once) {
  EXPECT_LT(tw::to_binary(tw::Vector<Ordered>(1000)).size(), 8100U);
}

TEST(binary, keeps_count_past_the_last_text_that_it_remembers) {
  tw::Json texts = tw::Json::array();
  for (int round = 0; round < 2; ++round) {
    for (int number = 0; number < 66'000; ++number) texts.push_back(std::to_string(number));
  }
  EXPECT_TRUE(tw::decode_binary(encode_binary(texts)).value() == texts);
}

TEST(binary, a_cleared_writer_starts_afresh) {
  tw::BinaryWriter writer;
  writer.write(Sample{});
  writer.clear();
  writer.write(Ordered{});
  EXPECT_THAT(tw::to_binary(Ordered{}), testing::ElementsAreArray(writer.bytes()));
}

TEST(binary, refuses_every_truncation) {
  Bytes bytes = tw::to_binary(Sample{});
  while (!bytes.empty()) {
    bytes.pop_back();
    ASSERT_THAT(refusal_of(bytes), HasSubstr("cut short")) << bytes.size();
  }
}

TEST(binary, refuses_malformed_input_with_the_reason) {
  EXPECT_THAT(refusal_of(bytes_of({0xff})), HasSubstr("byte 1: it has an unknown tag"));
  EXPECT_THAT(refusal_of(bytes_of({1, 2})), HasSubstr("more bytes follow"));
  EXPECT_THAT(refusal_of(bytes_of({0x80})), HasSubstr("has not appeared"));
  EXPECT_THAT(refusal_of(bytes_of({0xfa, 1, 1, 0xfb})), HasSubstr("a key is not text"));
  EXPECT_THAT(refusal_of(bytes_of({0xfa, 0x61, 'a', 0xfb})), HasSubstr("a value is missing"));
  EXPECT_THAT(refusal_of(bytes_of({0xfa, 0x61, 'a', 1, 0x80, 2, 0xfb})), HasSubstr("key twice"));
  EXPECT_THAT(refusal_of(bytes_of({0xf7, 0xff, 0xff, 0xff, 0xff, 0x7f})), HasSubstr("cut short"));
  EXPECT_THAT(refusal_of(bytes_of({0xf3, 255, 255, 255, 255, 255, 255, 255, 255, 255, 2})),
              HasSubstr("too large"));
}

TEST(binary, refuses_input_past_its_limits) {
  EXPECT_THAT(refusal_of(Bytes(1'000'000, std::byte{0xf9})), HasSubstr("binary.too_deep"));
  const Bytes zeros = tw::to_binary(tw::Vector<int>(100'000));
  EXPECT_THAT(refusal_of(zeros, {.max_memory_bytes = 1'000'000}), HasSubstr("binary.too_large"));
  EXPECT_EQ(refusal_of(zeros), "accepted");
}

TEST(binary, what_survives_random_damage_still_round_trips) {
  std::mt19937 random(7);
  const Bytes intact = tw::to_binary(Sample{.text = "short"});
  int accepted_count = 0;
  for (int attempt = 0; attempt < 2000; ++attempt) {
    Bytes damaged = intact;
    const std::size_t at = random() % damaged.size();
    damaged[at] = static_cast<std::byte>(random());
    const auto decoded = tw::decode_binary(damaged);
    if (!decoded) continue;
    ++accepted_count;
    ASSERT_TRUE(tw::decode_binary(encode_binary(*decoded)).value() == *decoded) << attempt;
  }
  EXPECT_GT(accepted_count, 100);
  EXPECT_LT(accepted_count, 1900);
}

}  // namespace
