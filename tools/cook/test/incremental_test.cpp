#include <tickwork/core/bytes.hpp>

#include "cook_case.hpp"

namespace tw::test {
namespace {

using Incremental = CookCase;

TEST_F(Incremental, a_changed_png_reruns_that_texture_and_the_pack) {
  EXPECT_THAT(rerun(), UnorderedElementsAre("project.json", "scenes/main.scene.json",
                                            "art/hero.png", "art/hero.sheet.json", first_pack));
  put("art/hero.png", make_png(2));
  EXPECT_THAT(rerun_as_a_clean_cook_would(), ElementsAre("art/hero.png", first_pack));
  EXPECT_EQ(reason("art/hero.png"), "art/hero.png changed");

  put("art/hero.png", make_png(2, 8));
  EXPECT_EQ(cooked().sheet("art/hero")->frames.size(), 4U);
  EXPECT_EQ(reason("art/hero.sheet.json"), "the size of art/hero.png changed");
}

TEST_F(Incremental, a_touch_or_a_change_to_code_reruns_nothing) {
  rerun();
  const std::uint64_t content_hash = report.content_hash;
  for (const char* path : {"project.json", "art/hero.png", "scenes/main.scene.json"}) touch(path);
  EXPECT_THAT(rerun(), IsEmpty());
  EXPECT_EQ(report.content_hash, content_hash);

  const std::uint64_t revision = content_revision(out);
  put("src/game.cpp", "int lives = 3;\n");
  EXPECT_THAT(rerun(), IsEmpty());
  EXPECT_EQ(content_revision(out), revision);
  const std::uint64_t source_hash = content_source_hash(out);
  EXPECT_NE(source_hash, 0U);
  put("src/game.cpp", "int lives = 3;\r\n");
  rerun();
  EXPECT_EQ(content_source_hash(out), source_hash);
}

TEST_F(Incremental, a_release_sees_an_edit_that_keeps_size_and_time) {
  rerun();
  const auto time = fs::last_write_time(at("art/hero.png"));
  put("art/hero.png", make_png(2));
  fs::last_write_time(at("art/hero.png"), time);
  EXPECT_THAT(rerun(), IsEmpty());
  request.by_content = true;
  EXPECT_THAT(rerun_as_a_clean_cook_would(), ElementsAre("art/hero.png", first_pack));
}

TEST_F(Incremental, only_import_settings_change) {
  rerun();
  put("art/hero.png.import.json", R"({"texture": "color", "sprite": true})");
  EXPECT_THAT(rerun_as_a_clean_cook_would(), ElementsAre("art/hero.png", first_pack));
  EXPECT_EQ(reason("art/hero.png"), "its import settings changed");
  EXPECT_EQ(load_content(out)->stored("texture").size(), 1U);

  // The same settings, said elsewhere and in another order.
  put("project.json", R"({"start_scene": "scenes/main",
                          "import": {"art/*.png": {"sprite": true, "texture": "data"}}})");
  put("art/hero.png.import.json", R"({"format": 1, "texture": "color"})");
  EXPECT_THAT(rerun(), IsEmpty());
  put("art/hero.png.import.json", R"({"mps": true})");
  EXPECT_THAT(problems_of_a_cook(),
              ElementsAre(AllOf(HasSubstr("art/hero.png.import.json:1:2"), HasSubstr("'mips'"))));
}

TEST_F(Incremental, an_include_reruns_exactly_what_reads_it) {
  put("fx/a.note", "read lit.part");
  put("fx/lit.part", "read ../shared/common.part");
  put("shared/common.part", "one");
  put("fx/b.note", "alone");
  request.roots = {"fx"};
  rerun();
  put("shared/common.part", "two");
  EXPECT_THAT(rerun(), ElementsAre("fx/a.note", first_pack));
  EXPECT_EQ(reason("fx/a.note"), "shared/common.part changed, included by fx/lit.part");
  put("shared/common.part", "one");
  EXPECT_THAT(rerun(), ElementsAre(first_pack));
  EXPECT_EQ(load_content(out)->data("fx/a")->as_string(), "one");
}

TEST_F(Incremental, the_png_at_the_end_of_scene_map_and_tileset_is_followed) {
  put("scenes/main.scene.json", R"({"entities": [{"tile_map": {"map": "maps/cave"}}]})");
  put("maps/cave.tmx", R"(<map orientation="orthogonal" width="1" height="1" tilewidth="4"
    tileheight="4"><tileset firstgid="1" source="rock.tsx"/>
    <layer name="floor" width="1" height="1"><data encoding="csv">2</data></layer></map>)");
  put("maps/rock.tsx", R"(<tileset name="rock" tilewidth="4" tileheight="4" tilecount="9"
    columns="3"><image source="../art/rock.png" width="12" height="12"/></tileset>)");
  put("art/rock.png", make_png(3));
  rerun();
  put("art/rock.png", make_png(4));
  EXPECT_THAT(rerun_as_a_clean_cook_would(), ElementsAre("art/rock.png", first_pack));

  move("maps/cave.tmx", "levels/one/cavern.tmx");
  move("maps/rock.tsx", "tiles/sets/stone.tsx");
  move("art/rock.png", "tiles/stone.png");
  rerun_as_a_clean_cook_would();
  EXPECT_EQ(load_content(out)->stored("tile_map")[0].name, Name("maps/cave"));
  EXPECT_NE(load_content(out)->image("art/rock"), nullptr);
}

constexpr std::string_view triangle_gltf = R"({"asset": {"version": "2.0"},
  "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
  "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
  "textures": [{"source": 0}], "images": [{"uri": "fox%20fur.png"}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                 "min": [0, 0, 0], "max": [2, 1, 0]},
                {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "buffers": [{"uri": "fox.bin", "byteLength": 36}]})";

