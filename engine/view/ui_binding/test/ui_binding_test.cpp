#include <random>

#include <gmock/gmock.h>

#include <tickwork/core/fault.hpp>
#include <tickwork/ui_binding/bound_layout.hpp>

namespace tw::ui {
namespace {

using testing::HasSubstr;

Json parsed(std::string_view text) {
  Result<Json> json = parse_json(text, "file.json");
  if (!json) throw Fault(json.error());
  return *json;
}

Result<Json> evaluate(std::string_view text) {
  static const Json values = parsed(
      R"({"lives": 2, "side": 1, "key": "b", "phase": "over", "boss": null, "золото": 7,
          "sides": [{"gold": 5}, {"gold": 9}], "map": {"a b": 1, "b": 2}})");
  return Expression::parse(text).and_then([](const Expression& expression) {
    return expression.evaluate([](auto path) { return follow_path(values, path); });
  });
}

TEST(Expressions, follow_paths_and_compare) {
  const std::pair<const char*, Json> cases[] = {{"sides[side].gold", 9},
                                                {"map['a b']", 1},
                                                {"map[key]", 2},
                                                {"золото", 7},
                                                {"sides[2].gold", {}},
                                                {"sides[99999999999999999999999]", {}},
                                                {"boss.health", {}},
                                                {"lives >= 2 && lives < 2.5", true},
                                                {"lives > 2 || phase == 'over'", true},
                                                {"lives == 2 || boss && lives == 3", true},
                                                {"!lives", false},
                                                {"boss < 1", false},
                                                {"lives != -2", true},
                                                {"boss || 'none'", "none"}};
  for (const auto& [text, expected] : cases) EXPECT_TRUE(evaluate(text) == expected) << text;
}

TEST(Expressions, say_what_is_wrong) {
  EXPECT_THAT(evaluate("sides[0].glod").error().remedy, HasSubstr("'gold'"));
  EXPECT_THAT(evaluate("lives + 1").error().message, HasSubstr("before '+ 1'"));
  for (const std::string& text : {std::string(), std::string("a["), std::string("'open"),
                                  std::string("1.2.3"), std::string(1001, 'a')}) {
    EXPECT_EQ(evaluate(text).error().code, "ui.bad_expression") << text;
  }
}

TEST(Expressions, any_text_gives_a_value_or_a_diagnostic) {
  constexpr std::array pieces{"lives", "sides", "[", "]", ".", "'", "0", "-", "!", "==", "&&", " "};
  std::mt19937 random(1);
  int values = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string text;
    for (auto left = random() % 6; left > 0; --left) text += pieces[random() % pieces.size()];
    const Result<Json> value = evaluate(text);
    values += value ? 1 : 0;
    EXPECT_TRUE(value || value.error().code.starts_with("ui.")) << text;
  }
  EXPECT_GT(values, 100);
}

TEST(Translations, take_each_languages_plural_forms) {
  const auto forms = [](std::string_view language) {
    std::string text;
    for (const double count : {0.0, 1.0, 2.0, 5.0, 11.0, 12.0, 21.0, 22.0, 1.5}) {
      text += concat({plural_form(language, count), " "});
    }
    return text;
  };
  EXPECT_EQ(forms("en"), "other one other other other other other other other ");
  EXPECT_EQ(forms("ru-RU"), "many one few many many many one few other ");
  EXPECT_EQ(forms("pl"), "many one few many many many many few other ");
  EXPECT_EQ(forms("cs"), "other one few other other other other other other ");
  EXPECT_EQ(plural_form("fr", 0), "one");
  EXPECT_EQ(plural_form("ja", 1), "other");
}

TEST(Translations, fall_back_on_the_plain_language_and_then_on_english) {
  Strings strings;
  for (const char* file :
       {R"({"format": 1, "language": "en", "strings": {"a": "en", "b": "en", "c": "en"}})",
        R"({"format": 1, "language": "pt", "strings": {"a": "pt", "b": "pt"}})",
        "\xEF\xBB\xBF{\"format\": 1,\r\n\"language\": \"pt-BR\", \"strings\": {\"a\": \"br\"}}"}) {
    ASSERT_THAT(strings.add(parsed(file)), testing::IsEmpty());
  }
  EXPECT_EQ(*strings.find("pt-BR", "a") + *strings.find("pt-BR", "b") + *strings.find("pt-BR", "c"),
            "brpten");
  EXPECT_EQ(strings.find("pt", "d"), nullptr);
  EXPECT_EQ(strings.nearest_language("pt-PT"), "pt");
  EXPECT_EQ(strings.nearest_language("de"), "en");
}

TEST(Translations, a_file_with_a_mistake_adds_nothing) {
  Strings strings;
  const Diagnostics problems = strings.add(parsed(R"({"format": 1, "language": "English",
    "strings": {"good": "Fine", "open": "{gold",
      "form": {"one": "A coin"}, "format": "{a:clok}"}})"));
  ASSERT_EQ(problems.size(), 4U);
  EXPECT_EQ(problems[0].code, "ui.bad_language");
  EXPECT_EQ(problems[1].place.line, 2);
  EXPECT_THAT(problems[2].message, HasSubstr("other"));
  EXPECT_THAT(problems[3].remedy, HasSubstr("'clock'"));
  EXPECT_THAT(strings.languages(), testing::IsEmpty());
}

TEST(BoundLayouts, are_checked_with_no_game_down_to_the_items_of_a_list) {
  const BindingSource nothing;
  const Diagnostics problems = BoundLayout(nothing).load_bound(parsed(R"({"format": 1, "root":
    {"type": "repeat", "each": "sides[",
     "item": {"type": "button", "text": "{",
              "request": "qiut"}}})"));
  std::vector<int> lines;
  for (const Diagnostic& problem : problems) lines.push_back(problem.place.line);
  EXPECT_THAT(lines, testing::UnorderedElementsAre(2, 3, 4));
}

}  // namespace
}  // namespace tw::ui
