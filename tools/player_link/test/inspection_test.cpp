#include <filesystem>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/player_link/player_link.hpp>

#include "support/duel.hpp"

namespace tw {
namespace {

using testing::HasSubstr;

#if TICKWORK_DEVELOPMENT

/// One child player, and all that it has said.
class Attached {
public:
  Attached(const std::string& project, std::vector<std::string> flags) {
    flags.push_back("--project=" + project);
    link = PlayerLink::start({.executable = duel::player,
                              .flags = std::move(flags),
                              .on_notice =
                                  [this](std::string_view name, const Json& notice) {
                                    if (name == "status") status = notice;
                                    if (name == "diagnostic") reports += to_string(notice);
                                  },
                              .on_output = [this](std::string_view line) { printed += line; },
                              .on_end = [this](const PlayerEnd& how) { end = how; }})
               .value();
  }

  Json ask(std::string_view name, std::initializer_list<JsonMember> arguments = {}) {
    Result<Json> answer = link->ask(name, Json::object(arguments));
    if (!answer) throw std::runtime_error(to_string(answer.error()) + reports + printed);
    return std::move(*answer);
  }
  std::string refusal(std::string_view name, std::initializer_list<JsonMember> arguments = {}) {
    const Result<Json> answer = link->ask(name, Json::object(arguments));
    return answer ? "no refusal" : answer.error().code;
  }
  Json row(std::string_view listing, std::string_view label_start) {
    const Json listed = ask(listing);
    for (const Json& each : listed.at("rows").items()) {
      if (each.at("label").as_string().starts_with(label_start)) return each;
    }
    throw std::runtime_error("not listed: " + to_string(listed));
  }
  std::string path(std::string_view listing, std::string_view label_start, std::string_view rest) {
    return concat({row(listing, label_start).at("path").as_string(), rest});
  }
  Json read(const std::string& field) { return ask("read", {{"path", field}}).at("value"); }
  void step(int ticks) { ask("step", {{"ticks", ticks}}); }
  void seek(int tick) { ask("seek", {{"tick", tick}}); }

  template <class Holds>
  void wait_until(const Holds& holds) {
    for (int glance = 0; glance < 3000 && !holds(); ++glance) {
      if (link->poll(20)) --glance;
      if (link->has_ended()) break;
    }
    ASSERT_TRUE(holds()) << to_string(status) << reports << printed;
  }
  void stop() {
    link->stop();
    wait_until([this] { return end.has_value(); });
  }

  Json status;
  std::string reports;
  std::string printed;
  std::optional<PlayerEnd> end;
  std::unique_ptr<PlayerLink> link;
};

class Inspection : public testing::Test {
protected:
  Inspection() { std::filesystem::create_directories(folder); }
  ~Inspection() override { std::filesystem::remove_all(folder); }

  /// What the player, with no debugger, says of a replay.
  Json check_replay(const std::string& file) const {
    const auto exit =
        run_child({.command = {duel::player, "--project=" + folder, "--json", "--replay=" + file}});
    // The game's own printing comes first.
    return parse_json(exit.value().output.substr(exit->output.find('{')), "").value();
  }
  std::string record(const std::string& name, std::string_view script) const {
    const std::string stem = folder + "/" + name;
    EXPECT_TRUE(real_file_system().write_atomically(stem + ".input", script));
    const auto exit =
        run_child({.command = {duel::player, "--ticks=120", "--input=" + stem + ".input",
                               "--record=" + stem + ".twreplay"}});
    EXPECT_TRUE(exit.value().succeeded()) << exit->errors;
    return stem + ".twreplay";
  }

