#include <map>
#include <random>

#include <gmock/gmock.h>

#include <tickwork/desktop_fonts/desktop_fonts.hpp>
#include <tickwork/text/unicode.hpp>

#include "pixel_font.hpp"
#include "pixel_glyphs.hpp"

namespace tw {
namespace {

using testing::ElementsAre;

std::u32string decoded(std::string_view text) {
  std::u32string letters;
  for (std::size_t offset = 0; offset < text.size();) letters += read_letter(text, offset);
  return letters;
}

class Shaping : public testing::Test {
public:
  Shaping() { add_desktop_fonts(fonts); }

  TextLayout sans(std::string_view text) { return fonts.lay_out(text, {"sans", 100}); }
  std::vector<std::string> lines_of(const std::string& text, const TextFormat& format) {
    std::vector<std::string> lines;
    const TextLayout layout = fonts.lay_out(text, format);
    for (const TextLine& line : layout.lines()) {
      lines.push_back(text.substr(line.begin, line.end - line.begin));
    }
    return lines;
  }

  Fonts fonts;
};

TEST(Utf8, every_length_goes_both_ways_and_each_bad_byte_becomes_a_replacement) {
  std::string text;
  for (const char32_t letter : std::u32string_view(U"aé♥😀")) append_letter(text, letter);
  EXPECT_EQ(text, "aé♥😀");
  EXPECT_EQ(decoded(text), U"aé♥😀");
  EXPECT_EQ(decoded("\xc0\xaf|\xed\xa0\x80|\xff|\xe2\x99"),
            U"\ufffd\ufffd|\ufffd\ufffd\ufffd|\ufffd|\ufffd\ufffd");
}

TEST(Graphemes, keep_accents_flags_and_joined_emoji_whole_in_both_directions) {
  std::string text;
  std::vector<std::size_t> starts{0};
  for (const char* each : {"e\u0301", "и\u0306", "🇫🇷", "🇺🇦", "👩🏽\u200d🚀", "\n", "\u0301", "z"}) {
    starts.push_back((text += each).size());
  }
  for (std::size_t index = 1; index < starts.size(); ++index) {
    EXPECT_EQ(next_grapheme(text, starts[index - 1]), starts[index]);
    EXPECT_EQ(previous_grapheme(text, starts[index]), starts[index - 1]);
  }
}

TEST(PixelFont, has_a_shape_of_its_own_for_all_of_latin_1_and_of_cyrillic) {
  const auto font = pixel_font();
  for (const auto& [first, last] : {std::pair{U'!', U'ÿ'}, {U'Ё', U'џ'}}) {
    std::map<std::vector<std::uint8_t>, char32_t> shapes{
        {font->rasterise(U'語', 8, 0).coverage, U'語'}};
    for (char32_t letter = first; letter <= last; ++letter) {
      if (letter > U'~' && letter < U'¡') continue;
      if (std::u32string_view(U"\u00adЍѐѝ").find(letter) != std::u32string_view::npos) continue;
      const auto [known, is_new] = shapes.emplace(font->rasterise(letter, 8, 0).coverage, letter);
      EXPECT_TRUE(is_new) << unsigned{letter} << " looks like " << unsigned{known->second};
    }
  }
  for (const PixelAccent& accent : pixel_accents) {
    EXPECT_EQ(accent.letters.size(), accent.plain_letters.size());
  }
}

TEST_F(Shaping, kerns_pairs_in_latin_and_in_cyrillic) {
  EXPECT_LT(sans("AV").size().x, sans("A").size().x + sans("V").size().x - 2);
  EXPECT_LT(sans("ГА").size().x, sans("Г").size().x + sans("А").size().x - 2);
}

TEST_F(Shaping, a_letter_and_its_accent_are_one_glyph_however_they_are_written) {
  for (const Name font : {Name("sans"), Name()}) {
    const TextLayout apart = fonts.lay_out("и\u0306", {font});
    ASSERT_EQ(apart.glyphs().size(), 1);
    EXPECT_EQ(apart.glyphs()[0].glyph, fonts.lay_out("й", {font}).glyphs()[0].glyph);
  }
}

TEST_F(Shaping, a_missing_letter_comes_from_a_font_that_has_it) {
  const TextLayout layout = sans("aა語");
  const auto glyphs = layout.glyphs();
  ASSERT_EQ(glyphs.size(), 3);
  EXPECT_NE(glyphs[1].font, glyphs[0].font);
  EXPECT_NE(glyphs[1].glyph, 0);
  EXPECT_EQ(glyphs[2].font, glyphs[0].font);
  EXPECT_EQ(glyphs[2].glyph, 0);
}

TEST_F(Shaping, the_systems_fonts_are_the_last_resort) {
  EXPECT_EQ(sans("ש").glyphs()[0].glyph, 0);
  fall_back_on_system_fonts(fonts);
#ifndef _WIN32
  EXPECT_NE(sans("ש").glyphs()[0].glyph, 0);  // DejaVu Sans comes with DejaVu Sans Mono.
#endif
}

TEST_F(Shaping, arabic_joins_and_runs_right_to_left_inside_a_line) {
  const TextLayout layout = sans("a بب 12 ب z");
  EXPECT_NE(sans("بب").glyphs()[0].glyph, sans("ب").glyphs()[0].glyph);
  std::vector<std::size_t> offsets{0, 2, 4, 7, 8, 10, 13};
  std::ranges::sort(offsets, {}, [&](std::size_t at) { return layout.areas(at, at + 1).at(0).x; });
  EXPECT_THAT(offsets, ElementsAre(0, 10, 7, 8, 4, 2, 13));
}

TEST_F(Shaping, lines_break_between_words_and_inside_one_only_if_they_must) {
  EXPECT_THAT(lines_of("один  два\r\n\nart/hero.png", {"mono", 10, 44}),
              ElementsAre("один", "два", "", "art/", "hero.pn", "g"));
  const TextLayout whole = sans("Wrapped at its own width, it fits");
  EXPECT_EQ(lines_of("Wrapped at its own width, it fits", {"sans", 100, whole.size().x}).size(), 1);
}

TEST_F(Shaping, a_line_that_is_too_long_ends_in_an_ellipsis_within_its_width) {
  const TextLayout cut = fonts.lay_out("a long name", {"sans", 100, 0, 300});
  EXPECT_TRUE(cut.is_cut());
  EXPECT_THAT(cut.size().x, testing::AllOf(testing::Gt(200), testing::Le(300.1F)));
  EXPECT_EQ(cut.glyphs().back().glyph, sans("…").glyphs()[0].glyph);
  EXPECT_FALSE(fonts.lay_out("short", {"sans", 100, 0, 300}).is_cut());
}

TEST_F(Shaping, a_click_on_a_caret_finds_that_caret_in_any_text) {
  std::mt19937 random(3);
  const std::array pieces{"a", "fi", "->", "Ж", "e\u0301", " ", "\n", "ა", "語", "\xff", "AV"};
  for (int round = 0; round < 40; ++round) {
    std::string text;
    for (auto count = random() % 24; count > 0; --count) text += pieces[random() % pieces.size()];
    const auto align = static_cast<Align>(round % 3);
    const TextLayout layout = fonts.lay_out(text, {"sans", 10, round % 2 * 40.0F, 0, align});
    for (const TextLine& line : layout.lines()) {
      for (std::size_t at = line.begin; at < line.end; at = next_grapheme(text, at)) {
        ASSERT_EQ(layout.offset_at(layout.caret(at).center()), at) << text;
      }
    }
  }
}

TEST_F(Shaping, a_selection_is_one_area_on_each_line) {
  const std::vector<Rect> areas = fonts.lay_out("HHH\nHH", {}).areas(1, 5);
  EXPECT_THAT(areas, ElementsAre(Rect{6, 0, 13, 10}, Rect{0, 10, 6, 10}));
}

}  // namespace
}  // namespace tw
