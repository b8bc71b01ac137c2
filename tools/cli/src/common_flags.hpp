#pragma once

#include <array>

#include "command.hpp"

/// Flags that several commands take.
namespace tw::cli::flags {

inline constexpr std::array<std::string_view, 2> sync_modes = {"rollback", "save"};
inline constexpr std::array<std::string_view, 4> trace_levels = {"notes", "transitions", "messages",
                                                                 "hooks"};

inline constexpr std::array<std::string_view, 3> symbol_levels = {"none", "lines", "full"};
inline constexpr std::array<std::string_view, 2> on_or_off = {"on", "off"};

inline constexpr Flag symbols{"--symbols", "[=LEVEL]",
                              "What a debugger is told: none, lines or full", true, symbol_levels};
inline constexpr Flag validation{"--validation", "[=off]",
                                 "Check the standard library's use; or drop the heap guard", true,
                                 on_or_off};
inline constexpr Flag profiling{"--profiling", "",
                                "Keep frame pointers and function names, for a profiler", true};
inline constexpr Flag clean{"--clean", "", "Compile and cook everything afresh", true};
inline constexpr Flag live{"--live", "", "Reload changed assets even with no window", true};
inline constexpr Flag no_live{"--no-live", "", "Reload nothing", true};
inline constexpr Flag json{"--json", "", "Print one JSON object, for scripts", true};
inline constexpr Flag debugger{"--debugger", "PROGRAM", "Start the game under gdb or lldb", true};
inline constexpr Flag headless{"--headless", "", "Open no window, and run as fast as possible"};
inline constexpr Flag scene{"--scene", "NAME", "Start in this scene"};
inline constexpr Flag players{"--players", "N", "How many players are present"};
inline constexpr Flag screenshot{"--screenshot", "FILE.png", "Save a picture of the last tick"};
inline constexpr Flag sync_test{"--sync-test", "[=save]",
                                "Repeat each tick from a snapshot, or a save, and compare", false,
                                sync_modes};
inline constexpr Flag shuffle_messages{"--shuffle-messages", "SEED",
                                       "Deliver messages in another order"};
inline constexpr Flag state_at{"--state-at", "TICK",
                               "Stop at this tick, and print the state as JSON"};
inline constexpr Flag no_cosmetic{"--no-cosmetic", "", "Leave cosmetic fields out of that state"};
inline constexpr Flag writer_of{"--writer-of", "PATH",
                                "Name the hook that wrote a field in the last tick"};
inline constexpr Flag count_heap{"--count-heap", "", "Count heap allocations during ticks"};
inline constexpr Flag load{"--load", "SAVE", "Start from a save"};
inline constexpr Flag save{"--save", "SAVE",
                           "Save the last tick; as JSON if the name ends in .json"};
inline constexpr Flag always_headless{"--headless", "", "Changes nothing: this opens no window",
                                      true};
inline constexpr Flag trace{"--trace", "[=LEVEL]",
                            "Print what happens: notes, transitions, messages or hooks", false,
                            trace_levels};
inline constexpr Flag trace_owner{"--trace-owner", "NAME", "Trace only this process; may repeat"};
inline constexpr Flag watch{"--watch", "PATH",
                            "Print each change of a field, and who wrote it; may repeat"};
inline constexpr Flag renderer{"--renderer", "PROFILE",
                               "How 3D is drawn, at most: baseline, gpu_driven or advanced"};
inline constexpr Flag colliders{"--colliders", "", "Draw the outlines of physics"};
inline constexpr Flag language{"--language", "TAG", "The language of the game's texts, such as ru"};
inline constexpr Flag window_side{"--window-side", "left|right",
                                  "Keep the window to that half of the desktop"};
inline constexpr Flag mute{"--mute", "", "Play no sound"};
inline constexpr Flag fullscreen{"--fullscreen", "", "Fill the screen"};
inline constexpr Flag window_size{"--window-size", "WxH", "The size of the window or screenshot"};
inline constexpr Flag user_folder{"--user-folder", "DIR",
                                  "Where bindings and quick saves are kept"};
inline constexpr Flag keyframe_mb{"--keyframe-mb", "N", "The memory for rewinding and seeking"};

}  // namespace tw::cli::flags
