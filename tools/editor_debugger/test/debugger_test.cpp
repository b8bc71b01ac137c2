#include <algorithm>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/editor_core/test_project.hpp>
#include <tickwork/editor_debugger/add_debugger.hpp>
#include <tickwork/ui_driver/driver.hpp>

#include "support/duel.hpp"

#if TICKWORK_DEVELOPMENT

namespace tw::editor {
namespace {

using testing::Contains;
using testing::HasSubstr;

/// The four panels side by side, on a real player with no window.
class TimeDebugger : public testing::Test {
protected:
  TimeDebugger() {
    auto& all = ui.root().add<ui::Column>();
    auto& top = all.add<ui::Row>();
    top.set_height(520).set_align(ui::Alignment::stretch);
    editor.make_panel("processes", top.add<ui::Column>().set_width(900));
    editor.make_panel("state", top.add<ui::Column>().set_grow());
    editor.make_panel("timeline", all.add<ui::Column>().set_height(260));
    editor.make_panel("comparison", all.add<ui::Column>().set_grow());
    driver.frame();
  }

  void until(const std::function<bool()>& holds) {
    const bool held = editor.update_until([&] {
      driver.frame();
      return holds() && !debugger.is_busy();
    });
    if (!held) throw std::runtime_error(testing::PrintToString(driver.texts()));
    driver.frame();
  }
  void until_at(std::int64_t tick) {
    until([&] { return debugger.status().has_world && debugger.status().tick == tick; });
  }
  void play_to(std::int64_t tick, const std::string& scene = {}) {
    debugger.players().start({.scene = scene});
    until_at(0);
    debugger.step(tick);
  }
  /// Clicks the first text in sight that starts so.
  void click(std::string_view start) {
    for (const std::string& text : driver.texts()) {
      if (!text.starts_with(start)) continue;
      driver.click(text);
      return until([] { return true; });
    }
    throw std::runtime_error(
        concat({start, " is not in ", testing::PrintToString(driver.texts())}));
  }
  std::string record(const std::string& name, const std::string& script) {
    const std::string stem = project.folder + "/" + name;
    project.write(name + ".input", script);
    EXPECT_TRUE(run_child({.command = {duel::player, "--input=" + stem + ".input",
                                       "--record=" + stem + ".twreplay"}})
                    ->succeeded());
    return stem + ".twreplay";
  }

