#include "compiler_log.hpp"

#include <algorithm>
#include <charconv>
#include <optional>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>

namespace tw::slang {
namespace {

/// Slang's code for "and so compiling stopped".
constexpr std::string_view consequence_code = "39999";

/// Takes from `text` what comes before `mark`, and the mark. With no mark it takes everything.
std::string_view take_until(std::string_view& text, std::string_view mark) {
  const std::string_view taken = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(taken.size() + mark.size(), text.size()));
  return taken;
}

std::string real_path(std::string_view staged, std::span<const SourceFile> files) {
  const auto file = std::ranges::find(files, file_name(staged), &SourceFile::staged_name);
  return file != files.end() ? file->path : files.front().path;
}

/// "lit.slang(3): error 30015: undefined identifier 'x'."
std::optional<Diagnostic> read_heading(std::string_view line, std::span<const SourceFile> files) {
  const std::string_view file = take_until(line, "(");
  const std::string_view number = take_until(line, "): ");
  const std::string_view kind = take_until(line, ": ");
  Diagnostic problem{.code = "shader.error", .message = std::string(line)};
  const char* const end = number.data() + number.size();
  if (std::from_chars(std::to_address(number.begin()), end, problem.place.line).ec != std::errc{}) {
    return std::nullopt;
  }
  if (kind.starts_with("warning ")) {
    problem.severity = Severity::warning;
    problem.code = "shader.warning";
  } else if (kind.find("error ") == std::string_view::npos) {
    return std::nullopt;
  }
  const bool says_nothing_new = line.starts_with("import of module") || line.ends_with("ceased");
  if (kind.ends_with(consequence_code) && says_nothing_new) return std::nullopt;
  if (const std::size_t at = problem.message.find(missing_folder); at != std::string::npos) {
    problem.message.erase(at, missing_folder.size());
  }
  problem.place.file = real_path(file, files);
  return problem;
}

}  // namespace

Diagnostics read_compiler_log(std::string_view log, std::span<const SourceFile> files) {
  Diagnostics problems;
  while (!log.empty()) {
    std::optional<Diagnostic> problem = read_heading(take_until(log, "\n"), files);
    if (!problem) continue;
    // The source line may follow, and under it a caret.
    std::string_view excerpt = log;
    take_until(excerpt, "\n");
    const std::string_view marks = take_until(excerpt, "\n");
    const std::size_t caret = marks.find_first_not_of(" \t");
    if (caret != std::string_view::npos && marks[caret] == '^') {
      problem->place.column = static_cast<int>(caret) + 1;
      log = excerpt;
    }
    problems.push_back(std::move(*problem));
  }
  return problems;
}

}  // namespace tw::slang
