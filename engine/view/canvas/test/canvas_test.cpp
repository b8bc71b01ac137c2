#include <fstream>
#include <random>

#include <gmock/gmock.h>

#include <tickwork/canvas/drawing.hpp>
#include <tickwork/canvas/picture.hpp>
#include <tickwork/content/content.hpp>
#include <tickwork/core/fault.hpp>
#include <tickwork/desktop_fonts/desktop_fonts.hpp>

namespace tw {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<Quad> quads_of(const DrawList& list) {
  std::vector<Quad> quads(list.size());
  list.write(quads.data());
  return quads;
}

FontAsset font_file(Name name, const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  FontAsset font{.name = name};
  for (char letter = 0; file.get(letter);) font.bytes.push_back(static_cast<std::byte>(letter));
  return font;
}

Content hero_content() {
  Content content;
  content.settings.view_size = {320, 180};
  content.add_image(
      {.name = "hero", .width = 16, .height = 8, .pixels = std::vector<std::uint8_t>(512)});
  content.add_sheet({.name = "hero",
                     .image = "hero",
                     .frames = {{.rect = {0, 0, 8, 8}}, {.name = "hurt", .rect = {8, 0, 8, 4}}},
                     .clips = {{.name = "walk", .steps = {{0, 3}, {1, 3}}}}});
  return content;
}

class CanvasTest : public testing::Test {
public:
  Content content = hero_content();
  Drawing drawing{content};
  Canvas screen = drawing.screen();
};

TEST(Mips, a_small_smooth_sprite_is_averaged_as_light_and_takes_nothing_from_the_next_frame) {
  ImageAsset stripes{.name = "hero", .width = 16, .height = 8};
  for (int index = 0; index < 16 * 8; ++index) {
    const std::uint8_t grey = index % 2 == 0 ? 0 : 255;
    const Rgba8 pixel = index % 16 < 8 ? Rgba8{grey, grey, grey, 255} : Rgba8{255, 0, 0, 255};
    stripes.pixels.insert(stripes.pixels.end(), pixel.begin(), pixel.end());
  }
  for (const bool pixel_art : {false, true}) {
    Content content = hero_content();
    content.add_image(stripes);
    content.settings.pixel_art = pixel_art;
    Drawing drawing(content);
    for (const float scale : {1.0F, 0.125F, 0.125F})
      drawing.screen().sprite("hero", {9, 9}, {.scale = {scale, scale}});
    const std::vector<Quad> quads = quads_of(drawing.screen_list);
    EXPECT_EQ(quads.at(0).source.width, 8);
    EXPECT_EQ(quads.at(1).source.width, pixel_art ? 8 : 1);
    ASSERT_EQ(drawing.atlas().entries().size(), pixel_art ? 1U : 2U);
    if (pixel_art) continue;
    EXPECT_THAT(drawing.atlas().entries().back().pixels, ElementsAre(188, 188, 188, 255));
  }
}

TEST(DrawList, orders_by_layer_then_by_y_and_keeps_ties_as_they_came) {
  std::mt19937 random(1);
  DrawList list;
  for (const int count : {40, 9000}) {
    list.clear();
    std::vector<std::tuple<int, bool, float, float>> expected;
    for (int index = 0; index < count; ++index) {
      const int layer = (static_cast<int>(random() % 4) - 2) * 61;
      const bool sorted = random() % 3 != 0;
      const float y = sorted ? (static_cast<float>(random() % 400) - 200) / 3 : 0;
      const Quad quad{.corner = {static_cast<float>(index), 0}};
      (sorted ? list.append_sorted(layer, y) : list.append(layer)) = quad;
      expected.emplace_back(layer, sorted, y, quad.corner.x);
    }
    std::ranges::sort(expected);
    EXPECT_TRUE(std::ranges::equal(quads_of(list), expected, [](const Quad& quad, const auto& row) {
      return quad.corner.x == std::get<3>(row);
    }));
  }
}

TEST(Atlas, regions_never_overlap_or_leave_their_page) {
  std::mt19937 random(2);
  Atlas atlas;
  std::vector<std::pair<int, Rect>> placed;
  for (int count = 0; count < 300; ++count) {
    const int width = 1 + static_cast<int>(random() % 400);
    const int height = 1 + static_cast<int>(random() % 300);
    const AtlasRegion region =
        atlas.add(width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height));
    ASSERT_LE(std::max(region.x + width, region.y + height), atlas.side());
    const Vec2 corner = to_vec2({region.x, region.y});
    const Rect area = Rect::from_corners(corner, corner + to_vec2({width, height}));
    for (const auto& [page, other] : placed) {
      ASSERT_FALSE(page == region.page && other.overlaps(area));
    }
    placed.emplace_back(region.page, area);
  }
  EXPECT_THAT(atlas.page_count(), testing::AllOf(testing::Gt(1), testing::Lt(6)));
}

