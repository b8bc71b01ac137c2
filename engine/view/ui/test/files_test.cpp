#include <gmock/gmock.h>

#include <tickwork/files/memory_file_system.hpp>
#include <tickwork/ui/fields.hpp>
#include <tickwork/ui/layout_view.hpp>
#include <tickwork/ui_driver/driver.hpp>

namespace tw::ui {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string sample(const std::string& name) {
  return real_file_system().read(TICKWORK_SOURCE_DIR "/engine/view/ui/test/" + name, 4096).value();
}

class Files : public testing::Test {
public:
  Files() {
    ui.on_problems = [this](std::string_view, const Diagnostics& found) { problems = found; };
    files.put("options.ui.json", layout);
    files.put("ember.theme.json", theme);
    // [watch]
    ui.watch_theme(files, "ember.theme.json");
    auto& view = ui.root().add<LayoutView>();
    view.watch(files, "options.ui.json");
    ui.on_action = [this](std::string_view action, Widget& source) {
      heard.emplace_back(action, source.json_value());
    };
    // [/watch]
    driver.frame();
  }

  void save(std::string_view path, std::string_view text) {
    files.put(path, text);
    driver.wait(0.3);
  }

  const std::string layout = sample("options.ui.json");
  const std::string theme = sample("ember.theme.json");
  MemoryFileSystem files;
  Diagnostics problems;
  std::vector<std::pair<std::string, Json>> heard;
  Ui ui;
  Driver driver{ui, {400, 300}};
};

TEST_F(Files, a_layout_reports_actions_and_follows_the_language) {
  EXPECT_THAT(problems, IsEmpty());
  EXPECT_EQ(ui.focused(), ui.find("name"));
  driver.press("Tab");
  driver.press("Left");
  driver.click("Done");
  EXPECT_THAT(heard, ElementsAre(testing::Pair("volume", Json(0.7)), testing::Key("close")));
  ui.set_translator([](std::string_view) { return "Настройки"; });
  EXPECT_THAT(driver.texts(), ElementsAre("Настройки", "Done"));
}

TEST_F(Files, a_reload_keeps_what_was_entered_and_takes_what_the_file_changed) {
  driver.type("Ada");
  save("options.ui.json", replaced(replaced(layout, "Done", "Back"), "0.8", "0.2"));
  EXPECT_THAT(driver.texts(), ElementsAre("options", "Ada", "Back"));
  EXPECT_EQ(ui.find<Slider>("volume")->value(), 0.2);
  EXPECT_EQ(ui.focused(), ui.find("name"));
}

TEST_F(Files, a_byte_order_mark_and_crlf_change_nothing) {
  save("options.ui.json",
       "\xEF\xBB\xBF" + replaced(replaced(layout, "\n", "\r\n"), "Done", "Готово {} <b>"));
  EXPECT_THAT(problems, IsEmpty());
  EXPECT_THAT(driver.texts(), Contains("Готово {} <b>"));
}

struct Mistake {
  const char* from;
  const char* to;
  int line;
  const char* says;
};

TEST_F(Files, a_broken_layout_names_the_place_and_leaves_the_last_good_one) {
  const Mistake mistakes[] = {{R"("format": 1)", R"("format": 2)", 2, "format"},
                              {R"("slider")", R"("slidr")", 10, "slider"},
                              {R"("gap")", R"("gapp")", 6, "gap"},
                              {"260", "-5", 6, "a number from -1"},
                              {R"("placeholder")", R"("placeholdr")", 9, "placeholder"},
                              {R"("id": "volume")", R"("id": "name")", 10, "two widgets"},
                              {R"("step": 0.1)", R"("min": 5, "max": 2)", 10, "'min'"},
                              {R"("step": 0.1)", R"("step": -1)", 10, "step"},
                              {R"("value": 0.8)", R"("value": "loud")", 10, "a number"},
                              {R"("text": "Done")", R"("icon": "chek")", 11, "check"},
                              {R"("close"})", R"("close"},)", 11, ""}};
  for (const Mistake& mistake : mistakes) {
    save("options.ui.json", replaced(layout, mistake.from, mistake.to));
    ASSERT_EQ(problems.size(), 1U) << mistake.to;
    EXPECT_EQ(problems[0].place.file, "options.ui.json");
    EXPECT_NEAR(problems[0].place.line, mistake.line, *mistake.says == 0 ? 1 : 0) << mistake.to;
    EXPECT_THAT(to_string(problems[0]), HasSubstr(mistake.says));
    EXPECT_THAT(driver.texts(), Contains("Done"));
  }
  ASSERT_TRUE(files.remove("options.ui.json"));
  driver.wait(0.3);
  EXPECT_EQ(problems.at(0).code, "file.missing");
  save("options.ui.json", layout);
  EXPECT_THAT(problems, IsEmpty());
}

TEST_F(Files, a_layout_of_too_many_widgets_is_refused) {
  Json children = Json::array();
  for (int count = 0; count < 10'000; ++count) children.push_back(Json::object({{"type", "box"}}));
  const Json root = Json::object({{"type", "row"}, {"children", children}});
  const Diagnostics found = LayoutView().load(Json::object({{"format", 1}, {"root", root}}));
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].code, "ui.too_many_widgets");
}