  TestProject project{{{"src/duel.cpp", duel::source()}}};
  ui::Ui ui;
  ui::Driver driver{ui, {1280, 1000}};
  std::vector<std::string> notices;
  std::vector<std::string> chosen_files;
  Editor editor{project.folder,
                {.notify = [this](Severity, const std::string& text) { notices.push_back(text); },
                 .ask_file =
                     [this](const FileQuestion&, const TextReply& answer) {
                       const std::string file = chosen_files.front();
                       chosen_files.erase(chosen_files.begin());
                       answer(file);
                     }}};
  Debugger& debugger = add_debugger(editor, {.executable = duel::player});
};

TEST_F(TimeDebugger, dragging_the_timeline_shows_each_process_at_the_line_where_it_waited) {
  play_to(200);
  until_at(200);
  const Rect track = driver.find("time.track")->area();
  const auto point = [&](float tick) {
    return Vec2{track.x + 16 + ((track.width - 32) * tick / 200), track.y + 29};
  };
  driver.drag(point(190), point(55));
  until_at(55);
  EXPECT_THAT(driver.texts(), Contains(concat({"duel.cpp:", duel::line_marked("stunned")})));
  click("Boss#");
  EXPECT_THAT(driver.texts(), Contains(HasSubstr("co_await tw::ticks(10);")));
  EXPECT_THAT(driver.texts(), Contains(HasSubstr("Waits for 6 ticks")));

  driver.fill("time.tick", "50");
  until_at(50);
  EXPECT_THAT(driver.texts(), Contains("Hit from Archer#8: handled  {damage: 5}"));
  editor.run("time.forward");
  until_at(51);
  EXPECT_THAT(driver.texts(), Contains("Watching → Stunned"));
  EXPECT_THAT(notices, testing::IsEmpty());
}

TEST_F(TimeDebugger, last_change_goes_back_one_change_at_a_time_and_names_the_writer) {
  play_to(130);
  until_at(130);
  click("boss");
  EXPECT_THAT(driver.texts(), testing::IsSupersetOf({"armour", "Drift"}));
  click("Boss#");
  click("health");
  click("Last change");
  EXPECT_EQ(debugger.status().tick, 99);
  click("Last change");
  EXPECT_EQ(debugger.status().tick, 50);
  EXPECT_THAT(driver.find("state.finding")->text(),
              testing::MatchesRegex("Tick 50: 300 → 295, written by Boss#.* Watching.on_event"));
}

TEST_F(TimeDebugger, a_process_or_a_mask_that_is_frozen_shoots_no_more) {
  play_to(10);
  until_at(10);
  click("Archer#");
  click("Freeze");
  debugger.step(60);
  until_at(70);
  click("Thaw");
  click("Freeze a mask");
  click("npc");
  debugger.step(60);
  until_at(130);
  click("Boss#");
  EXPECT_EQ(debugger.view(TickView::value).at("value").at("fields").at("health"), 300);
}

TEST_F(TimeDebugger, playing_from_the_past_forgets_what_followed) {
  play_to(1500);
  until_at(1500);
  debugger.seek(20);
  until_at(20);
  click("Play from here");
  until([&] { return debugger.status().tick > 20; });
  EXPECT_LT(debugger.status().last_tick, 1500);
}

TEST_F(TimeDebugger, a_crash_harms_no_edit_and_can_be_debugged_from_the_tick_before) {
  editor.add_entity(Json::object({{"id", "unsaved"}}));
  editor.settle();
  play_to(100, "scenes/crash");
  until([&] { return debugger.players().phase() == PlayPhase::idle; });
  EXPECT_THAT(notices, Contains(HasSubstr("game crashed")));
  EXPECT_NE(editor.document()->find("unsaved"), nullptr);
  click("Debug the tick before");
  until_at(19);
  EXPECT_THAT(driver.texts(), Contains(HasSubstr("Ticking")));
}

TEST_F(TimeDebugger, a_failed_tick_leaves_the_game_paused_just_before_it) {
  play_to(100, "scenes/fault");
  until_at(19);
  EXPECT_THAT(driver.find("time.problem")->text(), HasSubstr("the bomb went off"));
  EXPECT_THAT(driver.texts(), Contains(HasSubstr("Ticking")));
  debugger.seek(5);
  until_at(5);
}

TEST_F(TimeDebugger, a_field_of_an_entity_leads_to_the_behaviour_that_wrote_it) {
  play_to(30);
  until_at(30);
  click("boss#1.transform.position");
  EXPECT_THAT(driver.find("time.finding")->text(),
              testing::EndsWith("position, written by Drift#1 update"));
  const std::vector<std::string> texts = driver.texts();
  EXPECT_LT(std::ranges::find(texts, "armour"), std::ranges::find(texts, "transform"));
}

TEST_F(TimeDebugger, a_file_that_is_no_replay_is_refused_with_the_reason) {
  project.write("notes.twreplay", "hello");
  chosen_files = {project.folder + "/notes.twreplay"};
  driver.click("Open a replay…");
  until([&] {
    return debugger.players().problem() && debugger.players().phase() == PlayPhase::idle;
  });
  EXPECT_EQ(debugger.players().problem()->place.file, project.folder + "/notes.twreplay");
  EXPECT_THAT(driver.find("time.problem")->text(), HasSubstr("replay"));
}

TEST_F(TimeDebugger, two_replays_open_side_by_side_at_their_first_difference) {
  chosen_files = {record("calm", "wait 90\n"), record("eager", "wait 30\ntap fire\nwait 59\n")};
  driver.click("Compare two…");
  until([&] { return !debugger.view(TickView::differences).is_null(); });
  EXPECT_EQ(debugger.status().tick, 31);
  EXPECT_THAT(driver.texts(),
              Contains(HasSubstr("calm.twreplay and eager.twreplay differ at tick 31")));
  EXPECT_THAT(driver.texts(), Contains(testing::EndsWith("fields.presses")));
  until([&] { return debugger.players().link(1)->ask("status")->at("tick") == 31; });
}

TEST_F(TimeDebugger, a_play_with_the_same_seed_compares_equal_to_the_one_before) {
  EXPECT_FALSE(editor.run("play.again"));
  debugger.players().start({.seed = 77});
  for (const char* next : {"play.again", "replay.compare_last"}) {
    until_at(0);
    debugger.step(10);
    until_at(10);
    editor.run("play.stop");
    until([&] { return debugger.players().phase() == PlayPhase::idle; });
    ASSERT_TRUE(editor.run(next));
  }
  until([&] { return !debugger.comparison().is_null(); });
  EXPECT_THAT(driver.texts(), Contains("the two are the same from tick 0 to 10"));
}

TEST_F(TimeDebugger, one_button_starts_two_players_on_a_bad_link) {
  driver.click("Two players");
  until([&] {
    return debugger.status().tick > 10 && number_of(debugger.status().match, "rtt_ms") > 75;
  });
  EXPECT_EQ(debugger.status().match.at("players"), 2);
  editor.run("play.stop");
  until([&] { return debugger.players().phase() == PlayPhase::idle; });
  EXPECT_THAT(notices, testing::IsEmpty());
}

}  // namespace
}  // namespace tw::editor

#endif
