#include <bit>
#include <cmath>
#include <limits>
#include <random>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/core/fault.hpp>
#include <tickwork/json/json_reader.hpp>
#include <tickwork/json/json_writer.hpp>

namespace tw {
namespace {

using testing::HasSubstr;
using namespace std::string_view_literals;

Json parsed(std::string_view text) {
  Result<Json> json = parse_json(text, "a.json");
  EXPECT_TRUE(json) << to_string(json.error());
  return json.value_or(Json{});
}

std::string refusal(std::string_view text, const JsonLimits& limits = {}) {
  const Result<Json> json = parse_json(text, "a.json", limits);
  return json ? "accepted" : to_string(json.error());
}

Json random_json(std::mt19937_64& random, int depth) {
  switch (random() % (depth > 0 ? 8 : 6)) {
    case 0:
      return nullptr;
    case 1:
      return random() % 2 == 0;
    case 2:
      return static_cast<std::int64_t>(random());
    case 3:
      return static_cast<std::uint64_t>(random());
    case 4:
      return static_cast<double>(static_cast<std::int32_t>(random())) / 1000;
    case 5:
      return concat({"\"\\\n\x7f é世🙂", static_cast<char>(random() % 128)});
    default:
      break;
  }
  Json container = random() % 2 == 0 ? Json::array() : Json::object();
  for (auto count = random() % 5; count > 0; --count) {
    Json item = random_json(random, depth - 1);
    if (container.is_array()) {
      container.push_back(std::move(item));
    } else {
      container.set(concat({"k\t", count}), std::move(item));
    }
  }
  return container;
}

TEST(Json, every_key_and_value_knows_its_line_and_column_in_characters) {
  const Json json = parsed("{\"é世\": [1.5e3,\"a\\\"],\", null],\n  \"b\" : {\"c\":false}}");
  EXPECT_EQ(json.place(), (Place{"a.json", 1, 1}));
  EXPECT_EQ(json.at("é世").place(), (Place{"a.json", 1, 8}));
  EXPECT_EQ(json.at("é世").at(1).place(), (Place{"a.json", 1, 15}));
  EXPECT_EQ(json.at("é世").at(2).place(), (Place{"a.json", 1, 24}));
  EXPECT_EQ(json.members()[1].place(), (Place{"a.json", 2, 3}));
  EXPECT_EQ(json.at("b").at("c").place(), (Place{"a.json", 2, 14}));
}

TEST(Json, marks_and_line_endings_change_neither_value_nor_place) {
  const Json clean = parsed("[\n\"é🙂\"]");
  for (const std::string_view text :
       {"\xef\xbb\xbf[\n\"é🙂\"]"sv, "[\r\n\"é🙂\"]\r\n"sv, "[\r\"é🙂\"]"sv,
        "\xff\xfe[\0\n\0\"\0\xe9\0\x3d\xd8\x42\xde\"\0]\0"sv,
        "\xfe\xff\0[\0\n\0\"\0\xe9\xd8\x3d\xde\x42\0\"\0]"sv}) {
    const Json json = parsed(text);
    EXPECT_EQ(json, clean);
    EXPECT_EQ(hash_json(json), hash_json(clean));
    EXPECT_EQ(json.at(0).place(), (Place{"a.json", 2, 1}));
  }
}

TEST(Json, integers_are_exact_at_both_ends) {
  const Json json =
      parsed("[-9223372036854775808, 18446744073709551615, 9007199254740993, 3.0, 1e30]");
  EXPECT_EQ(json.at(0).as_int64(), INT64_MIN);
  EXPECT_FALSE(json.at(0).fits_uint64());
  EXPECT_EQ(json.at(1).as_uint64(), UINT64_MAX);
  EXPECT_FALSE(json.at(1).fits_int64());
  EXPECT_NE(json.at(2), Json(9007199254740992.0));
  EXPECT_EQ(json.at(3).as_int64(), 3);
  EXPECT_FALSE(json.at(4).fits_int64());
}

TEST(Json, each_usual_slip_is_named_at_its_place) {
  const std::initializer_list<std::pair<std::string_view, std::string_view>> slips = {
      {"", "1:1: error: the file is empty"},
      {"{\"a\": 1,\n}", "1:8: error: JSON allows no comma after"},
      {"[1, ]", "1:3: error: JSON allows no comma after"},
      {"{\"a\": 1\n \"b\": 2}", "2:2: error: expected ',' or '}', but found '\"b\"'"},
      {"[1 2]", "1:4: error: expected ',' or ']'"},
      {"[1,,2]", "1:4: error: expected a value"},
      {"{\"a\" 1}", "1:6: error: expected ':'"},
      {"{a: 1}", "1:2: error: expected a key in quotes, but found 'a'"},
      {"{\"a\": True}", "1:7: error: expected a value, but found 'True'"},
      {"{\"a\": .5}", "1:7: error: expected a value, but found '.5'"},
      {"{'a': 1}", "1:2: error: JSON has no single quotes"},
      {"{\"a\": “b”}", "1:7: error: this is a curly quote"},
      {"{\n// why\n}", "2:1: error: JSON has no comments"},
      {"{\n<<<<<<< HEAD\n}", "2:1: error: this is a conflict marker"},
      {"[\"art\\hero\"]", "1:7: error: this backslash"},
      {"[\"caf\xe9 \"]", "error: this text is not valid UTF-8"},
      {"[\"open\n]", "1:7: error: this text runs into a line break"},
      {"[\"open", "1:2: error: this text has no closing quote"},
      {"{\"a\": [1,", "1:10: error: the file ends in the middle"},
      {"{} {}", "1:4: error: expected the end of the file"},
      {"{}\0x"sv, "1:3: error: expected the end of the file"},
      {"[1e999]", "1:2: error: this number is too large"},
      {"{\"a\": 1,\n\"b\": 2,\n\"a\": 3}", "3:1: error: 'a' was given already, on line 1"}};
  for (const auto& [text, expected] : slips) {
    EXPECT_THAT(refusal(text), HasSubstr(std::string(expected))) << text;
  }
}

TEST(Json, input_past_a_limit_is_refused) {
  EXPECT_EQ(refusal(std::string(128, '[') + std::string(128, ']')), "accepted");
  EXPECT_THAT(refusal(std::string(1'000'000, '[')), HasSubstr("1:129: error: values are nested"));
  EXPECT_THAT(refusal("[1,2,3]", {.max_values = 3}), HasSubstr("more than 3 values"));
  EXPECT_THAT(refusal("[1,2,3]", {.max_size_bytes = 6}), HasSubstr("json.too_large"));
}

TEST(Json, editing_keeps_the_order_of_members) {
  Json json = parsed(R"({"hp": 3, "old": [1, 3], "gone": 0, "box": {"inner": true}})");
  json.set("hp", 4);
  EXPECT_TRUE(json.rename("old", "new"));
  json.at("new").insert_at(1, 2);
  json.at("new").erase_at(0);
  EXPECT_TRUE(json.erase("gone"));
  EXPECT_FALSE(json.erase("gone"));
  json.at("box") = json.at("box").at("inner");
  json.set("speed", 0.1F);
  EXPECT_EQ(to_string(json), R"({"hp":4,"new":[2,3],"box":true,"speed":0.1})");
  EXPECT_TRUE(json.rename("speed", "hp"));
  EXPECT_EQ(to_string(json), R"({"new":[2,3],"box":true,"hp":0.1})");
}

TEST(Json, equality_is_by_meaning) {
  EXPECT_EQ(parsed(R"({"a": 1, "b": [2]})"), parsed(R"({"b": [2.0], "a": 1})"));
  EXPECT_NE(parsed("[1, 2]"), parsed("[2, 1]"));
  EXPECT_NE(parsed(R"({"a": 1})"), parsed(R"({"b": 1})"));
  EXPECT_NE(parsed("[]"), parsed("{}"));
  EXPECT_NE(parsed("-1"), parsed("18446744073709551615"));
}

TEST(Json, the_hash_follows_a_numbers_value_and_not_its_spelling) {
  EXPECT_EQ(hash_json(parsed("[32, 0.5, 1000]")), hash_json(parsed("[32.0, 0.50, 1e3]")));
  EXPECT_NE(hash_json(parsed("0")), hash_json(parsed("-0.0")));
  EXPECT_NE(hash_json(parsed("1")), hash_json(parsed("\"1\"")));
}

TEST(Json, asking_for_the_wrong_kind_faults_at_the_values_place) {
  try {
    std::ignore = parsed("\n \"abc\"").as_int64();
    FAIL();
  } catch (const Fault& fault) {
    EXPECT_EQ(fault.diagnostic().place, (Place{"a.json", 2, 2}));
  }
}

TEST(JsonWriter, any_tree_reads_back_the_same_in_both_styles) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 500; ++round) {
    const Json json = random_json(random, 4);
    ASSERT_EQ(parsed(to_string(json)), json);
    ASSERT_EQ(parsed(to_string(json, JsonStyle::readable)), json);
  }
}

