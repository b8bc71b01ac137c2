#include "code_names.hpp"
#include "cook_case.hpp"
#include "text_rules.hpp"

namespace tw::test {
namespace {

class References : public CookCase {
protected:
  Texts images() {
    const Content content = cooked();
    Texts names;
    for (const ImageAsset& image : content.images()) names.emplace_back(image.name.text());
    return names;
  }
  Result<std::vector<Cook::Link>> why(std::string_view asset) {
    Cook run(request, tools);
    std::ignore = run.plan();
    return run.why(asset);
  }
  std::string id_of(std::string_view path) { return why(path).value().back().id; }
};

TEST_F(References, a_layout_brings_its_theme_and_pictures_and_every_language_ships) {
  put("art/panel.png", make_png(2));
  put("view/hud.cpp", R"(TW_GAME_UI("ui/hud"))");
  put("ui/hud.ui.json", R"({"format": 1, "theme": "ui/look", "root": {"type": "box"}})");
  put("ui/look.theme.json", R"({"format": 1, "styles": {"box": {"sheet": "art/panel"}}})");
  put("ui/ru.strings.json", R"({"format": 1, "language": "ru", "strings": {"yes": "Да"}})");
  EXPECT_THAT(images(), UnorderedElementsAre("art/hero", "art/panel"));
  EXPECT_EQ(cooked().stored("strings").size(), 1U);

  put("ui/hud.ui.json", "{\"format\": 1, \"root\":\n{\"type\": \"box\", \"if\": \"a +\"}}");
  EXPECT_THAT(problems_of_a_cook(), ElementsAre(HasSubstr("ui/hud.ui.json:2:23: error")));
}

TEST_F(References, only_what_a_root_reaches_is_shipped) {
  for (const char* name : {"unused", "bolt", "coin", "logo", "tile_1", "tile_2", "tile_old"}) {
    put(concat({"art/", name, ".png"}), make_png(2));
  }
  put("art/broken and unused.png", "junk");
  put("prefabs/bolt.prefab.json", R"({"children": [{"sprite": {"sheet": "art/bolt"}}]})");
  put("loot.pool.json", R"({"weights": {"prefabs/bolt": 1}})");
  put("view/hud.cpp", "// \"art/unused\"\ndraw(\"art/\" \"coin\", \"loot\");");
  put("project.json", R"({"content": {"preload": ["art/logo"], "sets": {"tiles": ["art/tile_*"]},
                                      "exclude": ["**/*_old"]}})");
  EXPECT_THAT(images(), UnorderedElementsAre("art/hero", "art/bolt", "art/coin", "art/logo",
                                             "art/tile_1", "art/tile_2"));
  const auto chain = why("art/bolt.png").value();
  ASSERT_EQ(chain.size(), 3U);
  EXPECT_EQ(chain[0].place, (Place{at("view/hud.cpp"), 2, 21}));
  EXPECT_EQ(chain[2].reason, "named by prefabs/bolt.prefab.json");
  EXPECT_EQ(why("art/tile_2").value().at(0).reason, "in the set 'tiles'");
  EXPECT_THAT(why("art/unused").error().message, HasSubstr("no root reaches it"));
  EXPECT_THAT(why("art/tile_old").error().message, HasSubstr("content.exclude"));
  EXPECT_THAT(why("art/blot").error().remedy, HasSubstr("'art/bolt'"));

  put("project.json", R"({"content": {"scenes": [], "names_in_code": false}})");
  EXPECT_THAT(images(), IsEmpty());
  request.start_scene = "scenes/main";
  EXPECT_THAT(images(), ElementsAre("art/hero"));
  request.everything = true;
  EXPECT_THAT(problems_of_a_cook(), ElementsAre(HasSubstr("art/broken and unused.png: error")));
}

