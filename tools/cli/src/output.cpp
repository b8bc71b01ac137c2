#include "output.hpp"

#include <cstdio>
#include <utility>

#include <tickwork/core/text.hpp>
#include <tickwork/host/console.hpp>
#include <tickwork/json/json_writer.hpp>

#include "command.hpp"

namespace tw::cli {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";

void write(std::FILE* stream, std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stream);
  std::fflush(stream);
}

}  // namespace

Output::Output(bool json)
    : is_json_(json),
      shows_progress_(host::terminal_columns().has_value()),
      result_(Json::object({{"ok", false}, {"diagnostics", Json::array()}})) {}

void Output::print(std::string_view line) {
  end_progress();
  if (!is_json_) write(stdout, concat({line, "\n"}));
}

void Output::remark(std::string_view line) {
  end_progress();
  if (!is_json_) write(stderr, concat({line, line.ends_with('\n') ? "" : "\n"}));
}

void Output::progress(std::string_view status) {
  if (!shows_progress_) return;
  write(stderr, concat({erase_line, status.substr(0, host::terminal_columns().value_or(80) - 1)}));
  has_status_line_ = true;
}

void Output::end_progress() {
  if (std::exchange(has_status_line_, false)) write(stderr, erase_line);
}

void Output::report(const Diagnostic& diagnostic) { report(Diagnostics{diagnostic}); }

void Output::report(const Diagnostics& diagnostics, std::string_view log) {
  if (!log.empty()) remark(log);
  for (const Diagnostic& diagnostic : diagnostics) {
    // The log holds each message, but none of our remedies.
    if (log.empty() || !diagnostic.remedy.empty()) remark(to_string(diagnostic));
    const std::string text = JsonWriter().value(diagnostic).take();
    result_.at("diagnostics").push_back(parse_json(text, "").value());
  }
}

int Output::fail(const Diagnostic& diagnostic) {
  report(diagnostic);
  return diagnostic.code == "usage" ? exit_wrong_call : exit_failure;
}

void Output::set(std::string_view key, Json value) { result_.set(key, std::move(value)); }

bool Output::merge(std::string_view text) {
  // A game's state or trace may be far larger than a file that someone types.
  Result<Json> child = parse_json(
      text, "", {.max_size_bytes = text.size(), .max_depth = 1024, .max_values = text.size()});
  if (!child || !child->contains("ok")) return false;
  for (JsonMember& member : child->members()) {
    if (member.key != "diagnostics") {
      set(member.key, std::move(member.value));
      continue;
    }
    for (Json& item : member.value.items()) result_.at("diagnostics").push_back(std::move(item));
  }
  return true;
}

int Output::finish(int exit_status) {
  end_progress();
  result_.set("ok", exit_status == exit_success);
  if (is_json_) write(stdout, to_string(result_, JsonStyle::readable) + "\n");
  if (std::ferror(stdout) == 0) return exit_status;
  std::perror("error: cannot write to standard output");
  return exit_failure;
}

}  // namespace tw::cli
