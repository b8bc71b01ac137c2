#include <filesystem>

#include <gmock/gmock.h>

#include <tickwork/cook/cook.hpp>
#include <tickwork/entity/scene.hpp>
#include <tickwork/game_view/scene_view.hpp>
#include <tickwork/pack/load_content.hpp>
#include <tickwork/render/renderer.hpp>
#include <tickwork/state/world.hpp>

namespace tw {
namespace {

constexpr std::string_view art_folder = TICKWORK_SOURCE_DIR "/../shared/data/art2d/";

constexpr std::string_view gallery_scene = R"({"entities": [
  {"position": [40, 40], "sprite": {"sheet": "art/ninja", "clip": "walk", "sort_y": true}},
  {"position": [72, 40], "sprite": {"sheet": "art/ninja", "frame": 2, "flip_x": true}},
  {"position": [104, 40], "sprite": {"sheet": "art/dungeon", "frame": 84}},
  {"position": [136, 44], "sprite": {"sheet": "art/dungeon", "frame": 110, "sort_y": true}},
  {"position": [142, 36], "sprite": {"sheet": "art/dungeon", "frame": 97, "sort_y": true}},
  {"position": [176, 40], "sprite": {"sheet": "art/dungeon", "frame": 108, "flash": 0.7}},
  {"position": [216, 40], "rotation": 0.6, "scale": [2, 2],
   "sprite": {"sheet": "art/dungeon", "frame": 106}},
  {"position": [272, 40], "scale": [0.125, 0.125],
   "sprite": {"sheet": "art/magic", "additive": true, "tint": "#40c0ff"}}]})";

/// A project made of other people's sheets: with spacing, with a palette, and with soft alpha.
Content gallery_content() {
  const std::string folder = TICKWORK_BINARY_DIR "/test-output/gallery/";
  std::filesystem::remove_all(folder);
  FileSystem& files = real_file_system();
  EXPECT_TRUE(files.create_folders(folder + "art"));
  const auto put = [&](std::string_view name, std::string_view bytes) {
    EXPECT_TRUE(files.write_atomically(concat({folder, name}), bytes));
  };
  const auto borrow = [&](std::string_view name, std::string_view source) {
    put(name, real_file_system().read(concat({art_folder, source}), 1U << 24U).value());
  };
  put("project.json", R"({"view": {"size": [320, 180]}, "content": {"include": ["art"]}})");
  put("main.scene.json", gallery_scene);
  borrow("art/ninja.png", "ninja-adventure/characters/1.png");
  put("art/ninja.sheet.json", R"({"grid": {"size": [16, 16]},
                                  "clips": {"walk": {"frames": [0, 4, 8, 12], "ticks": 5}}})");
  borrow("art/dungeon.png", "kenney-tiny-dungeon/Tilemap/tilemap.png");
  put("art/dungeon.sheet.json", R"({"grid": {"size": [16, 16], "spacing": 1}})");
  borrow("art/magic.png", "kenney-particles/PNG (Transparent)/magic_03.png");
  borrow("art/panel.png", "kenney-pixel-ui/9-Slice/Ancient/brown.png");
  borrow("art/lilita.ttf", "fonts/lilita_one_regular.ttf");
  Cook cook({.project = folder, .work_folder = folder + ".work", .clean = true});
  EXPECT_TRUE(cook.plan() && cook.cook() && cook.stage(folder + ".content"));
  EXPECT_THAT(cook.report().diagnostics, testing::IsEmpty());
  return load_content(folder + ".content").value();
}

void draw_gallery_panel(Canvas screen) {
  const Color black = Color::rgb(0x000000);
  screen.nine_slice("art/panel", {8, 72, 304, 100}, 8);
  screen.text("Déjà vu: 1,250 points", {160, 78},
              {.size = 18, .align = Align::center, .outline = black, .font = "art/lilita"});
  screen.text(
      "The quick brown fox jumps over the lazy dog. SPHINX OF BLACK QUARTZ, JUDGE MY VOW! "
      "0123456789 (a+b)*[c/d] = {50%} & #1 @home? ¿Qué? Übergröße Ça Łódź Čeština ←↑→↓ ♥★✓ 語",
      {18, 106}, {.shadow = black, .wrap_width = 284});
}

std::uint32_t pixel_of(const ImageAsset& image, IVec2 at) {
  std::uint32_t pixel = 0;
  std::memcpy(&pixel, &image.pixels.at(std::size_t{4} * ((at.y * image.width) + at.x)), 4);
  return pixel;
}

/// Compares each opaque texel of a 16-pixel frame with the block that it should have become.
void expect_frame(const ImageAsset& shot, IVec2 center, const ImageAsset& sheet, IVec2 corner,
                  bool mirrored = false) {
  const int scale = shot.width / 320;
  int compared = 0;
  int wrong = 0;
  for (int y = 0; y < 16 * scale; ++y) {
    for (int x = 0; x < 16 * scale; ++x) {
      const int column = mirrored ? 15 - (x / scale) : x / scale;
      const std::uint32_t texel = pixel_of(sheet, corner + IVec2{column, y / scale});
      if (texel >> 24U != 255) continue;
      ++compared;
      if (pixel_of(shot, ((center - IVec2{8, 8}) * scale) + IVec2{x, y}) != texel) ++wrong;
    }
  }
  EXPECT_GT(compared, 100 * scale * scale);
  EXPECT_EQ(wrong, 0) << "at " << center.x;
}

TEST(RealArt, a_scene_of_real_sheets_is_drawn_texel_for_texel) {
  if (!real_file_system().exists(art_folder)) GTEST_SKIP() << art_folder << " is not here";
  const Content content = gallery_content();
  World world({.content = &content});
  ASSERT_TRUE(load_scene(world, "main"));
  for (int tick = 0; tick < 12; ++tick) ASSERT_TRUE(world.step());

  Drawing drawing(content);
  drawing.begin({960, 540});
  Canvas world_canvas = drawing.world();
  Canvas screen = drawing.screen();
  world_canvas.tile("art/dungeon", {0, 0, 320, 180}, {.frame = 49, .layer = -1});
  SceneView(world).draw(world_canvas, screen);
  draw_gallery_panel(screen);

  Result<Renderer> renderer = Renderer::create({.validate = true});
  ASSERT_TRUE(renderer) << to_string(renderer.error());
  const ImageAsset shot = renderer->capture(drawing).value();
  EXPECT_TRUE(
      real_file_system().write_atomically(TICKWORK_BINARY_DIR "/real-art.png", encode_png(shot)));
  EXPECT_THAT(renderer->take_validation_messages(), testing::IsEmpty());
  EXPECT_EQ(renderer->stats().draw_calls, 2);

  const ImageAsset& ninja = *content.image("art/ninja");
  const ImageAsset& dungeon = *content.image("art/dungeon");
  expect_frame(shot, {40, 40}, ninja, {0, 32});  // The clip's third step.
  expect_frame(shot, {72, 40}, ninja, {32, 0}, true);
  expect_frame(shot, {104, 40}, dungeon, {0, 7 * 17});
  expect_frame(shot, {136, 44}, dungeon, {2 * 17, 9 * 17});  // In front, though it came first.
  expect_frame(shot, {8, 8}, dungeon, {17, 4 * 17});
}

}  // namespace
}  // namespace tw