std::string triangle_of_width(float width) {
  const std::array<float, 9> corners{0, 0, 0, width, 0, 0, 0, 1, 0};
  return {reinterpret_cast<const char*>(corners.data()), sizeof corners};
}

std::string as_glb(std::string json) {
  json.append((4 - (json.size() % 4)) % 4, ' ');
  std::string glb = "glTF";
  for (const std::size_t word : {std::size_t{2}, json.size() + 20, json.size()}) {
    put_fixed(glb, word, 4);
  }
  return glb + "JSON" + json;
}

TEST_F(Incremental, only_the_bin_of_a_gltf_or_the_texture_beside_a_glb_changes) {
  put("models/fox.gltf", triangle_gltf);
  put("models/packed.glb", as_glb(std::string(triangle_gltf)));
  put("models/fox.bin", triangle_of_width(1));
  put("models/fox fur.png", make_png(5));
  put("project.json", R"({"content": {"preload": ["models/fox", "models/packed"]}})");
  rerun();
  put("models/fox.bin", triangle_of_width(2));
  EXPECT_THAT(rerun_as_a_clean_cook_would(),
              ElementsAre("models/fox.gltf", "models/packed.glb", first_pack));
  EXPECT_EQ(reason("models/fox.gltf"), "models/fox.bin changed, read by models/fox.gltf");
  put("models/fox fur.png", make_png(6));
  EXPECT_THAT(rerun_as_a_clean_cook_would(),
              AllOf(Contains("models/packed.glb"), Contains(first_pack)));
}

TEST_F(Incremental, one_png_among_many_rewrites_one_of_several_packs) {
  for (unsigned index = 0; index < 300; ++index) put(concat({"icons/", index, ".note"}), "icon");
  request.roots = {"icons"};
  EXPECT_THAT(rerun(), Contains("content-1.twpack"));
  // What stays in that pack comes from the pack itself.
  fs::remove_all(request.cache_folder);
  put("art/hero.png", make_png(2));
  EXPECT_THAT(rerun(), ElementsAre("art/hero.png", HasSubstr(".twpack")));
  EXPECT_EQ(load_content(out)->data_files().size(), 300U);
  EXPECT_TRUE(verify_content(real_file_system(), out));
}

class RandomEdits : public CookCase {
protected:
  void step() {
    Texts present;
    for (const auto& entry : fs::recursive_directory_iterator(at("art"))) {
      if (entry.is_regular_file()) present.push_back(fs::relative(entry.path(), project));
    }
    std::ranges::sort(present);
    if (present.empty()) return put("art/hero.png", make_png(1));
    const std::string chosen = present[random_() % present.size()];
    const std::string ending = chosen.substr(chosen.find('.'));
    const std::string fresh = concat({"art/", random_() % 2, "/", random_() % 4});
    const std::uint32_t choice = random_() % 6;
    if (choice == 0) move(chosen, fresh + ending);
    if (choice == 1) fs::remove(at(chosen));
    if (choice == 2) put(fresh + ".png", make_png(random_() % 9));
    if (choice == 3 && ending == ".png")
      put(chosen, make_png(random_() % 9, 8 + (random_() % 2 * 4)));
    if (choice == 4)
      put(fresh + ".prefab.json", concat({R"({"values": {"next": ")", fresh, "\"}}"}));
    if (choice == 5) {
      const std::string name = chosen.substr(0, chosen.find('.'));
      put("scenes/main.scene.json",
          concat({R"({"entities": [{"values": {"x": ")", name, "\"}}]}"}));
    }
  }

private:
  std::minstd_rand random_{7};
};

TEST_F(RandomEdits, after_any_edits_moves_and_deletes_a_cook_equals_a_clean_one) {
  put("project.json", R"({"content": {"sets": {"some": ["art/**/?"]}}})");
  put("art/0/0.png", make_png(0));
  int successes = 0;
  for (int round = 0; round < 25; ++round) {
    step();
    step();
    const auto clean = clean_cook_of_a_copy();
    ASSERT_EQ(cook(), clean.has_value()) << round << testing::PrintToString(problems());
    if (clean) {
      ASSERT_TRUE(*clean == files_in(out)) << round;
      ++successes;
    }
    // Whatever needs a file that was deleted goes too.
    for (const Diagnostic& problem : report.diagnostics) {
      if (problem.severity == Severity::error) fs::remove(problem.place.file);
    }
  }
  EXPECT_GT(successes, 12);
}

}  // namespace
}  // namespace tw::test
