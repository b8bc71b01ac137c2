#include <charconv>

#include <tickwork/files/path.hpp>

#include "editor_state.hpp"

namespace tw::editor {
namespace {

/// Takes ":12" off the end.
int take_number(std::string_view& text) {
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) return 0;
  const std::string digits(text.substr(colon + 1));
  int number = 0;
  const char* const end = digits.data() + digits.size();
  if (std::from_chars(digits.data(), end, number).ptr != end || number <= 0) return 0;
  text = text.substr(0, colon);
  return number;
}

/// The service speaks to programs, which need to know which operation of a batch failed.
std::string for_a_person(const Diagnostic& problem) {
  std::string text = problem.message;
  const std::size_t prefix_end = text.find("): ");
  if (text.starts_with("operation ") && prefix_end != std::string::npos)
    text.erase(0, prefix_end + 3);
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z')
    text[0] = static_cast<char>(text[0] - 'a' + 'A');
  if (problem.place.line > 0)
    text += concat({" (", file_name(problem.place.file), ", line ", problem.place.line, ")"});
  return problem.remedy.empty() ? text : concat({text, "\n", problem.remedy});
}

}  // namespace

LogLine read_log_line(std::string source, std::string text) {
  LogLine line{.source = std::move(source), .text = std::move(text)};
  for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
    const std::string word = concat({to_string(severity), ": "});
    const std::size_t at = line.text.find(": " + word);
    if (at == std::string::npos && !line.text.starts_with(word)) continue;
    line.severity = severity;
    if (line.text.starts_with(word)) break;
    std::string_view file = std::string_view(line.text).substr(0, at);
    const int last = take_number(file);
    const int first = last != 0 ? take_number(file) : 0;
    line.place = {std::string(file), first != 0 ? first : last, first != 0 ? last : 0};
    break;
  }
  return line;
}

void Editor::report(const Diagnostic& problem) {
  log("editor", to_string(problem));
  if (state_->host.notify) state_->host.notify(problem.severity, for_a_person(problem));
}

void Editor::notify(const std::string& text) {
  log("editor", text);
  if (state_->host.notify) state_->host.notify(Severity::note, text);
}

void Editor::log(std::string_view source, std::string_view text) {
  std::unique_lock guard(state_->mutex);
  state_->unsent_log.push_back(Json::array({source, text}));
  guard.unlock();
  state_->ask_to_follow();
}

const std::deque<LogLine>& Editor::log_lines() const { return state_->log_lines; }
std::uint64_t Editor::log_total() const { return state_->log_total; }

void Editor::ask(const Question& question, std::function<void(int button)> answered) {
  if (state_->host.ask) state_->host.ask(question, std::move(answered));
}

void Editor::ask_text(const std::string& title, const std::string& text, TextReply answered) {
  if (state_->host.ask_text) state_->host.ask_text(title, text, std::move(answered));
}

void Editor::ask_file(const FileQuestion& question, TextReply answered) {
  FileQuestion full = question;
  if (full.folder.empty()) full.folder = project();
  if (state_->host.ask_file) state_->host.ask_file(full, std::move(answered));
}

}  // namespace tw::editor
