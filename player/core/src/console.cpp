#include "console.hpp"

#include <cstdio>

#include "system.hpp"

namespace tw {
namespace {

/// A game that reports on every tick must not bury the first report, or the error that ends it.
constexpr std::size_t max_shown_warnings = 200;
constexpr std::size_t max_shown_reports = 1000;

void write_to(std::FILE* stream, std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stream);
}

}  // namespace

Console::Console(bool json) : json_(json), on_terminal_(errors_go_to_terminal()) {
  members_.begin_object();
}

void Console::report(const Diagnostic& diagnostic) {
  const bool is_error = diagnostic.severity == Severity::error;
  failed_ = failed_ || is_error;
  ++report_count_;
  if (diagnostics_.size() >= (is_error ? max_shown_reports : max_shown_warnings)) return;
  diagnostics_.push_back(diagnostic);
  if (forward) return forward(diagnostic);
  if (!json_) print_error(to_string(diagnostic) + '\n');
}

void Console::report(std::span<const Diagnostic> diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) report(diagnostic);
}

void Console::print(std::string_view text) {
  if (json_ || text.empty()) return;
  clear_progress();
  write_to(stdout, text);
}

void Console::say(TextPieces line) {
  if (json_) return;
  const std::string text = concat(line) + '\n';
  output_is_data_ ? print_error(text) : print(text);
}

void Console::print_error(std::string_view text) {
  clear_progress();
  std::fflush(stdout);
  write_to(stderr, text);
}

bool Console::progress_due() {
  if (json_ || !on_terminal_) return false;
  const auto now = std::chrono::steady_clock::now();
  if (now - last_progress_ < std::chrono::milliseconds(250)) return false;
  last_progress_ = now;
  return true;
}

void Console::show_progress(TextPieces line) {
  if (json_ || !on_terminal_) return;
  const std::string text = concat(line);
  print_error(text);
  progress_width_ = text.size();
}

void Console::clear_progress() {
  if (progress_width_ == 0) return;
  write_to(stderr, '\r' + std::string(progress_width_, ' ') + '\r');
  progress_width_ = 0;
}

bool Console::finish() {
  clear_progress();
  if (report_count_ > diagnostics_.size()) {
    diagnostics_.push_back(
        {.severity = Severity::note,
         .code = "player.more_reports",
         .message = concat({report_count_ - diagnostics_.size(), " more were left out"})});
    if (!json_) print_error(to_string(diagnostics_.back()) + '\n');
  }
  if (json_) {
    members_.member("ok", !failed_).key("diagnostics").begin_array();
    for (const Diagnostic& diagnostic : diagnostics_) members_.value(diagnostic);
    write_to(stdout, members_.end_array().end_object().take() + '\n');
  }
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return !failed_;
  write_to(stderr, "error: standard output could not be written [player.output]\n");
  return false;
}

}  // namespace tw
