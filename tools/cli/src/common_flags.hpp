#pragma once

#include "command.hpp"

/// Flags that several commands take.
namespace tw::cli::flags {

inline constexpr Flag json{"--json", "", "Print one JSON object, for scripts", true};
inline constexpr Flag debugger{"--debugger", "PROGRAM", "Start the game under gdb or lldb", true};
inline constexpr Flag headless{"--headless", "", "Open no window, and run as fast as possible"};
inline constexpr Flag scene{"--scene", "NAME", "Start in this scene"};
inline constexpr Flag players{"--players", "N", "How many players are present"};
inline constexpr Flag screenshot{"--screenshot", "FILE.png", "Save a picture of the last tick"};
inline constexpr Flag sync_test{"--sync-test", "[=save]",
                                "Repeat each tick from a snapshot, or a save, and compare"};
inline constexpr Flag shuffle_messages{"--shuffle-messages", "SEED",
                                       "Deliver messages in another order"};
inline constexpr Flag state_at{"--state-at", "TICK", "Print the state at this tick, as JSON"};
inline constexpr Flag trace{"--trace", "[=LEVEL]",
                            "Print what happens: notes, transitions, messages or hooks"};
inline constexpr Flag trace_owner{"--trace-owner", "NAME", "Trace only this process; may repeat"};
inline constexpr Flag watch{"--watch", "PATH",
                            "Print each change of a field, and who wrote it; may repeat"};
inline constexpr Flag fullscreen{"--fullscreen", "", "Fill the screen"};
inline constexpr Flag window_size{"--window-size", "WxH", "The size of the window or screenshot"};
inline constexpr Flag user_folder{"--user-folder", "DIR",
                                  "Where bindings and quick saves are kept"};
inline constexpr Flag keyframe_mb{"--keyframe-mb", "N", "The memory for rewinding and seeking"};

}  // namespace tw::cli::flags
