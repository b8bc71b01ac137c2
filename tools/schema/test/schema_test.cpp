#include <gtest/gtest.h>

#include <tickwork/json/json_writer.hpp>
#include <tickwork/process/process.hpp>
#include <tickwork/reactive/variable.hpp>
#include <tickwork/schema/schema.hpp>
#include <tickwork/state/catalogue.hpp>
#include <tickwork/state/describe.hpp>

namespace {

enum class Team : std::uint8_t { red, blue };

struct Squad {
  Team team = Team::blue;
  tw::Vector<Squad> followers;
  float glow = 0;
  TW_FIELDS(team, followers, tw::cosmetic(glow))
};
TW_REGISTER(Squad)

struct Gauge {
  tw::Variable<float> level;
  TW_FIELDS(level)
};
TW_REGISTER(Gauge)

struct Health {
  int max = 100;
  TW_FIELDS(max)
};
const tw::CatalogueEntry installer{"installer", "Health", &tw::type_of<Health>};
const tw::CatalogueEntry key{"key", "speed", &tw::type_of<float>};

struct Waypoint {
  int wait_ticks = 0;
  TW_FIELDS(wait_ticks)
};

struct Stop {
  int ticks = 30;
  TW_FIELDS(ticks)
};

struct Route {
  float speed = 1.5F;
  tw::Vector<Stop> stops;
  TW_FIELDS(speed, stops)
};
const tw::CatalogueEntry member{"scene_member", "route", &tw::type_of<Route>};

struct Guard : tw::Process<Guard> {
  int patience = 7;
  TW_FIELDS(patience)
  struct Patrol : State {
    tw::Vector<Waypoint> route;
    TW_FIELDS(route)
  };
  void init() { go_later<Patrol>(); }
};
TW_REGISTER(Guard)

namespace other {
struct Health {
  bool low = false;
  TW_FIELDS(low)
};
const tw::CatalogueEntry message{"message", "Alarm", &tw::type_of<Health>};
}  // namespace other

TEST(Schema, describes_records_that_contain_themselves_and_their_enumerations) {
  const tw::Json types = tw::make_schema({}).at("types");
  EXPECT_EQ(to_string(types.at("Squad").at("fields")),
            R"([{"name":"team","type":"Team"},{"name":"followers","type":"list<Squad>"},)"
            R"({"name":"glow","type":"float","cosmetic":true}])");
  EXPECT_EQ(to_string(types.at("Team")), R"({"kind":"enum","values":{"red":0,"blue":1}})");
}

TEST(Schema, says_what_a_reactive_variable_holds) {
  const tw::Json types = tw::make_schema({}).at("types");
  EXPECT_EQ(to_string(types.at("Gauge").at("fields")),
            R"([{"name":"level","type":"Variable<float>"}])");
}

TEST(Schema, gives_an_installers_defaults_and_tells_types_of_one_name_apart) {
  const tw::Json schema = tw::make_schema({});
  EXPECT_EQ(to_string(schema.at("installers")),
            R"([{"name":"Health","type":"Health","defaults":{"max":100}}])");
  EXPECT_EQ(to_string(schema.at("messages")), R"([{"name":"Alarm","type":"Health#2"}])");
  EXPECT_EQ(schema.at("types").at("Health#2").at("fields").at(0).at("name"), "low");
  EXPECT_EQ(schema.at("commands"), tw::Json::array());
}

TEST(Schema, gives_the_defaults_of_what_a_scene_can_hold_and_of_their_items) {
  const tw::Json types = tw::make_schema({}).at("types");
  EXPECT_EQ(to_string(types.at("Route").at("defaults")), R"({"speed":1.5,"stops":[]})");
  EXPECT_EQ(to_string(types.at("Stop").at("defaults")), R"({"ticks":30})");
  EXPECT_EQ(to_string(types.at("Guard").at("defaults")), R"({"patience":7})");
  EXPECT_FALSE(types.at("Squad").contains("defaults"));
}

TEST(Schema, describes_a_type_that_only_a_state_uses) {
  const tw::Json schema = tw::make_schema({});
  EXPECT_EQ(to_string(schema.at("processes").at(0).at("states").at("Patrol").at("fields")),
            R"({"route":"list<Waypoint>"})");
  EXPECT_TRUE(schema.at("types").contains("Waypoint"));
}

TEST(Schema, lists_each_declared_key_once_whether_or_not_code_uses_it) {
  tw::Content content;
  content.add_key({.name = "speed", .type = "float", .description = "Pixels a tick"});
  content.add_key({.name = "home", .type = "vec2"});
  EXPECT_EQ(
      to_string(tw::make_schema(content).at("keys")),
      R"([{"name":"home","type":"Vec2","declared_in":"project.json"},)"
      R"({"name":"speed","type":"float","declared_in":"project.json","description":"Pixels a tick"}])");
}

}  // namespace
