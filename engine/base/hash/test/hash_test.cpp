#include <string>

#include <gtest/gtest.h>

#include <tickwork/core/text.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/hash/name.hpp>

namespace tw {
namespace {

TEST(hash, is_xxh3_at_every_length_and_alignment) {
  EXPECT_EQ(hash_text(""), 0x2d06800538d394c2ULL);
  std::string text;
  for (int index = 0; index < 3000; ++index) text += static_cast<char>(index * 7);
  std::uint64_t all = 0;
  for (std::size_t length = 0; length < 2900; length += 1 + (length / 50)) {
    all =
        hash_combine(all, hash_text(std::string_view(text).substr(length % 9, length), length % 2));
  }
  EXPECT_EQ(to_hex(all), "eecd22f9b34f4171");
}

TEST(name, is_the_same_from_a_literal_and_from_text) {
  const Name interned = Name::intern(std::string("wind") + "_up");
  EXPECT_EQ(interned, Name("wind_up"));
  EXPECT_EQ(interned.text(), "wind_up");
  EXPECT_EQ(Name("a").id(), 0xaf63dc4c8601ec8cULL);
  EXPECT_TRUE(Name::intern("").empty());
}

}  // namespace
}  // namespace tw
