#include <gmock/gmock.h>

#include <tickwork/content/content.hpp>
#include <tickwork/import_image/decode.hpp>
#include <tickwork/render/renderer.hpp>

namespace tw {
namespace {

constexpr std::uint32_t red = 0xff0000;
constexpr std::uint32_t green = 0x00ff00;
constexpr std::uint32_t blue = 0x0000ff;
constexpr std::uint32_t white = 0xffffff;
constexpr std::uint32_t black = 0x000000;
constexpr std::uint32_t backdrop = 0x202020;

ImageAsset opaque_image(Name name, int width, const std::vector<std::uint32_t>& colors) {
  ImageAsset image{.name = name, .width = width, .height = static_cast<int>(colors.size()) / width};
  for (const std::uint32_t color : colors) {
    for (const unsigned shift : {16U, 8U, 0U}) image.pixels.push_back((color >> shift) & 0xffU);
    image.pixels.push_back(255);
  }
  return image;
}

MATCHER_P(is_about, expected, "") {
  return std::ranges::all_of(std::array{16U, 8U, 0U}, [&](unsigned shift) {
    return std::abs(static_cast<int>((arg >> shift) & 0xffU) -
                    static_cast<int>((static_cast<unsigned>(expected) >> shift) & 0xffU)) <= 2;
  });
}

/// Draws a view of 8 by 4 pixels under the validation layer.
class Pixels : public testing::Test {
public:
  static void SetUpTestSuite() {
    auto made = Renderer::create({.validate = true});
    ASSERT_TRUE(made) << to_string(made.error());
    renderer = std::make_unique<Renderer>(std::move(*made));
  }
  static void TearDownTestSuite() { renderer.reset(); }

  void SetUp() override {
    ASSERT_NE(renderer, nullptr);
    content.settings.background = Color::rgb(backdrop);
    content.add_image(opaque_image("quarters", 2, {red, green, blue, white}));
    content.add_image(
        opaque_image("panel", 3, {red, green, red, green, blue, green, red, green, red}));
    begin({8, 4}, {8, 4});
  }
  void TearDown() override {
    if (!renderer) return;
    EXPECT_THAT(renderer->take_validation_messages(), testing::IsEmpty());
  }

  void begin(IVec2 view_size, IVec2 output_size) {
    content.settings.view_size = view_size;
    if (!drawing) drawing = std::make_unique<Drawing>(content);
    drawing->begin(output_size);
  }
  void capture() {
    auto captured = renderer->capture(*drawing);
    ASSERT_TRUE(captured) << to_string(captured.error());
    image = std::move(*captured);
  }
  [[nodiscard]] std::uint32_t at(int x, int y) const {
    const std::size_t first = std::size_t{4} * ((y * image.width) + x);
    return (unsigned{image.pixels.at(first)} << 16U) | (unsigned{image.pixels[first + 1]} << 8U) |
           image.pixels[first + 2];
  }
  /// A letter for each pixel, with '/' between rows.
  std::string picture() {
    capture();
    const std::map<std::uint32_t, char> letters{{red, 'R'},   {green, 'G'}, {blue, 'B'},
                                                {white, 'W'}, {black, 'k'}, {backdrop, '.'}};
    std::string text;
    for (int y = 0; y < image.height; ++y) {
      if (y > 0) text += '/';
      for (int x = 0; x < image.width; ++x) {
        text += letters.contains(at(x, y)) ? letters.at(at(x, y)) : '?';
      }
    }
    return text;
  }

