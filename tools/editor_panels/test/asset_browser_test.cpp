#include "desk.hpp"

namespace tw::editor::test {
namespace {

void enter_folder(Level& level, const std::string& folder) {
  level.driver.double_click(level.driver.point_of("asset:" + folder));
  level.settle();
}

TEST(AssetBrowser, a_dropped_file_is_imported_into_the_open_folder_and_undo_takes_it_out) {
  const TestProject desktop({{"мой кот.png", a_png()}});
  Level level({"assets"});
  enter_folder(level, "prefabs");
  EXPECT_TRUE(level.ui.drop({"files", Json::array({desktop.folder + "/мой кот.png"})},
                            level.driver.point_of("assets.grid")));
  level.settle();
  EXPECT_EQ(level.read("prefabs/мой кот.png"), a_png());
  EXPECT_EQ(level.editor.selection().asset, "prefabs/мой кот.png");
  level.undo();
  EXPECT_THAT(level.driver.texts(), Not(Contains("мой кот")));
}

TEST(AssetBrowser, what_names_an_asset_follows_it_when_it_is_renamed_or_moved) {
  Level level({"assets"});
  enter_folder(level, "art");
  level.text_answer = "people";
  level.click("Import or make an asset");
  level.click("New folder…");
  level.click("asset:art/hero.png");
  level.text_answer = "knight";
  level.driver.press("F2");
  level.settle();
  level.drag("asset:art/knight.png", "asset:art/people");
  EXPECT_EQ(level.stored("turret", "sprite", "prefabs/tank.prefab.json"),
            R"({"sheet":"art/people/knight"})");
  level.click("asset:art/people/knight.png");
  level.driver.press("Delete");
  level.settle();
  EXPECT_EQ(level.read("art/people/knight.png"), "");
}

TEST(AssetBrowser, each_kind_of_new_document_is_one_that_the_service_accepts) {
  Level level({"assets", "inspector"});
  level.text_answer = "two";
  for (const char* const title : {"New particle style…", "New prefab…", "New scene…"}) {
    level.click("folder:");
    level.click("Import or make an asset");
    level.click(title);
  }
  EXPECT_NE(level.editor.find_asset("fx/two"), nullptr);
  EXPECT_NE(level.editor.find_asset("prefabs/two"), nullptr);
  EXPECT_EQ(level.editor.document()->path, "scenes/two.scene.json");
  EXPECT_THAT(level.notices, IsEmpty());
}

TEST(AssetBrowser, an_image_is_cut_into_frames_of_the_size_that_is_typed) {
  Level level({"assets", "inspector"});
  enter_folder(level, "art");
  const auto cut = [&](const std::string& size) {
    level.text_answer = size;
    level.click("asset:art/hero.png", MouseCode::right);
    level.click("Cut into frames…");
    return level.stored("", "grid", "art/hero.sheet.json");
  };
  EXPECT_EQ(cut("wide"), "absent");
  EXPECT_THAT(level.notices, ElementsAre(HasSubstr("'wide' is not a size")));
  EXPECT_EQ(cut("14 × 13"), R"({"size":[14,13]})");
  EXPECT_EQ(level.shown("grid.size[1]"), 13);
  EXPECT_EQ(cut("7"), R"({"size":[7,7]})");
}

TEST(AssetBrowser, the_first_import_setting_makes_its_file) {
  Level level({"assets", "inspector"});
  enter_folder(level, "art");
  level.click("asset:art/hero.png");
  level.click("texture");
  level.click("normal");
  level.click("mips");
  level.editor.submit("save", Json::object({{"documents", Json::array()}}));
  level.settle();
  EXPECT_EQ(json_literal(level.read("art/hero.png.import.json")),
            json_literal(R"({"texture": "normal", "mips": false})"));
}

TEST(AssetBrowser, says_why_an_asset_is_shipped_or_that_it_is_not) {
  Files files = small_level();
  files["art/spare.png"] = a_png() + " ";
  Level level({"assets", "inspector"}, files);
  enter_folder(level, "art");
  const auto reasons_for = [&](const std::string& path) {
    level.click("asset:" + path, MouseCode::right);
    level.click("Why is this included?");
    EXPECT_TRUE(level.editor.update_until([&] {
      level.driver.frame();
      return level.driver.find("Following references…") == nullptr;
    }));
    return level.driver.texts();
  };
  EXPECT_THAT(reasons_for("art/spare.png"), Contains(HasSubstr("this is not shipped")));
  EXPECT_THAT(reasons_for("art/hero.png"),
              Contains(HasSubstr("named by prefabs/tank.prefab.json")));
  level.click("prefabs/tank.prefab.json");
  EXPECT_EQ(level.editor.document()->path, "prefabs/tank.prefab.json");
}

}  // namespace
}  // namespace tw::editor::test