TEST(Letterbox, pixel_art_gets_a_whole_scale_unless_that_wastes_the_window) {
  const Letterbox laptop = Letterbox::fit({640, 360}, {1366, 768}, true);
  EXPECT_EQ(laptop.scale, 2);
  EXPECT_EQ(laptop.origin, (IVec2{43, 24}));
  EXPECT_EQ(laptop.to_view({43 + 20, 24 + 8}), (Vec2{10, 4}));
  EXPECT_EQ(Letterbox::fit({640, 360}, {1600, 1000}, true).scale, 2.5F);
  EXPECT_EQ(Letterbox::fit({640, 360}, {1366, 768}, false).size.y, 768);
  EXPECT_EQ(Letterbox::fit({640, 360}, {0, 0}, true).size, (IVec2{1, 1}));
}

TEST(ViewCamera, maps_points_both_ways) {
  const ViewCamera camera{.position = {50, 0}, .zoom = 2, .rotation = 0.5F, .view_size = {80, 60}};
  EXPECT_EQ(camera.to_screen({50, 0}), (Vec2{40, 30}));
  EXPECT_LT(distance(camera.to_screen(camera.to_world({7, 9})), Vec2{7, 9}), 1e-4F);
  for (const Vec2 corner : {Vec2{1, 1}, Vec2{79, 1}, Vec2{1, 59}, Vec2{79, 59}}) {
    EXPECT_TRUE(camera.visible_area().contains(camera.to_world(corner)));
  }
}

TEST_F(CanvasTest, what_cannot_be_seen_makes_no_quad) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  for (const Vec2 place : {Vec2{-8, 0}, Vec2{0, 180}, Vec2{nan, 0}, Vec2{infinity, 0}}) {
    screen.sprite("hero", place);
    screen.text("far", place * 9);
  }
  screen.rect({0, 0, 5, 5}, {.color = {1, 1, 1, 0}});
  screen.circle({5, 5}, -1);
  EXPECT_EQ(drawing.screen_list.size(), 0);
  screen.sprite("hero", {-7.5F, 179.5F});
  screen.tile("hero", {-1e6F, -1e6F, 2e6F, 2e6F});
  EXPECT_EQ(drawing.screen_list.size(), 1 + (40 * 23));
}

TEST_F(CanvasTest, frames_are_found_by_name_and_by_a_clips_age) {
  EXPECT_EQ(screen.named_frame("hero", "hurt"), 1);
  EXPECT_EQ(screen.frame_size("hero", 1), (Vec2{8, 4}));
  EXPECT_EQ(screen.clip_frame("hero", "walk", 4), 1);
  EXPECT_EQ(screen.clip_frame("hero", "walk", 6), 0);
}

TEST_F(CanvasTest, a_wrong_name_faults_with_the_nearest_right_one) {
  EXPECT_THAT([&] { screen.sprite("heor", {}); }, ThrowsMessage<Fault>(HasSubstr("'hero'?")));
  EXPECT_THAT([&] { screen.sprite({}, {}); }, ThrowsMessage<Fault>(HasSubstr("no image or sheet")));
  EXPECT_THAT([&] { screen.sprite("hero", {}, {.frame = -1}); },
              ThrowsMessage<Fault>(HasSubstr("no frame -1")));
  EXPECT_THAT([&] { return screen.clip_frame("hero", "wlak", 0); },
              ThrowsMessage<Fault>(HasSubstr("'walk'?")));
  EXPECT_THAT([&] { screen.text("a", {}, {.font = "serif"}); },
              ThrowsMessage<Fault>(HasSubstr("no font named 'serif'")));
}

TEST_F(CanvasTest, text_is_measured_aligned_and_wrapped) {
  EXPECT_EQ(screen.measure("HH"), (Vec2{11, 10}));
  EXPECT_EQ(screen.measure("H\r\nHHH\n", {.size = 16}), (Vec2{34, 60}));
  EXPECT_EQ(screen.measure("HH HH HH", {.wrap_width = 27}), (Vec2{27, 20}));
  EXPECT_EQ(screen.measure("HHHHH", {.wrap_width = 12}), (Vec2{11, 30}));
  EXPECT_EQ(
      screen.text({"H", 7}, {100, 50}, {.align = Align::right, .vertical = VerticalAlign::middle}),
      (Rect{89, 45, 11, 10}));
  EXPECT_EQ(quads_of(drawing.screen_list).at(1).corner.x, 95);
}

TEST_F(CanvasTest, small_text_falls_on_whole_pixels_at_any_scale_and_keeps_its_spacing) {
  add_desktop_fonts(drawing.fonts());
  drawing.set_overlay_scale(1.25F);
  drawing.overlay().text("llllllll", {3, 3}, {.size = 13, .font = "sans"});
  for (const Quad& quad : quads_of(drawing.overlay_list)) {
    EXPECT_NEAR(quad.across.x * 1.25F, quad.source.width, 1e-3);
    EXPECT_NEAR(quad.corner.x * 1.25F, std::round(quad.corner.x * 1.25F), 1e-3);
  }
  EXPECT_THAT(drawing.atlas().entries().size(), testing::AllOf(testing::Gt(1), testing::Le(4)));
}