  static inline std::unique_ptr<Renderer> renderer;
  Content content;
  std::unique_ptr<Drawing> drawing;
  ImageAsset image;
};

TEST_F(Pixels, an_inset_lies_between_its_neighbours_and_is_drawn_again_only_when_it_changes) {
  Drawing inner(content);
  const auto show = [&](std::uint32_t color, std::uint64_t revision) {
    inner.begin({8, 4});
    inner.background = Color::rgb(color);
    inner.world().sprite("quarters", {1, 1});
    begin({8, 4}, {8, 4});
    drawing->screen().rect({0, 0, 3, 1}, {.color = Color::rgb(black)});
    drawing->screen_list.insets.push_back({&inner, revision});
    drawing->screen_list.append(0) = {.corner = {2, 0},
                                      .across = {4, 0},
                                      .down = {0, 3},
                                      .source = {0, 0, 4, 3},
                                      .flags = Quad::textured | Quad::inset,
                                      .color = {255, 255, 255, 255}};
    drawing->screen().sprite("quarters", {6, 3});
    return picture();
  };
  EXPECT_EQ(show(blue, 1), "kkRGBB../..BWBB../..BBBRG./.....BW.");
  EXPECT_EQ(show(red, 1), "kkRGBB../..BWBB../..BBBRG./.....BW.");
  EXPECT_EQ(show(red, 2), "kkRGRR../..BWRR../..RRRRG./.....BW.");
}

TEST_F(Pixels, a_sprite_stands_on_its_pivot_and_flips_turns_and_scales_about_it) {
  Canvas world = drawing->world();
  world.sprite("quarters", {1, 1});
  world.sprite("quarters", {3, 1}, {.flip_x = true});
  world.sprite("quarters", {1, 3}, {.flip_y = true});
  world.sprite("quarters", {3, 3}, {.rotation = pi / 2});
  world.sprite("quarters", {6, 2}, {.scale = {2, 2}});
  EXPECT_EQ(picture(), "RGGRRRGG/BWWBRRGG/BWBRBBWW/RGWGBBWW");
  EXPECT_EQ(renderer->stats().draw_calls, 1);
}

TEST_F(Pixels, tint_fade_flash_and_added_light_give_their_colours) {
  Canvas world = drawing->world();
  world.sprite("quarters", {1, 1}, {.tint = Color::rgb(0x80ff00)});
  world.sprite("quarters", {3, 1}, {.tint = {1, 1, 1, 0.5F}});
  world.sprite("quarters", {5, 1}, {.flash = 0.5F});
  world.sprite("quarters", {7, 1}, {.additive = true});
  capture();
  EXPECT_EQ(at(1, 1), 0x80ff00);
  EXPECT_THAT(at(2, 0), is_about(0x901010));
  EXPECT_THAT(at(4, 0), is_about(0xff8080));
  EXPECT_EQ(at(6, 0), 0xff2020);
  EXPECT_EQ(image.pixels[3], 255);
}

TEST_F(Pixels, a_clear_texel_shows_nothing_even_when_it_flashes) {
  content.add_image({.name = "clear", .width = 1, .height = 1, .pixels = {255, 0, 255, 0}});
  drawing->world().sprite("clear", {4, 2}, {.flash = 1, .scale = {8, 4}});
  EXPECT_EQ(picture(), "......../......../......../........");
}

TEST_F(Pixels, layers_order_the_world_and_the_screen_covers_it_all) {
  drawing->screen().rect({3, 0, 1, 4}, {.color = Color::rgb(white), .layer = -100});
  drawing->world().rect({2, 0, 3, 4}, {.color = Color::rgb(red), .layer = 5});
  drawing->world().rect({0, 0, 7, 4}, {.color = Color::rgb(blue), .layer = -5});
  drawing->world().rect({1, 0, 5, 4}, {.color = Color::rgb(green), .layer = -5});
  EXPECT_EQ(picture().substr(0, 8), "BGRWRGB.");
}

TEST_F(Pixels, the_camera_moves_zooms_and_turns_the_world_but_not_the_screen) {
  drawing->set_camera({.position = {100, 50}, .zoom = 2, .rotation = pi / 2, .view_size = {8, 4}});
  drawing->world().sprite("quarters", {100, 50});
  drawing->screen().rect({0, 0, 1, 1});
  EXPECT_EQ(picture(), "W.GGWW../..GGWW../..RRBB../..RRBB..");
}

TEST_F(Pixels, the_view_is_scaled_between_black_bars_and_nothing_spills_into_them) {
  begin({2, 2}, {8, 4});
  drawing->world().sprite("quarters", {1, 1});
  drawing->screen().rect({-5, 1, 5.5F, 1}, {.color = Color::rgb(green)});
  EXPECT_EQ(picture(), "kkRRGGkk/kkRRGGkk/kkGBWWkk/kkGBWWkk");
}

TEST_F(Pixels, pixel_art_stays_crisp_between_pixels_and_other_art_is_smoothed) {
  drawing->world().sprite("quarters", {2.3F, 2.2F}, {.scale = {2, 2}});
  EXPECT_EQ(picture(), "RRGG..../RRGG..../BBWW..../BBWW....");

  content.settings.pixel_art = false;
  drawing = std::make_unique<Drawing>(content);
  drawing->world().sprite("quarters", {2, 2}, {.scale = {2, 2}});
  EXPECT_EQ(picture().substr(0, 8), "R??G....");
}

TEST_F(Pixels, tiles_have_no_seams_and_no_bleeding_at_any_zoom) {
  content.add_sheet({.name = "middle", .image = "panel", .frames = {{.rect = {1, 1, 1, 1}}}});
  for (const float zoom : {0.73F, 1.0F, 1.5F, 2.37F, 7.9F}) {
    begin({64, 48}, {100, 75});
    drawing->set_camera({.position = {3.37F, -9.5F}, .zoom = zoom, .view_size = {64, 48}});
    drawing->world().tile("middle", {-500, -500, 1000, 1000}, {.scale = 3});
    EXPECT_EQ(picture().find_first_not_of("B/"), std::string::npos) << "at zoom " << zoom;
  }
}

TEST_F(Pixels, tiles_are_cut_at_the_edge_and_a_nine_slice_keeps_its_corners) {
  drawing->screen().tile("quarters", {0, 0, 3, 3}, {.scroll = {1, 0}});
  drawing->screen().nine_slice("panel", {3, 0, 5, 4}, 1);
  EXPECT_EQ(picture(), "GRGRGGGR/WBWGBBBG/GRGGBBBG/...RGGGR");
}

TEST_F(Pixels, outlines_lines_and_gradients_cover_what_they_say) {
  Canvas screen = drawing->screen();
  screen.rect({0, 0, 4, 4}, {.thickness = 1});
  screen.line({5.5F, 0}, {5.5F, 3}, {.color = Color::rgb(red)});
  screen.gradient({7, 0, 1, 4}, Color::rgb(blue), {.color = Color::rgb(red)});
  EXPECT_EQ(picture(), "WWWW.R.?/W..W.R.?/W..W.R.?/WWWW...?");
  EXPECT_THAT(at(7, 0), is_about(0xdf0020));
  EXPECT_THAT(at(7, 3), is_about(0x2000df));
}

TEST_F(Pixels, circles_rings_arcs_and_glows_are_round) {
  begin({160, 40}, {160, 40});
  Canvas screen = drawing->screen();
  screen.circle({20, 20}, 16);
  screen.circle({60, 20}, 16, {.thickness = 4});
  screen.arc({100, 20}, 16, 0.25F);
  screen.glow({140, 20}, 16);
  capture();
  EXPECT_THAT((std::array{at(20, 20), at(34, 20), at(37, 20), at(33, 33)}),
              testing::ElementsAre(white, white, backdrop, backdrop));
  EXPECT_THAT((std::array{at(60, 20), at(70, 20), at(73, 20)}),
              testing::ElementsAre(backdrop, backdrop, white));
  EXPECT_THAT((std::array{at(105, 15), at(105, 25), at(95, 25), at(95, 15)}),
              testing::ElementsAre(white, backdrop, backdrop, backdrop));
  EXPECT_GT(at(140, 20), at(146, 20));
  EXPECT_GT(at(146, 20), at(152, 20));
  EXPECT_GT(at(152, 20), backdrop);
}

TEST_F(Pixels, built_in_text_has_its_outline_and_its_shadow) {
  begin({14, 9}, {14, 9});
  drawing->screen().text("T", {1, 0}, {.outline = Color::rgb(red)});
  drawing->screen().text("T", {8, 0}, {.shadow = Color::rgb(blue)});
  EXPECT_EQ(picture(),
            "RRRRRRR......./RWWWWWR.WWWWW./RRRWRRR..BWBBB/..RWR.....WB../..RWR.....WB../"
            "..RWR.....WB../..RWR.....WB../..RWR.....WB../..RRR......B..");
}

TEST_F(Pixels, rewinding_cools_the_world_and_leaves_the_screen_and_the_bars_alone) {
  begin({32, 32}, {48, 32});
  drawing->world().rect({0, 0, 32, 32}, {.color = Color::rgb(0x808080)});
  drawing->screen().rect({0, 0, 4, 4}, {.color = Color::rgb(red)});
  drawing->rewind = {.strength = 1};
  capture();
  EXPECT_GT(at(24, 16) & 0xffU, (at(24, 16) >> 16U) + 30);
  EXPECT_EQ(at(9, 1), red);
  EXPECT_EQ(at(2, 16), black);
}

TEST_F(Pixels, images_survive_the_atlas_growing_and_gaining_pages) {
  drawing->world().sprite("quarters", {1, 1});
  capture();
  const auto side = std::size_t{1100};
  content.add_image(opaque_image("one", side, std::vector(side * side, green)));
  content.add_image(opaque_image("two", side, std::vector(side * side, blue)));
  drawing->world().stretch("one", {2, 0, 1, 1});
  drawing->world().stretch("two", {3, 0, 1, 1});
  EXPECT_EQ(picture().substr(0, 17), "RGGB..../BW......");
  EXPECT_EQ(drawing->atlas().page_count(), 2);
}

TEST_F(Pixels, a_hundred_thousand_sprites_take_one_draw_call) {
  begin({400, 250}, {400, 250});
  content.add_image(opaque_image("dot", 1, {white}));
  for (int index = 0; index < 100'000; ++index) {
    drawing->world().sprite("dot", to_vec2({index % 400, index / 400}) + Vec2{0.5F, 0.5F},
                            {.layer = index % 7, .sort_y = index % 2 == 0});
  }
  EXPECT_EQ(picture().find_first_not_of("W/"), std::string::npos);
  EXPECT_EQ(renderer->stats().quads, 100'000);
  EXPECT_EQ(renderer->stats().draw_calls, 1);
}

TEST_F(Pixels, frames_in_flight_do_not_disturb_each_other) {
  for (int frame = 0; frame < 8; ++frame) {
    begin({8, 4}, {8, 4});
    drawing->screen().text({frame}, {0, 0});
    drawing->rewind.strength = static_cast<float>(frame % 3);
    ASSERT_TRUE(renderer->rehearse(*drawing));
  }
  begin({8, 4}, {8, 4});
  drawing->world().sprite("quarters", {1, 1});
  EXPECT_EQ(picture(), "RG....../BW....../......../........");
}

TEST_F(Pixels, a_png_reads_back_as_it_was_drawn) {
  drawing->world().sprite("quarters", {3, 2});
  capture();
  const std::string file = encode_png(image);
  const auto read = decode_image(file, "shot.png");
  ASSERT_TRUE(read);
  EXPECT_EQ(read->pixels, image.pixels);
}

TEST_F(Pixels, a_picture_too_large_for_the_device_is_refused) {
  begin({8, 4}, {1'000'000, 4});
  const auto captured = renderer->capture(*drawing);
  ASSERT_FALSE(captured);
  EXPECT_EQ(captured.error().code, "render.bad_size");
}

}  // namespace
}  // namespace tw