TEST_F(Files, a_theme_recolours_older_rules_and_reloads) {
  const Widget& done = *driver.find("Done");
  EXPECT_EQ(done.style().background, Color::rgb(0xff8a3d));
  EXPECT_EQ(done.style().radius, 0);
  EXPECT_TRUE(ui.theme().has_icon("flag"));
  save("ember.theme.json", replaced(replaced(theme, "ff8a3d", "00ff00"), R"("radius": 0)", ""));
  EXPECT_EQ(done.style().background, Color::rgb(0x00ff00));
  EXPECT_EQ(done.style().radius, 5);
}

TEST_F(Files, a_selector_follows_states_and_ancestors_and_yields_to_the_widgets_own_style) {
  Widget& done = *driver.find("Done");
  const Color accent = ui.theme().color("accent");
  EXPECT_NE(done.style().border_color, accent);
  driver.move_to(driver.point_of("Done"));
  EXPECT_EQ(done.style().border_color, accent);
  done.parent()->set_class("card", false);
  driver.frame();
  EXPECT_NE(done.style().border_color, accent);
  done.set_style("background", "error");
  driver.frame();
  EXPECT_EQ(done.style().background, ui.theme().color("error"));
}

TEST_F(Files, a_broken_theme_names_the_place_and_leaves_the_last_good_one) {
  const Mistake mistakes[] = {{"#ff8a3d", "orange", 3, "#rrggbb"},
                              {"V2.5", "X2.5", 4, "a path"},
                              {":hover", ":hovr", 7, "hover"},
                              {".card button", ".card > button", 7, "cannot be read"},
                              {R"(: "accent")", R"(: "acent")", 7, "accent"}};
  for (const Mistake& mistake : mistakes) {
    save("ember.theme.json", replaced(theme, mistake.from, mistake.to));
    ASSERT_EQ(problems.size(), 1U) << mistake.to;
    EXPECT_EQ(problems[0].place.line, mistake.line) << mistake.to;
    EXPECT_THAT(to_string(problems[0]), HasSubstr(mistake.says));
    EXPECT_EQ(ui.theme().color("accent"), Color::rgb(0xff8a3d));
  }
}

TEST(Themes, the_pixel_theme_has_the_dark_ones_names) {
  EXPECT_TRUE(std::ranges::equal(Theme::pixel().icon_names(), Theme().icon_names()));
  EXPECT_EQ(Theme::pixel().color("panel"), Theme().color("panel"));
}

}  // namespace
}  // namespace tw::ui