  const std::string folder = concat({testing::TempDir(), "тест inspection ", ::getpid()});
  const std::string recording = folder + "/play.twreplay";
};

TEST_F(Inspection, scrubbing_either_way_gives_each_tick_as_it_was) {
  Attached game(folder, {"--record=" + recording});
  std::vector<Json> hashes;
  for (int tick = 1; tick <= 70; ++tick) {
    game.step(1);
    hashes.push_back(game.status.at("hash"));
  }
  for (const int tick : {69, 3, 51, 50, 17, 70, 1}) {
    game.seek(tick);
    EXPECT_EQ(game.status.at("tick"), tick);
    EXPECT_EQ(game.status.at("hash"), hashes.at(tick - 1));
  }
  game.stop();
  EXPECT_EQ(check_replay(recording).at("hash"), hashes.back()) << "the future must be kept";
}

TEST_F(Inspection, a_process_shows_its_state_and_each_line_at_which_it_waits) {
  Attached game(folder, {});
  game.step(70);
  game.seek(55);
  const auto at = [](std::string_view comment) {
    return Json::object({{"file", "src/duel.cpp"}, {"line", duel::line_marked(comment)}});
  };
  const Json boss = game.row("processes", "Boss#");
  EXPECT_EQ(boss.at("state"), "Stunned");
  EXPECT_EQ(boss.at("lines"), Json::array({at("stunned")})) << to_string(boss);
  EXPECT_EQ(game.row("processes", "Archer#").at("lines"),
            Json::array({at("shooting"), at("drawing")}));

  const Json entity = game.read(game.path("entities", "boss#", ""));
  EXPECT_EQ(entity.at("values").at("armour"), 7);
  EXPECT_EQ(entity.at("behaviours").at("Drift").at("fields").at("speed"), 1);
}

TEST_F(Inspection, a_tick_tells_its_messages_transitions_and_changes) {
  Attached game(folder, {});
  game.step(50);
  const Json hash = game.status.at("hash");
  const Json study = game.ask("study");
  EXPECT_THAT(to_string(study.at("events")), HasSubstr("message Hit from Archer#"));
  EXPECT_THAT(to_string(study.at("events")), HasSubstr(R"("fields":{"damage":5})"));
  EXPECT_THAT(to_string(study.at("changes")), HasSubstr(R"(health","before":300,"after":295)"));
  EXPECT_EQ(game.ask("status").at("hash"), hash);
  game.step(1);
  EXPECT_THAT(to_string(game.ask("study").at("events")), HasSubstr("Watching -> Stunned"));
  game.step(1);
  EXPECT_EQ(game.ask("study").at("changes").size(), 1) << "only the drift, and no countdown";
}

TEST_F(Inspection, the_last_change_of_a_field_is_found_with_its_writer) {
  Attached game(folder, {});
  game.step(140);
  const std::string health = game.path("processes", "Boss#", ".fields.health");
  // From every distance, so that the change falls on each edge of the stretches that are searched.
  for (int from = 99; from <= 124; ++from) {
    game.seek(from);
    const Json found = game.ask("last_change", {{"path", health}});
    EXPECT_EQ(found.at("tick"), 99) << from;
    EXPECT_EQ(game.status.at("tick"), 99);
  }
  const Json earlier = game.ask("last_change", {{"path", health}, {"tick", 98}});
  EXPECT_EQ(earlier.at("tick"), 50);
  EXPECT_EQ(earlier.at("before"), 300);
  EXPECT_THAT(earlier.at("writer").as_string(), testing::EndsWith("Watching.on_event"));
  EXPECT_FALSE(game.ask("last_change", {{"path", "seed"}}).contains("tick"));
  EXPECT_EQ(game.status.at("tick"), 50);
}

TEST_F(Inspection, a_frozen_subtree_stands_still_however_time_is_scrubbed) {
  Attached game(folder, {"--record=" + recording});
  game.step(52);
  const Json untouched = game.status.at("hash");
  const Json boss = game.row("processes", "Boss#");
  const Json handle = Json::array({boss.at("id"), boss.at("generation")});
  const std::string position = game.path("entities", "boss#", ".transform");
  const Json frozen_at = game.read(position);
  game.ask("freeze", {{"process", handle}, {"frozen", true}});
  game.step(40);
  EXPECT_EQ(game.row("processes", "Boss#").at("wait"), boss.at("wait"));
  EXPECT_EQ(game.read(position), frozen_at);
  game.ask("freeze", {{"process", handle}, {"frozen", false}});
  game.step(20);
  EXPECT_NE(game.read(position), frozen_at);

  const Json at_end = game.status.at("hash");
  for (const auto& [tick, frozen] : {std::pair{51, false}, {52, true}, {80, true}, {92, false}}) {
    game.seek(tick);
    EXPECT_EQ(game.row("processes", "Boss#").contains("frozen"), frozen) << tick;
  }
  game.seek(112);
  EXPECT_EQ(game.status.at("hash"), at_end);
  game.stop();
  EXPECT_EQ(check_replay(recording).at("hash"), untouched);
}

TEST_F(Inspection, a_replay_plays_its_input_on_with_a_mask_frozen) {
  Attached game(folder, {"--replay=" + record("plain", "wait 120\n")});
  game.seek(10);
  game.ask("freeze", {{"mask", Json::array({"npc"})}, {"frozen", true}});
  game.seek(120);
  EXPECT_EQ(game.status.at("tick"), 120);
  EXPECT_EQ(game.read(game.path("processes", "Boss#", ".fields.health")), 300);
}

TEST_F(Inspection, two_replays_are_shown_at_their_first_difference) {
  Attached game(folder, {"--replay=" + record("plain", "wait 120\n")});
  const Json found =
      game.ask("compare", {{"file", record("fired", "wait 30\ntap fire\nwait 89\n")}});
  EXPECT_EQ(found.at("tick"), 31);
  EXPECT_EQ(game.status.at("tick"), 31);
  EXPECT_THAT(to_string(found.at("fields")), HasSubstr("Shooting.trans"));
  game.seek(30);
  EXPECT_EQ(game.ask("differences").at("fields").size(), 0);
  game.seek(100);
  EXPECT_THAT(to_string(game.ask("differences")), HasSubstr(R"(presses","before":0,"after":1)"));
}

TEST_F(Inspection, a_fault_pauses_just_before_its_tick_and_the_recording_keeps_it) {
  Attached game(folder, {"--scene=scenes/fault", "--record=" + recording});
  game.step(100);
  EXPECT_EQ(game.status.at("tick"), 19);
  EXPECT_EQ(game.status.at("fault").at("tick"), 20);
  EXPECT_THAT(game.reports, HasSubstr("the bomb went off"));
  EXPECT_EQ(game.row("processes", "Bomb#").at("state"), "Ticking");
  game.stop();
  EXPECT_THAT(to_string(check_replay(recording)), HasSubstr("the bomb went off"));
}

TEST_F(Inspection, a_crash_is_reported_with_the_last_output_and_leaves_a_recording) {
  Attached game(folder, {"--scene=scenes/crash", "--record=" + recording});
  EXPECT_EQ(game.refusal("step", {{"ticks", 100}}), "player.gone");
  EXPECT_TRUE(game.end.value().crashed);
  EXPECT_THAT(game.end->last_output, HasSubstr("the fuse has burnt down"));
  EXPECT_EQ(game.refusal("status"), "player.gone");

  Attached replay(folder, {"--replay=" + recording});
  replay.seek(19);
  EXPECT_EQ(replay.status.at("last_tick"), 20);
}

TEST_F(Inspection, a_match_goes_on_while_its_past_is_studied) {
  const std::string bad_link = "--net-sim=rtt=60,jitter=10,loss=5";
  Attached host(folder, {"--host=127.0.0.1:0", "--no-record", bad_link});
  const std::string address = host.ask("status").at("match").at("address").as_string();
  EXPECT_EQ(host.refusal("processes"), "inspect.no_world");
  const Attached guest(folder, {"--join=" + address, "--no-record", bad_link});
  const auto has_reached = [&](std::int64_t tick) {
    return [&host, tick] {
      return host.status.contains("tick") && host.status.at("last_tick").as_int64() >= tick;
    };
  };
  host.wait_until(has_reached(12));
  EXPECT_EQ(host.refusal("freeze", {{"mask", Json::array({"npc"})}, {"frozen", true}}),
            "inspect.in_match");
  host.seek(5);
  EXPECT_EQ(host.ask("study").at("tick"), 5);
  const std::int64_t paused_at = host.status.at("last_tick").as_int64();
  host.ask("play");
  host.wait_until(has_reached(paused_at + 5));
}

TEST_F(Inspection, a_bad_request_is_refused_and_changes_nothing) {
  Attached game(folder, {});
  game.step(5);
  const Json before = game.ask("status");
  EXPECT_EQ(game.refusal("seke"), "inspect.unknown_request");
  EXPECT_EQ(game.refusal("seek"), "inspect.bad_request");
  EXPECT_NE(game.refusal("seek", {{"tick", "abc"}}), "no refusal");
  EXPECT_NE(game.refusal("last_change", {{"path", "a[."}}), "no refusal");
  EXPECT_EQ(game.refusal("freeze", {{"mask", Json::array({"enemi"})}, {"frozen", true}}),
            "process.unknown_flag");
  EXPECT_EQ(game.refusal("freeze", {{"process", Json::array({900, 1})}, {"frozen", true}}),
            "inspect.no_such_process");
  EXPECT_EQ(game.refusal("compare", {{"file", recording}}), "inspect.not_a_replay");
  EXPECT_EQ(game.refusal("picture", {{"width", 100}}), "inspect.no_picture");
  EXPECT_EQ(game.ask("status"), before);
}

TEST_F(Inspection, long_work_can_be_cancelled) {
  Attached game(folder, {});
  std::string outcome;
  game.link->request(
      "step", Json::object({{"ticks", 1'000'000'000}}),
      [&](const Result<Json>& answer) { outcome = answer ? "" : answer.error().code; });
  game.ask("cancel");
  EXPECT_EQ(outcome, "inspect.cancelled");
}

TEST_F(Inspection, the_player_ends_with_its_input) {
  const auto exit = run_child({.command = {duel::player, "--inspect"},
                               .input = "not json\r\n{\"id\": 7, \"do\": \"status\"}"});
  EXPECT_TRUE(exit.value().succeeded());
  EXPECT_THAT(exit->output, HasSubstr("inspect.bad_request"));
  EXPECT_THAT(exit->output, HasSubstr(R"({"id":7,"result":)"));
}

#else

TEST(Inspection, a_release_player_has_no_channel) {
  const auto exit = run_child({.command = {duel::player, "--inspect"}});
  EXPECT_THAT(exit.value().errors, HasSubstr("'--inspect' is not a flag"));
  const std::string program = real_file_system().read(duel::player, 1U << 30U).value();
  EXPECT_EQ(program.find("inspect.bad_request"), std::string::npos);
}

#endif

}  // namespace
}  // namespace tw
