#include <atomic>
#include <cstdio>

#include <tickwork/core/heap_watch.hpp>
#include <tickwork/core/log.hpp>

namespace tw {
namespace {

constinit std::atomic<LogSink> installed_sink = nullptr;

}  // namespace

void log(Severity severity, TextPieces line) {
  const AllowHeap allow;
  if (const LogSink sink = installed_sink.load()) {
    sink(severity, concat(line));
    return;
  }
  // One write, so that lines from two threads do not mix.
  const std::string text = concat({to_string(severity), ": ", concat(line), "\n"});
  (void)std::fwrite(text.data(), 1, text.size(), stderr);
}

void log(const Diagnostic& diagnostic) {
  const AllowHeap allow;
  // The line starts with its severity already.
  const std::string mark = concat({to_string(diagnostic.severity), ": "});
  std::string text = to_string(diagnostic);
  log(diagnostic.severity,
      {text.erase(text.find(mark, diagnostic.place.file.size()), mark.size())});
}

LogSink set_log_sink(LogSink sink) { return installed_sink.exchange(sink); }

}  // namespace tw