TEST_F(References, a_fresh_clone_ships_a_declared_sound_and_names_a_deleted_texture) {
  using namespace std::string_literals;
  put("sounds/step.wav",
      "RIFF(\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x80\x3e\0\0\2\0\x10\0"
      "data\4\0\0\0\1\2\3\4"s);
  put("project.json", R"({"content": {"sets": {"steps": ["sounds/*"]}}})");
  EXPECT_EQ(cooked().stored("sound").size(), 1U);
  fs::remove_all(request.work_folder);
  fs::remove(at("art/hero.png"));
  fs::remove(at("art/hero.sheet.json"));
  for (int time = 0; time < 2; ++time) {
    EXPECT_THAT(problems_of_a_cook(),
                ElementsAre(HasSubstr("main.scene.json:1:36: error: 'art/hero.png' is gone, and "
                                      "scenes/main.scene.json needs it")));
  }
}

TEST_F(References, a_move_breaks_no_name_in_scenes_settings_or_code) {
  put("src/game.cpp", R"(auto coin = "art/coin";)");
  put("art/coin.png", make_png(2));
  put("art/coin.png.import.json", R"({"texture": "data", "sprite": true})");
  const std::vector<std::uint8_t> pixels = cooked().image("art/coin")->pixels;
  const std::string id = id_of("art/coin.png");

  move("art/coin.png", "items/gold.png");
  move("art/hero.png", "people/knight.png");
  move("scenes/main.scene.json", "levels/first.scene.json");
  rerun_as_a_clean_cook_would();
  put("items/gold.png", make_png(3));
  move("items/gold.png", "treasure/gold.png");
  move("art/hero.sheet.json", "people/knight.sheet.json");
  const Content content = cooked();
  EXPECT_NE(content.image("art/coin")->pixels, pixels);
  EXPECT_EQ(content.stored("texture").size(), 1U);
  EXPECT_EQ(content.sheet("art/hero")->frames.size(), 9U);
  EXPECT_EQ(content.images().size(), 2U);
  EXPECT_NE(content.scene(content.settings.start_scene), nullptr);
  EXPECT_NE(content.scene("levels/first"), nullptr);
  EXPECT_EQ(id_of("treasure/gold.png"), id);

  // A new file takes its name back.
  put("art/coin.png", make_png(2));
  EXPECT_EQ(cooked().image("art/coin")->pixels, pixels);
  EXPECT_NE(id_of("art/coin.png"), id);
}

TEST_F(References, a_texture_is_moved_under_unsaved_edits_and_then_copied_with_its_id) {
  rerun();
  const std::string id = id_of("art/hero.png");
  const std::string saved = bytes_at(at("scenes/main.scene.json"));
  request.unsaved = {
      {"scenes/main.scene.json",
       concat({R"({"entities": [{"id": "new", "sprite": {"sheet": "id:)", id, "\"}}]}"})}};
  move("art/hero.png", "art/knight.png");
  const Content content = cooked();
  const Json& entity = content.scene("scenes/main")->at("entities").at(0);
  EXPECT_EQ(entity.at("id"), "new");
  EXPECT_EQ(entity.at("sprite").at("sheet"), "art/knight");
  EXPECT_NE(content.image("art/knight"), nullptr);
  EXPECT_EQ(bytes_at(at("scenes/main.scene.json")), saved);

  put("art/copy.png", make_png(1));
  EXPECT_THAT(problems_of_a_cook(), IsEmpty());
  put("art/copy.png.import.json", concat({R"({"id": ")", id, "\"}"}));
  EXPECT_THAT(
      problems_of_a_cook(),
      Contains(HasSubstr(concat({"'art/knight.png' and 'art/copy.png' have the same ID, ", id}))));
}

TEST_F(References, ids_survive_a_merge_conflict_and_any_line_endings) {
  rerun();
  const std::string before = bytes_at(at("assets.lock"));
  const std::string id = id_of("art/hero.png");
  move("art/hero.png", "art/knight.png");
  rerun();
  const std::string after = bytes_at(at("assets.lock"));
  std::string merged = "\xef\xbb\xbf";
  for (const char letter :
       concat({"<<<<<<< ours\n", before, "=======\n", after, ">>>>>>> theirs\n"})) {
    merged += letter == '\n' ? "\r\n" : std::string(1, letter);
  }
  put("assets.lock", merged);
  rerun();
  EXPECT_EQ(bytes_at(at("assets.lock")), after);
  EXPECT_EQ(id_of("art/knight.png"), id);

  put("assets.lock", after + "nonsense\n");
  EXPECT_THAT(problems_of_a_cook(), ElementsAre(HasSubstr("assets.lock:7:1: error")));
  EXPECT_EQ(bytes_at(at("assets.lock")), after + "nonsense\n");
}

TEST_F(References, every_problem_is_reported_at_once_before_any_work) {
  put("scenes/main.scene.json", R"({"entities": [
    {"sprite": {"sheet": "art/hero"}},
    {"sprite": {"sheet": "art/heor"}},
    {"values": {"icon": "art/HERO"}},
    {"sprite": {"sheet": "art/paint"}},
    {"sprite": {"sheet": "art/huge"}},
    {"sprite": {"sheet": "secret/map"}},
    {"prefab": "prefabs/a"}]})");
  put("project.json", R"({"content": {"exclude": ["secret"]}})");
  put("secret/map.png", make_png(1));
  put("art/paint.psd", "8BPS");
  put("art/huge.png", png_start(16385, 1) + png_chunk("IDAT") + png_chunk("IEND"));
  put("prefabs/a.prefab.json", R"({"prefab": "prefabs/b"})");
  put("prefabs/b.prefab.json", R"({"children": [{"prefab": "prefabs/a"}]})");
  for (const char* name : {"art/Élan.png", "art/élan.png", "Art/x.png", "art/aux.png"}) {
    put(name, make_png(2));
  }
  Texts imported;
  tools.on_progress = [&](const CookProgress& progress) { imported.emplace_back(progress.name); };
  EXPECT_THAT(problems_of_a_cook(),
              UnorderedElementsAre(
                  HasSubstr("Did you mean 'art/hero'?"), HasSubstr("asset.wrong_case"),
                  HasSubstr("no importer reads 'art/paint.psd'"), HasSubstr("16384"),
                  HasSubstr("asset.excluded"), HasSubstr("prefabs/a -> prefabs/b -> prefabs/a"),
                  HasSubstr("same name as 'art/Élan.png'"), HasSubstr("only by case from 'Art'"),
                  HasSubstr("name of a device")));
  EXPECT_THAT(imported, testing::Not(Contains("art/hero.png")));
}

TEST_F(References, a_part_in_the_wrong_case_and_settings_of_no_file_are_pointed_out) {
  put("fx/a.note", "read Common.part");
  put("fx/common.part", "text");
  put("art/hero.import.json", "{}");
  request.roots = {"fx"};
  EXPECT_THAT(problems_of_a_cook(), AllOf(Contains(HasSubstr("is spelt 'fx/common.part'")),
                                          Contains(HasSubstr("asset.unused_settings"))));
}

TEST_F(References, a_name_that_was_not_shipped_is_refused_with_the_way_to_ship_it) {
  put("art/tile_1.png", make_png(2));
  const Content content = cooked();
  EXPECT_EQ(content.sheet("art/tile_1"), nullptr);
  EXPECT_THAT(content.suggest(AssetKind::sheet, "art/tile_1"), HasSubstr("content.sets"));
}

TEST_F(References, the_cook_only_adds_to_what_the_plan_reported) {
  put("project.json", R"({"content": {"include": ["none/*", "a"]}})");
  put("a.ttf", "junk");
  EXPECT_THAT(problems_of_a_cook(), ElementsAre(HasSubstr("asset.no_match"), HasSubstr("a.ttf")));
}

TEST_F(References, the_manifest_gives_each_id_its_source_its_needs_and_what_was_cooked) {
  rerun();
  move("art/hero.png", "art/héro.png");
  request.roots = {"art/héro"};
  rerun();
  const Json assets = parse_json(bytes_at(out + "/manifest.json"), "").value().at("assets");
  ASSERT_EQ(assets.size(), 3U);
  const Json& image = assets.at(id_of("art/héro.png"));
  EXPECT_EQ(image.at("source"), "art/héro.png");
  EXPECT_EQ(image.at("revision"), to_hex(answer_for_bytes(make_png(1))));
  EXPECT_EQ(image.at("variant"), "baseline");
  ASSERT_EQ(image.at("cooked").size(), 2U);
  EXPECT_EQ(image.at("cooked").at(0).at("name"), "art/hero");
  EXPECT_EQ(image.at("cooked").at(1).at("type"), "image");
  EXPECT_EQ(image.at("cooked").at(1).at("pack"), first_pack);
  const Json& needs = assets.at(id_of("scenes/main")).at("dependencies");
  EXPECT_THAT((Texts{needs.at(0).as_string(), needs.at(1).as_string()}),
              UnorderedElementsAre(id_of("art/héro.png"), id_of("art/hero.sheet.json")));
}

TEST_F(References, an_asset_of_another_kind_does_not_do) {
  put("scenes/main.scene.json", R"({"entities": [{"prefab": "art/hero"}]})");
  EXPECT_THAT(problems_of_a_cook(), Contains(HasSubstr("there is no prefab named 'art/hero'")));
}

TEST_F(References, files_and_json_are_refused_just_past_their_limits) {
  request.roots = {"data"};
  put("data/deep.json", std::string(256, '[') + std::string(256, ']'));
  EXPECT_NE(cooked().data("data/deep"), nullptr);
  put("data/deep.json", std::string(257, '[') + std::string(257, ']'));
  fs::resize_file(at("art/hero.png"), max_source_bytes + 1);
  EXPECT_THAT(problems_of_a_cook(), AllOf(Contains(HasSubstr("data/deep.json:1:")),
                                          Contains(HasSubstr("file.too_large"))));
}

TEST(Patterns, stars_stay_in_a_folder_and_pairs_cross_them) {
  for (const char* pattern : {"art", "art/**", "**/b.png", "*/*/b.*", "art/?/b.png", "art/**/é"}) {
    EXPECT_TRUE(cook::matches_pattern(pattern, "art/é/b.png")) << pattern;
  }
  for (const char* pattern : {"ar", "*.png", "art/*.png", "**/.png", "art/é?/b.png", "Art"}) {
    EXPECT_FALSE(cook::matches_pattern(pattern, "art/é/b.png")) << pattern;
  }
}

TEST(CodeNames, only_real_literals_count) {
  Texts found;
  for (const AssetReference& literal : cook::literals_in(R"code(#include "no/header"
      /* "no" */ f(1'000, "one", '"', "t\"wo", R"x(th")ree)x", u8"four"); // "no")code",
                                                         "a.cpp")) {
    found.push_back(literal.name);
  }
  EXPECT_THAT(found, ElementsAre("one", "t\"wo", "th\")ree", "four"));
}

}  // namespace
}  // namespace tw::test
