#pragma once

#include <memory>
#include <optional>

#include <tickwork/state/trace_log.hpp>
#include <tickwork/timeline/watch.hpp>

#include "host.hpp"

namespace tw {

/// The trace, watches and sync test that the flags ask for, and their output.
class Instruments {
public:
  Instruments(const Host& host, const Game& game);

  /// The instruments must outlive the session.
  void attach(SessionOptions& options);
  /// Passes on the trace and reports so far.
  void flush(Session& session);
  /// Call once, at the end.
  void conclude(Session& session);

private:
  void flush_trace();
  void show_change(std::int64_t tick, const WrittenField& change);
  void show_writers(Session& session);

  const Host& host_;
  std::optional<TraceLog> trace_;
  std::unique_ptr<SyncTest> sync_test_;
  std::optional<Watch> watch_;
  JsonWriter trace_lines_;
  JsonWriter changes_;
  bool traced_ = false;
};

}  // namespace tw
