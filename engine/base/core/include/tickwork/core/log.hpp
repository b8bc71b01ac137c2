#pragma once

#include <string_view>

#include <tickwork/core/diagnostic.hpp>
#include <tickwork/core/text.hpp>

namespace tw {

using LogSink = void (*)(Severity severity, std::string_view line);

/// Writes a line to standard error, or to the sink. Safe during a tick and from any thread.
void log(Severity severity, TextPieces line);
void log(const Diagnostic& diagnostic);

/// Returns the sink that it replaces. Null means standard error.
LogSink set_log_sink(LogSink sink);

}  // namespace tw
