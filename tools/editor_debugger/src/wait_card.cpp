#include "wait_card.hpp"

#include <algorithm>

#include <tickwork/core/text.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>

namespace tw::editor {
namespace {

constexpr std::size_t max_source_bytes = std::size_t{4} << 20U;
constexpr int outer_context_lines = 1;
constexpr int inner_context_lines = 5;

std::vector<std::string> split_source(std::string_view text) {
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  std::vector<std::string> lines(1);
  for (const char letter : text) {
    if (letter == '\n') {
      lines.emplace_back();
    } else if (letter != '\r') {
      lines.back().append(letter == '\t' ? 2 : 1, letter == '\t' ? ' ' : letter);
    }
  }
  return lines;
}

/// " at “walk”", if it is a named wait.
std::string name_of_wait(const Json& wait) {
  const std::span<const Json> names = items_of(wait, "at");
  if (names.empty() || !names.back().is_string()) return "";
  return concat({" at “", names.back().as_string(), "”"});
}

}  // namespace

std::string describe_wait(const Json* wait) {
  if (wait == nullptr || wait->is_null()) return "";
  const std::string kind = text_of(*wait, "for");
  const std::int64_t ticks = number_of(*wait, "ticks");
  const std::string time = concat({ticks, ticks == 1 ? " tick" : " ticks"});
  if (kind == "ticks") return ticks == 0 ? "ever" : time;
  if (kind == "first" || kind == "all") {
    std::string arms;
    for (const Json& arm : items_of(*wait, "arms")) {
      if (!arm.is_null())
        arms.append(arms.empty() ? "" : (kind == "first" ? " or " : " and ")) +=
            describe_wait(&arm);
    }
    return arms;
  }
  return concat({kind == "process_end" ? "a process's end" : "a " + kind,
                 ticks == 0 ? "" : ", at most " + time});
}

WaitCard::WaitCard(Editor& editor, Debugger& debugger, ui::Widget& parent)
    : editor_(editor), debugger_(debugger), area_(parent.add<ui::ScrollArea>()) {
  area_.set_id("processes.wait").set_width(0).set_grow().set_padding(10).set_gap(8);
  shown_ = true;
  show(nullptr);
}

void WaitCard::show(const Json* process) {
  Json wanted = process != nullptr ? *process : Json();
  if (wanted == shown_) return;
  shown_ = std::move(wanted);
  area_.clear();
  if (process == nullptr) {
    area_.add<ui::Label>("Choose a process to see where its code waits.", "faint").set_wraps(true);
    return;
  }
  add_summary(shown_);
  const std::span<const Json> lines = items_of(shown_, "lines");
  for (const Json& line : lines) {
    add_excerpt({text_of(line, "file"), static_cast<int>(number_of(line, "line"))},
                &line == &lines.back() ? inner_context_lines : outer_context_lines);
  }
}

void WaitCard::add_summary(const Json& process) {
  auto& heading = area_.add<ui::Row>();
  heading.set_gap(8);
  heading.add<ui::Label>(text_of(process, "label"), "heading");
  if (process.contains("state")) heading.add<ui::Label>(text_of(process, "state"), "badge");
  if (process.contains("next_state"))
    heading.add<ui::Label>("→ " + text_of(process, "next_state"), "warning");
  heading.add<ui::Spacer>();
  if (const std::string entity = text_of(process, "entity"); !entity.empty()) {
    auto& link = heading.add<ui::Button>(short_path(entity), [this, entity] {
      debugger_.set_focus(entity);
      editor_.show_panel("state");
    });
    link.set_icon("entity").add_class("flat").set_tooltip(
        "Show its entity's values and behaviours");
  }
  const std::string wait = describe_wait(process.find("wait"));
  std::string text = wait.empty()
                         ? "No coroutine is waiting."
                         : concat({"Waits", name_of_wait(process.at("wait")), " for ", wait, "."});
  if (process.contains("blocked")) text += " Its time stands still.";
  std::string flags;
  for (const Json& flag : items_of(process, "mask"))
    flags.append(flags.empty() ? " Mask: " : ", ") += flag.as_string();
  area_.add<ui::Label>(text + flags, "muted").set_wraps(true);
}

void WaitCard::add_excerpt(const Place& place, int context_lines) {
  auto& card = area_.add<ui::Column>();
  card.set_padding({0, 2, 0, 4})
      .set_clips(true)
      .set_style("background", "field")
      .set_style("radius", 4);
  auto& link = card.add<ui::Button>(concat({place.file, ':', place.line}),
                                    [this, place] { editor_.reveal(place); });
  link.set_icon("code")
      .add_class("flat")
      .set_justify(ui::Alignment::start)
      .set_tooltip("Open in your text editor");

  const std::vector<std::string>& lines = lines_of(place.file);
  if (place.line < 1 || place.line > std::ssize(lines)) return;
  const int first = std::max(place.line - context_lines, 1);
  const int last = std::min(place.line + context_lines, static_cast<int>(lines.size()));
  std::size_t indent = std::string::npos;
  for (int number = first; number <= last; ++number)
    indent = std::min(indent, lines[number - 1].find_first_not_of(' '));
  for (int number = first; number <= last; ++number) {
    const std::string& text = lines[number - 1];
    auto& row = card.add<ui::Row>();
    row.set_gap(12).set_height(18);
    if (number == place.line) row.set_style("background", "selection");
    row.add<ui::Label>(concat({number}), "mono faint").set_width(38).set_style("text_align", "end");
    add_cell(row, 1, number == place.line ? "mono" : "mono muted")
        .set_text(text.substr(std::min(indent, text.size())));
  }
}

const std::vector<std::string>& WaitCard::lines_of(const std::string& file) {
  const auto [entry, is_new] = sources_.try_emplace(file);
  if (is_new) {
    const auto text = real_file_system().read(join_path(editor_.project(), file), max_source_bytes);
    if (text) entry->second = split_source(*text);
  }
  return entry->second;
}

}  // namespace tw::editor
