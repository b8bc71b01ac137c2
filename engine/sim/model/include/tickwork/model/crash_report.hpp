#pragma once

#include <string>

#include <tickwork/core/result.hpp>
#include <tickwork/json/json.hpp>
#include <tickwork/model/command.hpp>

// When a command throws, the model reverts it and makes a report: the error, the command, its
// issuer, and the state before it. The simulation has no files, so the host keeps the report.

namespace tw {

/// Keeps a report, and returns a remedy for the error that is logged: where the report is, and how
/// to run it. It is called on the command's thread, and may use the heap.
using CrashSink = std::string (*)(const Json& report);

/// For the whole program; null for none. Returns the sink that it replaces.
CrashSink set_crash_sink(CrashSink sink);

/// Loads a report's state and runs its command again. A debugger that stops on `throw` stops at the
/// fault. The result is that fault, as an error; success if the command no longer fails; or an
/// error with a code that starts `crash_report.` if the report cannot be used.
///
/// A report from a world is loaded into `world`, which should have the game's content.
[[nodiscard]] Result<> rerun_crash_report(const Json& report, World& world);

}  // namespace tw