TEST(JsonWriter, floats_read_back_to_the_same_bits) {
  std::vector<float> numbers = {0.0F,
                                -0.0F,
                                7.038531e-26F,
                                0x1p-149F,
                                0x1.fffffep127F,
                                1.2345679e10F,
                                std::numeric_limits<float>::infinity()};
  std::mt19937 random(2);
  while (numbers.size() < 20'000) {
    const auto number = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
    if (!std::isnan(number)) numbers.push_back(number);
  }
  for (const float number : numbers) {
    const auto bits = std::bit_cast<std::uint32_t>(number);
    const std::string text = JsonWriter().value(number).take();
    ASSERT_EQ(std::bit_cast<std::uint32_t>(read_float(parsed(text), "x").value()), bits) << text;
    ASSERT_EQ(std::bit_cast<std::uint32_t>(Json(number).as_float()), bits) << text;
  }
  EXPECT_EQ(JsonWriter().value(std::nanf("")).take(), "\"nan\"");
}

TEST(JsonWriter, the_readable_style_has_one_value_a_line_but_keeps_vectors_whole) {
  EXPECT_EQ(to_string(parsed(R"({"at":[1,2.5],"tags":["a"],"none":{}})"), JsonStyle::readable),
            "{\n  \"at\": [1, 2.5],\n  \"tags\": [\n    \"a\"\n  ],\n  \"none\": {}\n}");
}

