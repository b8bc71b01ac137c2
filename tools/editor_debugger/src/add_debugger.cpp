#include <tickwork/editor_debugger/add_debugger.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/transport/bad_link.hpp>

#include "debugger_panels.hpp"

namespace tw::editor {
namespace {

void add_debugger_panels(Editor& editor, const std::shared_ptr<Debugger>& debugger) {
  // These hold the debugger until the editor ends, which is after its panels have.
  const auto maker = [&](MakeDebuggerPanel* make) {
    return
        [debugger, make](Editor& owner, ui::Widget& root) { return make(owner, *debugger, root); };
  };
  editor.add_panel(
      {"timeline", "Timeline", DockArea::bottom, true, maker(make_timeline_panel), "clock"});
  editor.add_panel(
      {"processes", "Processes", DockArea::centre, true, maker(make_processes_panel), "process"});
  editor.add_panel({"state", "State", DockArea::right, true, maker(make_state_panel), "bug"});
  editor.add_panel({"game", "Game", DockArea::left_bottom, true, maker(make_game_panel), "camera"});
  editor.add_panel(
      {"comparison", "Comparison", DockArea::centre, false, maker(make_comparison_panel), "diff"});
}

/// Brings the debugger's tabs forward when a run first pauses, and the editing ones after it.
void follow_with_tabs(Editor& editor, Debugger& debugger) {
  debugger.on_change([&editor, &debugger, is_forward = false, was_idle = true]() mutable {
    const bool is_idle = debugger.players().phase() == PlayPhase::idle;
    if (std::exchange(was_idle, is_idle) && !is_idle) editor.show_panel("timeline");
    if (debugger.status().is_paused && !std::exchange(is_forward, true)) {
      const bool compares = debugger.players().plan().kind == PlayKind::comparison;
      if (!compares && debugger.status().has_picture) editor.show_panel("game");
      for (const char* id : {compares ? "comparison" : "processes", "state", "timeline"})
        editor.show_panel(id);
    } else if (is_idle && std::exchange(is_forward, false)) {
      for (const char* id : {"assets", "inspector", "viewport"}) editor.show_panel(id);
    }
  });
}

void add_play_commands(Editor& editor, Players& players) {
  editor.add_command(
      {"play.start", "Play", "Play", "F5", "play", [&players] { players.start({}); }});
  editor.add_command({"play.scene", "Play this scene", "Play", "Ctrl+F5", "",
                      [&] { players.start({.scene = editor.document()->name()}); },
                      [&editor] {
                        return editor.document() != nullptr &&
                               editor.document()->kind == DocumentKind::scene;
                      }});
  editor.add_command({"play.again", "Play again with the same seed", "Play", "", "",
                      [&players] { players.start(*players.repeatable_plan()); },
                      [&players] { return players.repeatable_plan().has_value(); }});
  editor.add_command({"play.two_players", "Play with two players on a bad link", "Play", "F6",
                      "users", [&players] { players.start({.kind = PlayKind::two_players}); }});
  editor.add_command(
      {"play.link", "Set the bad link…", "Play", "", "", [&] {
         editor.ask_text(
             "The link between two players", players.link_conditions, [&](const std::string& text) {
               const Result<LinkConditions> read = parse_link_conditions(text);
               if (read) players.link_conditions = text;
               if (!read)
                 editor.report({.code = "play.bad_link",
                                .message = concat({"the link needs ", read.error().message,
                                                   ", not '", text, "'"})});
             });
       }});
  editor.add_command({"play.stop", "Stop", "Play", "Shift+F5", "stop",
                      [&players] { players.stop(); },
                      [&players] { return players.phase() != PlayPhase::idle; }});
}

void add_time_commands(Editor& editor, Debugger& debugger) {
  const auto has_world = [&debugger] { return debugger.status().has_world; };
  editor.add_command({"time.pause", "Pause", "Play", "F8", "pause",
                      [&debugger] { debugger.toggle_pause(); }, has_world,
                      [&debugger] { return debugger.status().is_paused; }});
  editor.add_command({"time.back", "One tick back", "Play", "F9", "",
                      [&debugger] { debugger.step(-1); }, has_world});
  editor.add_command({"time.forward", "One tick on", "Play", "F10", "",
                      [&debugger] { debugger.step(1); }, has_world});
  editor.add_command({"time.take_over", "Play from this tick", "Play", "Shift+F8", "",
                      [&debugger] { debugger.take_over(); },
                      [&debugger] { return debugger.can_take_over(); }});
}

void add_replay_commands(Editor& editor, Players& players) {
  const auto ask_replay = [&editor](std::string title, TextReply answered) {
    const std::string own = join_path(editor.project(), ".tickwork");
    editor.ask_file({std::move(title), real_file_system().exists(own) ? own : "", {".twreplay"}},
                    std::move(answered));
  };
  const auto debug = [&players](const std::string& file) {
    players.start({.kind = PlayKind::replay, .files = {file}});
  };
  // Whichever build made them, both are played by today's, so their own hashes are not asked for.
  const auto compare = [&players](const std::string& first, const std::string& second) {
    players.start({.kind = PlayKind::comparison, .files = {first, second}, .ignores_hashes = true});
  };
  const auto has_recording = [&players](int age) {
    return [&players, age] {
      return players.phase() == PlayPhase::idle &&
             real_file_system().exists(players.recording_path(age));
    };
  };
  editor.add_command({"replay.open", "Open a replay…", "Play", "", "",
                      [=] { ask_replay("Open a replay", debug); }});
  editor.add_command({"replay.last", "Open the last Play's replay", "Play", "", "",
                      [debug, &players] { debug(players.recording_path()); }, has_recording(0)});
  editor.add_command({"replay.compare", "Compare two replays…", "Play", "", "", [=] {
                        ask_replay("The first replay", [=](const std::string& first) {
                          ask_replay("The second replay",
                                     [=](const std::string& second) { compare(first, second); });
                        });
                      }});
  editor.add_command(
      {"replay.compare_last", "Compare the last two Plays", "Play", "", "",
       [compare, &players] { compare(players.recording_path(1), players.recording_path()); },
       has_recording(1)});
}

}  // namespace

Debugger& add_debugger(Editor& editor, PlayerChoice choice) {
  const auto debugger = std::make_shared<Debugger>(editor, std::move(choice));
  add_debugger_panels(editor, debugger);
  follow_with_tabs(editor, *debugger);
  add_play_commands(editor, debugger->players());
  add_time_commands(editor, *debugger);
  add_replay_commands(editor, debugger->players());
  return *debugger;
}

}  // namespace tw::editor
