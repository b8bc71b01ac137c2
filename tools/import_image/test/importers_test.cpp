#include <gmock/gmock.h>

#include <tickwork/files/memory_file_system.hpp>
#include <tickwork/import_image/importers.hpp>
#include <tickwork/importer/lone_import.hpp>
#include <tickwork/pack/kinds.hpp>
#include <tickwork/texture_asset/texture_asset.hpp>

#include "make_png.hpp"

namespace tw::test {
namespace {

using testing::HasSubstr;
using namespace std::string_literals;

constexpr std::string_view shared_data = TICKWORK_SOURCE_DIR "/../shared/data";

/// 8 by 8, and clear but for one grey pixel at (5, 2).
std::string dot_png(char grey) {
  std::string rows(std::size_t{9} * 8, '\0');
  rows[(2 * 9) + 1 + 5] = grey;
  return make_png(
      {.width = 8, .height = 8, .chunks = png_chunk("tRNS", "\0\0"s), .stream = zlib_stream(rows)});
}

class ImageImporters : public testing::Test {
protected:
  /// Gives the problems, as text.
  std::string import(const Importer& importer, std::string_view path,
                     std::string_view settings = "{}") {
    const ImportResult result =
        import_alone(importer, files, path, {.settings = parse_json(settings, "settings").value()});
    content = {};
    for (const CookedOutput& output : result.outputs)
      EXPECT_TRUE(add_cooked(content, output.kind, Name::intern(output.name), output.bytes));
    std::string problems;
    for (const Diagnostic& problem : result.diagnostics) problems += to_string(problem);
    return problems;
  }
  std::string import_atlas(std::string_view text) {
    files.put("art/hero.atlas.json", text);
    return import(atlas_importer, "art/hero.atlas.json");
  }

  MemoryFileSystem files;
  Content content;
};

TEST_F(ImageImporters, an_image_is_a_sprite_unless_its_settings_ask_for_a_texture) {
  files.put("a.png", dot_png(9));
  EXPECT_EQ(import(image_importer, "a.png"), "");
  EXPECT_EQ(content.image("a")->width, 8);
  EXPECT_EQ(content.find<TextureAsset>("a"), nullptr);
  EXPECT_EQ(import(image_importer, "a.png", R"({"texture": "data"})"), "");
  EXPECT_EQ(content.image("a"), nullptr);
  EXPECT_EQ(content.find<TextureAsset>("a")->mips.size(), 4U);
  EXPECT_THAT(import(image_importer, "a.png", R"({"textur": "data"})"), HasSubstr("'texture'"));
}

TEST_F(ImageImporters, an_atlas_names_frames_and_clips_after_files_and_trimming_moves_no_pixel) {
  for (const char number : {1, 2, 10})
    files.put("art/hero/run_" + std::to_string(number) + ".png", dot_png(number));
  files.put("art/hero/notes.txt", "");
  files.put("art/héro face.png", dot_png(77));
  ASSERT_EQ(import_atlas(R"({"images": ["hero", "héro face.png"], "trim": true, "pivot": [0.5, 1],
                             "clips": {"run": {"ticks": 3, "loop": false}}})"),
            "");
  const SheetAsset& sheet = *content.sheet("art/hero");
  const ImageAsset& image = *content.image("art/hero");
  const auto dot_of = [&](int index) {
    const SheetFrame& frame = sheet.frames.at(static_cast<std::size_t>(index));
    const IVec2 at = floor_to_int(frame.rect.min() + frame.pivot + Vec2{5 - 4, 2 - 8});
    EXPECT_EQ(frame.rect.size(), (Vec2{3, 3}));
    return image.pixels.at(std::size_t{4} * ((at.y * image.width) + at.x));
  };
  EXPECT_EQ(dot_of(sheet.frame_index("héro face")), 77);
  const Clip& run = *sheet.clip("run");
  EXPECT_FALSE(run.loops);
  EXPECT_THAT(
      (std::array{dot_of(run.frame_at(2)), dot_of(run.frame_at(3)), dot_of(run.frame_at(6))}),
      testing::ElementsAre(1, 2, 10));
}

TEST_F(ImageImporters, a_mistake_in_an_atlas_is_reported_at_its_place) {
  files.put("art/hero/run1.png", dot_png(1));
  EXPECT_THAT(import_atlas(R"({"images": ["heros"]})"),
              HasSubstr("hero.atlas.json:1:13: error: 'art/heros' is neither"));
  EXPECT_THAT(import_atlas(R"({"images": ["hero", "hero/run1.png"]})"),
              HasSubstr("atlas.duplicate_frame"));
  EXPECT_THAT(import_atlas(R"({"images": ["hero"], "clips": {"runs": {}}})"),
              HasSubstr("Did you mean 'run'"));
  EXPECT_THAT(import_atlas(R"({"images": []})"), HasSubstr("atlas.no_images"));
}

TEST_F(ImageImporters, a_font_is_kept_whole_and_one_cut_short_is_refused) {
  const auto font = real_file_system().read(
      std::string(shared_data) + "/art2d/fonts/lilita_one_regular.ttf", 1U << 20U);
  if (!font) GTEST_SKIP() << "there is no font in " << shared_data;
  files.put("a.ttf", *font);
  EXPECT_EQ(import(font_importer, "a.ttf"), "");
  EXPECT_EQ(content.font("a")->bytes.size(), font->size());
  files.put("a.ttf", font->substr(0, 5000));
  EXPECT_THAT(import(font_importer, "a.ttf"),
              testing::AllOf(HasSubstr("a.ttf: error"), HasSubstr("cut short")));
}

TEST(RealArt, every_image_imports_at_the_size_in_its_header) {
  FolderFiles folder(real_file_system(), std::string(shared_data));
  const Importer* const images = &image_importer;
  int count = 0;
  for (const std::string& path : folder.list(".")) {
    if (find_importer({&images, 1}, path).importer == nullptr) continue;
    const ImportResult result =
        import_alone(image_importer, real_file_system(), std::string(shared_data) + "/" + path);
    ASSERT_TRUE(result.ok()) << to_string(result.diagnostics.front());
    const ImageSize size = image_size_in(folder.read(path).value()).value();
    EXPECT_EQ(result.facts, Json::object({{"width", size.width}, {"height", size.height}})) << path;
    ++count;
  }
  if (count == 0) GTEST_SKIP() << "there is no art in " << shared_data;
}

}  // namespace
}  // namespace tw::test
