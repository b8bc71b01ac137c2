#include "instruments.hpp"

namespace tw {

Instruments::Instruments(const Host& host, const Game& game)
    : host_(host), sync_test_(make_sync_test(host.options.sync_test, game)) {
  const PlayerOptions& options = host.options;
  if (options.trace || !options.trace_owners.empty()) {
    trace_.emplace(TraceOptions{.level = options.trace.value_or(TraceLevel::hooks),
                                .owners = options.trace_owners});
  }
  if (!options.watch.empty()) {
    watch_.emplace(
        options.watch,
        [this](std::int64_t tick, const WrittenField& change) { show_change(tick, change); },
        sync_test_.get());
  }
  if (trace_ || watch_ || options.state_at) host.console.keep_output_for_data();
  trace_lines_.begin_array();
  changes_.begin_array();
}

void Instruments::attach(SessionOptions& options) {
  options.observer = trace_ ? &*trace_ : nullptr;
  options.stepper = sync_test_.get();
  if (watch_) options.stepper = &*watch_;
  if (!host_.options.writers_of.empty()) {
    options.rewind_ticks = std::max<std::int64_t>(options.rewind_ticks, 1);
  }
}

void Instruments::flush(Session& session) {
  flush_trace();
  host_.console.report(session.take_reports());
}

void Instruments::flush_trace() {
  if (!trace_) return;
  const std::string text = trace_->take();
  traced_ = traced_ || !text.empty();
  host_.console.print(text);
  if (!host_.console.json()) return;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    trace_lines_.value(std::string_view(text).substr(start, end - start));
    start = end + 1;
  }
}

void Instruments::show_change(std::int64_t tick, const WrittenField& change) {
  if (host_.console.json()) {
    write_members(changes_.begin_object().member("tick", tick), change);
    changes_.end_object();
    return;
  }
  flush_trace();
  host_.console.print(concat({"tick ", tick, ": ", to_string(change), "\n"}));
}

void Instruments::show_writers(Session& session) {
  const std::vector<std::string>& paths = host_.options.writers_of;
  if (paths.empty()) return;
  const Result<std::vector<std::string>> writers = session.writers_of(paths);
  if (!host_.console.check(writers)) return;
  JsonWriter& out = host_.console.members().key("writers").begin_array();
  for (std::size_t index = 0; index < paths.size(); ++index) {
    const std::string& writer = (*writers)[index];
    out.value(writer);
    host_.console.say({paths[index], writer.empty() ? " did not change" : " was written by ",
                       writer, " in tick ", session.tick()});
  }
  out.end_array();
}

void Instruments::conclude(Session& session) {
  flush(session);
  show_writers(session);
  JsonWriter& members = host_.console.members();
  if (trace_) members.key("trace").raw(trace_lines_.end_array().take());
  if (!host_.options.trace_owners.empty() && !traced_) {
    host_.console.report({.severity = Severity::warning,
                          .code = "trace.empty",
                          .message = "nothing was traced for those owners",
                          .remedy = "--trace alone shows every owner's name."});
  }
  if (watch_) {
    members.key("changes").raw(changes_.end_array().take());
    if (!session.broken()) host_.console.report(watch_->unmatched_paths(session.world()));
  }
  if (const Divergence* found = sync_test_ ? sync_test_->first_divergence() : nullptr) {
    write_members(members, *found);
  }
}

}  // namespace tw
