#include <cstring>
#include <limits>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/state/diff.hpp>
#include <tickwork/state/json_form.hpp>
#include <tickwork/state/map.hpp>

namespace tw {
namespace {

using testing::HasSubstr;

enum class Mood : std::uint8_t { calm, angry, asleep = 63 };

struct Unit {
  int health = 10;
  Vec2 position;
  Mood mood = Mood::calm;
  Vector<Name> items;
  int flash_ticks = 0;

  TW_FIELDS(health, position, mood, items, tw::cosmetic(flash_ticks))
};

struct Captain : Unit {
  String title;
  std::optional<Color> banner;
  Map<Name, int> stock;
  Map<int, bool> posts;
  std::array<std::int8_t, 2> ranks{};
  bool selected = false;

  TW_EXTENDS(Unit)
  TW_FIELDS(title, banner, stock, posts, ranks, tw::unverified(selected))
};

struct Recruit : Captain {};

struct Branch {
  Vector<Branch> branches;

  TW_FIELDS(branches)
};

struct Padded {
  std::uint8_t small = 1;
  double large = 2;

  TW_FIELDS(small, large)
};

template <class T>
std::uint64_t hash_of(const T& value, bool verified_only = false) {
  StateHasher hasher(verified_only);
  hasher.add(value);
  return hasher.finish();
}

Json parsed(std::string_view text) { return parse_json(text, "unit.json").value(); }

template <class T>
std::string problem_reading(std::string_view text) {
  return to_string(from_json<T>(parsed(text)).error());
}

Captain veteran() {
  Captain captain;
  captain.health = -3;
  captain.position = {0.1F, -2};
  captain.mood = Mood::asleep;
  captain.items = {"sword", "map"};
  captain.title = "Капитан of the long, long watch";
  captain.banner = Color{1, 0.5F, 0, 1};
  captain.stock = {{Name("gold"), 7}};
  captain.posts = {{2, true}};
  captain.ranks = {-128, 127};
  return captain;
}

TEST(declared_state, json_is_readable_and_reads_back) {
  const Json json = to_json(veteran());
  EXPECT_EQ(to_string(json),
            R"({"health":-3,"position":[0.1,-2],"mood":"asleep","items":["sword","map"],)"
            R"("flash_ticks":0,"title":"Капитан of the long, long watch","banner":[1,0.5,0,1],)"
            R"("stock":{"gold":7},"posts":[[2,true]],"ranks":[-128,127],"selected":false})");
  EXPECT_EQ(hash_of(from_json<Captain>(json).value()), hash_of(veteran()));
}

TEST(declared_state, a_type_that_declares_nothing_has_the_fields_of_its_base) {
  EXPECT_EQ(to_json(Recruit{veteran()}), to_json(veteran()));
  EXPECT_EQ(type_of<Recruit>().name, "Recruit");
  EXPECT_EQ(&type_of<Captain>().extends(), &type_of<Unit>());
}

TEST(declared_state, a_type_may_contain_itself) {
  const Json json = parsed(R"({"branches":[{"branches":[{"branches":[]}]}]})");
  EXPECT_EQ(to_json(from_json<Branch>(json).value()), json);
}

TEST(declared_state, names_leave_out_scopes_and_template_arguments) {
  EXPECT_EQ(type_name<Unit>, "Unit");
  EXPECT_EQ((type_name<std::pair<Unit, std::pair<int, Mood>>>), "pair");
  EXPECT_EQ(type_name<Vector<Unit>::value_type>, "Unit");
  EXPECT_EQ(type_of<std::int64_t>().name, "int64");
}

TEST(declared_state, an_enumerator_with_no_name_is_a_number) {
  EXPECT_EQ(to_json(Mood::calm), Json("calm"));
  EXPECT_EQ(to_json(std::bit_cast<Mood>(std::uint8_t{2})), Json(2));
  EXPECT_EQ(to_json(std::bit_cast<Mood>(std::uint8_t{200})), Json(200));
}

TEST(declared_state, the_hash_sees_every_field_but_the_cosmetic_ones) {
  const Json original = to_json(veteran());
  const Json changes = parsed(R"({"health":1,"position":[0.1,2],"mood":"angry","items":["sword"],
      "flash_ticks":9,"title":"x","banner":null,"stock":{"gold":8},"posts":[[3,true]],
      "ranks":[0,127],"selected":true})");
  for (const JsonMember& change : changes.members()) {
    Json json = original;
    json.set(change.key, change.value);
    const Captain changed = from_json<Captain>(json).value();
    const bool cosmetic = change.key == "flash_ticks";
    EXPECT_EQ(hash_of(changed) == hash_of(veteran()), cosmetic) << change.key;
    EXPECT_EQ(hash_of(changed, true) == hash_of(veteran(), true),
              cosmetic || change.key == "selected")
        << change.key;
  }
}

TEST(declared_state, the_hash_ignores_padding_and_the_bits_of_a_nan) {
  Padded dirty;
  std::memset(static_cast<void*>(&dirty), 0xab, sizeof(dirty));
  dirty.small = 1;
  dirty.large = 2;
  EXPECT_EQ(hash_of(dirty), hash_of(Padded{}));
  EXPECT_EQ(hash_of(std::bit_cast<float>(0xffc00001U)), hash_of(std::bit_cast<float>(0x7fc00000U)));
}

TEST(declared_state, the_hash_is_the_same_on_every_toolchain) {
  EXPECT_EQ(to_hex(hash_of(veteran())), "cf0dfaa2dc6c705e");
}

TEST(declared_state, every_kind_of_float_survives_text) {
  const std::array<float, 5> floats{std::numeric_limits<float>::quiet_NaN(), -infinity, -0.0F,
                                    std::numeric_limits<float>::denorm_min(), 7.038531e-26F};
  const auto read = from_json<std::array<float, 5>>(parsed(to_string(to_json(floats))));
  EXPECT_EQ(hash_of(read.value()), hash_of(floats));
}

TEST(declared_state, sorted_writing_does_not_depend_on_the_order_of_declaration) {
  EXPECT_EQ(to_string(to_json(Unit{}, {.cosmetic = false, .sorted = true})),
            R"({"health":10,"items":[],"mood":"calm","position":[0,0]})");
}

TEST(declared_state, a_mistake_is_reported_with_its_place_and_a_remedy) {
  EXPECT_THAT(
      problem_reading<Unit>("{\n \"helth\": 3}"),
      AllOf(HasSubstr("unit.json:2:2"), HasSubstr("no field 'helth'"), HasSubstr("'health'")));
  EXPECT_THAT(problem_reading<Unit>(R"({"health":"abc"})"), HasSubstr("'health'"));
  EXPECT_THAT(problem_reading<Unit>(R"({"mood":"angy"})"), HasSubstr("'angry'"));
  EXPECT_THAT(problem_reading<Unit>(R"({"position":[1]})"), HasSubstr("2 numbers"));
  EXPECT_THAT(problem_reading<Captain>(R"({"ranks":[1,128]})"), HasSubstr("127"));
  EXPECT_THAT(problem_reading<Captain>(R"({"ranks":[1]})"), HasSubstr("must have 2 items"));
  EXPECT_THAT(problem_reading<Captain>(R"({"banner":"red"})"), HasSubstr("#ff8800"));
}

TEST(declared_state, a_save_may_lack_fields_and_have_old_ones) {
  const auto unit = from_json<Unit>(parsed(R"({"mana":3,"mood":"angry"})"), UnknownFields::ignore);
  EXPECT_EQ(unit.value().health, 10);
  EXPECT_EQ(unit.value().mood, Mood::angry);
}

TEST(diff, names_each_field_by_a_path_that_finds_it) {
  const Json before =
      parsed(R"({"a":{"at":[1,2],"x.y":1,"list":[{"n":0},2]},"gone":1,"zero":0.0})");
  const Json after = parsed(R"({"a":{"at":[1,3],"x.y":2,"list":[{"n":1}]},"new":1,"zero":-0.0})");
  std::vector<std::string> paths;
  for (const FieldDifference& difference : diff_states(before, after)) {
    paths.push_back(difference.path);
    const Json* found = find_at_path(after, difference.path).value();
    EXPECT_EQ(found == nullptr ? std::nullopt : std::optional(*found), difference.after);
  }
  EXPECT_THAT(paths, testing::ElementsAre("a.at", "a[\"x.y\"]", "a.list[0].n", "a.list[1]", "gone",
                                          "zero", "new"));
  EXPECT_EQ(to_string(diff_states(before, after).front()), "a.at: [1,2] -> [1,3]");
  EXPECT_EQ(diff_states(before, after, 2).size(), 2);
  EXPECT_THAT(diff_states(before, before), testing::IsEmpty());
}

TEST(diff, reports_a_change_of_order) {
  const auto found =
      diff_states(parsed(R"({"p":{"a":1,"b":2}})"), parsed(R"({"p":{"b":2,"a":1}})"));
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(to_string(found.front()), R"(p: ["a","b"] -> ["b","a"])");
}

TEST(diff, a_malformed_path_is_an_error) {
  for (const char* path : {"a..b", ".a", "a[", "a[x]", "a[1", "a[\"b", "a[1]b", "a."}) {
    EXPECT_FALSE(find_at_path(Json(), path).has_value()) << path;
  }
}

}  // namespace
}  // namespace tw