TEST(JsonWriter, colour_codes_and_invalid_utf8_still_give_valid_json) {
  const std::string text = to_string(Json("\x1b[1m\xff é \xed\xa0\x80 \xc0\xaf \xe4\xb8"));
  EXPECT_EQ(parsed(text).as_string(), "\x1b[1m� é ��� �� ��");
}

TEST(JsonWriter, calls_that_would_not_be_json_fault) {
  EXPECT_THROW(JsonWriter().begin_object().value(1), Fault);
  EXPECT_THROW(JsonWriter().begin_array().key("a"), Fault);
  EXPECT_THROW(JsonWriter().begin_array().end_object(), Fault);
  EXPECT_THROW(JsonWriter().value(1).value(2), Fault);
}

TEST(ObjectReader, reports_every_problem_and_goes_on_with_fallbacks) {
  const Json json = parsed("{\"health\": \"abc\",\n\"speed\": 11,\n\"helth\": 1,\n\"on\": true}");
  Diagnostics problems;
  ObjectReader reader(json, "the unit", problems);
  EXPECT_EQ(reader.integer("health", 7, 0, 100), 7);
  EXPECT_EQ(reader.number("speed", 2, 0, 10), 2);
  EXPECT_TRUE(reader.boolean("on", false));
  EXPECT_EQ(reader.required("name"), nullptr);
  reader.refuse_unknown_keys();
  ASSERT_EQ(problems.size(), 4U);
  EXPECT_EQ(problems[0].message, "'health' must be a whole number, but it is the text \"abc\"");
  EXPECT_EQ(problems[1].remedy, "Give a number from 0 to 10.");
  EXPECT_EQ(problems[2].message, "the unit has no 'name'");
  EXPECT_EQ(problems[3].place, (Place{"a.json", 3, 1}));
  EXPECT_EQ(problems[3].remedy, "Did you mean 'health'?");
}

}  // namespace
}  // namespace tw
