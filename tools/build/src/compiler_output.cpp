#include "compiler_output.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <utility>

#include <tickwork/core/text.hpp>
#include <tickwork/host/disk.hpp>

namespace tw {
namespace {

constexpr auto absent = std::string_view::npos;

std::optional<int> take_trailing_number(std::string_view& text) {
  const std::size_t colon = text.rfind(':');
  if (colon == absent || colon + 1 == text.size()) return std::nullopt;
  int number = 0;
  const char* const end = text.data() + text.size();
  if (std::from_chars(text.data() + colon + 1, end, number).ptr != end) return std::nullopt;
  text = text.substr(0, colon);
  return number;
}

/// From "file", "file:line" or "file:line:column".
Place read_place(std::string_view text) {
  const int last = take_trailing_number(text).value_or(0);
  const std::optional<int> line = take_trailing_number(text);
  return {.file = std::string(text), .line = line.value_or(last), .column = line ? last : 0};
}

/// Takes a guard's "[gameplay-libm]" off the end of a message, and leaves a warning's "[-Wshadow]".
std::optional<std::string> take_code(std::string_view& message) {
  const std::size_t open = message.rfind(" [");
  if (open == absent || !message.ends_with(']')) return std::nullopt;
  const std::string_view code = message.substr(open + 2, message.size() - open - 3);
  if (!code.starts_with("gameplay-")) return std::nullopt;
  message = message.substr(0, open);
  return std::string(code);
}

/// For a mistake that is easy to make with the engine, and that compilers explain badly.
std::string remedy_for(std::string_view message) {
  if (message.find("consteval") == absent || message.find("tw::Name") == absent) return "";
  return R"(A name must be a plain literal. Write 'moving ? tw::Name("run") : "idle"', or use )"
         "tw::Name::intern(text).";
}

class OutputReader {
public:
  explicit OutputReader(std::string_view project_prefix) : project_prefix_(project_prefix) {}

  void read(std::string_view line) {
    if (line.starts_with(' ')) return;  // An excerpt of the source.
    if (read_marked(line, ": error: ", Severity::error) ||
        read_marked(line, ": fatal error: ", Severity::error) ||
        read_marked(line, ": warning: ", Severity::warning)) {
      return;
    }
    if (const std::size_t note = line.find(": note: "); note != absent) {
      lead_back_to(read_place(line.substr(0, note)));
    } else if (const std::size_t cause = line.find(":   required from"); cause != absent) {
      // GCC tells how it came to a template before the error, and Clang after it.
      const Place place = read_place(line.substr(0, cause));
      if (!gcc_origin_ && is_in_project(place)) gcc_origin_ = place;
    } else if (line.starts_with(">>> referenced by ")) {
      read_reference(line.substr(line.find("by ") + 3));
    }
  }

  Diagnostics take() && {
    // A fault in a header comes once for each file that includes it.
    Diagnostics distinct;
    for (Diagnostic& diagnostic : found_) {
      if (std::ranges::find(distinct, diagnostic) == distinct.end()) {
        distinct.push_back(std::move(diagnostic));
      }
    }
    return distinct;
  }

private:
  [[nodiscard]] bool is_in_project(const Place& place) const {
    if (place.line == 0) return false;
    return project_prefix_.empty() ? !host::is_absolute(place.file)
                                   : place.file.starts_with(project_prefix_);
  }

  bool read_marked(std::string_view line, std::string_view mark, Severity severity) {
    const std::size_t cut = line.find(mark);
    if (cut == absent) return false;
    std::string_view message = line.substr(cut + mark.size());
    if (message.starts_with("linker command failed") && !found_.empty()) return true;
    Place place = read_place(line.substr(0, cut));
    const std::optional<std::string> code = take_code(message);
    const bool is_from_linker = !code && place.line == 0;
    found_.push_back({.severity = severity,
                      .code = code.value_or(is_from_linker ? "build.link" : "build.compile"),
                      .message = std::string(message),
                      .remedy = remedy_for(message),
                      .place = is_from_linker ? Place{} : std::move(place),
                      .step = "compile"});
    if (gcc_origin_) lead_back_to(*gcc_origin_);
    gcc_origin_.reset();
    return true;
  }

  /// "boss.cpp:12 (/path/src/boss.cpp:12)"
  void read_reference(std::string_view reference) {
    const std::size_t open = reference.find(" (");
    if (open != absent && reference.ends_with(')')) {
      lead_back_to(read_place(reference.substr(open + 2, reference.size() - open - 3)));
    }
  }

  void lead_back_to(const Place& origin) {
    if (found_.empty() || is_in_project(found_.back().place) || !is_in_project(origin)) return;
    Diagnostic& last = found_.back();
    if (last.place.line != 0) {
      last.message += concat({" (in ", last.place.file, ":", last.place.line, ")"});
    }
    last.place = origin;
  }

  std::string_view project_prefix_;
  Diagnostics found_;
  std::optional<Place> gcc_origin_;
};

}  // namespace

Diagnostics read_compiler_output(std::string_view log, std::string_view project_prefix) {
  OutputReader reader(project_prefix);
  while (!log.empty()) {
    const std::string_view line = log.substr(0, log.find('\n'));
    reader.read(line);
    log.remove_prefix(std::min(log.size(), line.size() + 1));
  }
  return std::move(reader).take();
}

}  // namespace tw