TEST_F(CanvasTest, clips_nest_and_hold_in_every_layer) {
  drawing.begin({640, 360});
  const Rect all{0, 0, 320, 180};
  screen.rect(all);
  screen.push_clip({10, 10, 100, 50});
  screen.rect(all);
  screen.push_clip({60, 0, 500, 20});
  screen.rect(all, {.layer = 1});
  screen.rect({0, 100, 320, 9});
  screen.pop_clip();
  screen.rect(all);
  screen.pop_clip();
  screen.rect(all, {.layer = 1});
  EXPECT_THAT(drawing.screen_list.runs(),
              ElementsAre(testing::FieldsAre(1, IVec2{0, 0}, IVec2{640, 360}),
                          testing::FieldsAre(2, IVec2{20, 20}, IVec2{200, 100}),
                          testing::FieldsAre(1, IVec2{120, 20}, IVec2{100, 20}),
                          testing::FieldsAre(1, IVec2{0, 0}, IVec2{640, 360})));
  EXPECT_THROW(screen.pop_clip(), Fault);
}

TEST_F(CanvasTest, a_picture_enters_the_atlas_once) {
  const Picture picture({.width = 2, .height = 1, .pixels = {200, 0, 0, 51, 9, 9, 9, 255}});
  screen.picture(picture, {0, 0, 8, 8});
  screen.picture(picture, {9, 0, 8, 8}, {}, {1, 0, 5, 5});
  screen.picture({}, {0, 0, 8, 8});
  ASSERT_EQ(drawing.atlas().entries().size(), 1);
  EXPECT_THAT(drawing.atlas().entries()[0].pixels, ElementsAre(40, 0, 0, 51, 9, 9, 9, 255));
  ASSERT_EQ(drawing.screen_list.size(), 2);
  EXPECT_THAT(quads_of(drawing.screen_list)[1].source, testing::FieldsAre(1, 0, 1, 1, 0));
}

TEST_F(CanvasTest, a_pixel_truetype_font_is_recognised_and_never_smoothed) {
  content.add_font(font_file("pixel", TICKWORK_SOURCE_DIR "/samples/arena/art/pixel.ttf"));
  screen.text("Sg", {10, 10}, {.size = 21, .font = "pixel"});
  const std::vector<Quad> letters = quads_of(drawing.screen_list);
  EXPECT_EQ(letters.at(0).flags & Quad::smooth, 0);
  EXPECT_GE(letters.at(1).corner.x, letters[0].corner.x + letters[0].across.x);
  for (const Atlas::Entry& entry : drawing.atlas().entries()) {
    EXPECT_THAT(entry.pixels, testing::Each(testing::AnyOf(0, 255)));
  }
}

TEST_F(CanvasTest, a_font_that_is_cut_short_or_no_font_is_refused) {
  FontAsset font = font_file("pixel", TICKWORK_SOURCE_DIR "/samples/arena/art/pixel.ttf");
  content.add_font(font);
  EXPECT_THAT(check_fonts(content), testing::IsEmpty());
  for (const std::size_t size : {font.bytes.size() - 9, std::size_t{40}, std::size_t{0}}) {
    font.bytes.resize(size);
    content.add_font(font);
    EXPECT_THAT(check_fonts(content),
                ElementsAre(testing::Field(&Diagnostic::code, "font.unreadable")));
  }
}

TEST_F(CanvasTest, a_font_whose_tables_disagree_is_refused) {
  const FontAsset whole = font_file("pixel", TICKWORK_SOURCE_DIR "/samples/arena/art/pixel.ttf");
  const std::string_view text(reinterpret_cast<const char*>(whole.bytes.data()),
                              whole.bytes.size());
  for (const std::string tag : {"head", "hhea", "hmtx", "loca", "glyf"}) {
    FontAsset font = whole;
    const std::size_t length_at = text.find(tag) + 12;
    font.bytes.at(length_at + 2) = std::byte{0};
    font.bytes.at(length_at + 3) = std::byte{34};
    content.add_font(font);
    EXPECT_THAT(check_fonts(content),
                ElementsAre(testing::Field(&Diagnostic::message, HasSubstr("'" + tag + "'"))));
  }
}

TEST_F(CanvasTest, outline_text_is_rasterised_for_the_window_and_cannot_fill_the_atlas) {
  const FontAsset font =
      font_file("round", TICKWORK_SOURCE_DIR "/../shared/data/art2d/fonts/lilita_one_regular.ttf");
  if (font.bytes.empty()) GTEST_SKIP() << "../shared/data/art2d is not here";
  content.add_font(font);
  drawing.begin({960, 540});
  screen.text("é", {10, 10}, {.size = 10, .font = "round"});
  const Quad quad = quads_of(drawing.screen_list).at(0);
  EXPECT_NE(quad.flags & Quad::smooth, 0);
  EXPECT_NEAR(quad.down.y * 3, quad.source.height, 0.01);

  const std::uint64_t generation = drawing.atlas().generation();
  for (int size = 85; size > 10 && drawing.atlas().generation() == generation; --size) {
    for (char letter = 'A'; letter <= 'z'; ++letter) {
      screen.text({letter}, {}, {.size = static_cast<float>(size), .font = "round"});
    }
    drawing.begin({960, 540});
  }
  EXPECT_NE(drawing.atlas().generation(), generation);
}

}  // namespace
}  // namespace tw
