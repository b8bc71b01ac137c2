#include "picker.hpp"

#include <algorithm>

#include <tickwork/ui/fields.hpp>
#include <tickwork/ui/scrolling.hpp>

namespace tw::editor {
namespace {

constexpr float choice_height = 28;
constexpr std::size_t most_in_sight = 12;

/// Latin and Cyrillic letters in lower case.
std::string folded(std::string_view text) {
  std::string lower(text);
  for (std::size_t at = 0; at < lower.size(); ++at) {
    if (lower[at] >= 'A' && lower[at] <= 'Z') lower[at] = static_cast<char>(lower[at] - 'A' + 'a');
    if (lower[at] != '\xd0' || at + 1 == lower.size()) continue;
    const unsigned capital = 0x400U | (static_cast<unsigned char>(lower[at + 1]) & 0x3fU);
    if (capital >= 0x430U) continue;
    const unsigned small = capital + (capital < 0x410U ? 0x50U : 0x20U);
    lower[at] = static_cast<char>(0xc0U | (small >> 6U));
    lower[at + 1] = static_cast<char>(0x80U | (small & 0x3fU));
  }
  return lower;
}

class Picker : public ui::Widget {
public:
  Picker(std::string_view placeholder, std::vector<Choice> choices)
      : choices_(std::move(choices)),
        field_(add<ui::TextField>("", placeholder)),
        list_(add<ui::VirtualList>()),
        nothing_(add<ui::Label>("Nothing matches", "muted")) {
    set_id("picker").set_width(560).set_padding(8).set_gap(6);
    set_style("background", "popup").set_style("border", 1).set_style("border_color", "border");
    set_style("radius", 8).set_style("shadow", 24);
    nothing_.set_padding(6);
    field_.set_icon("search").set_height(30).focus();
    field_.on_change = [this](const std::string& typed) { narrow(typed); };
    field_.on_submit = [this](const std::string&) { choose(list_.current()); };
    field_.on_event = [this](const ui::Event& event) { return steer(event); };
    list_.set_row_height(choice_height);
    list_.set_grow(0).set_focusable(false);
    list_.make_row = [this](ui::Widget& row) { make_row(row); };
    list_.bind_row = [this](ui::Widget& row, std::size_t index) {
      const Choice& choice = choices_[matches_[index]];
      row.get<ui::Icon>("icon").set_icon(choice.icon);
      row.get("text").set_text(choice.text);
      row.get("detail").set_text(choice.detail);
    };
    narrow("");
  }

private:
  void make_row(ui::Widget& row) {
    row.set_gap(8).set_cursor(Cursor::hand);
    row.add<ui::Icon>("", "muted").set_id("icon");
    row.add<ui::Label>().set_id("text").set_grow();
    row.add<ui::Label>("", "muted small").set_id("detail");
    row.on_event = [this](const ui::Event& event) {
      if (event.is_press()) choose(list_.item_at(event.position));
      return event.is_press();
    };
  }

  bool steer(const ui::Event& event) {
    if (event.is_key(ui::KeyCode::escape)) {
      ui()->close_popup(*this);
      return true;
    }
    const bool goes_down = event.is_key(ui::KeyCode::down);
    if (!goes_down && !event.is_key(ui::KeyCode::up)) return false;
    const std::size_t count = matches_.size();
    if (count > 0)
      list_.set_current((list_.current().value_or(0) + (goes_down ? 1 : count - 1)) % count);
    return true;
  }

  void narrow(const std::string& typed) {
    std::vector<std::pair<int, std::size_t>> ranked;
    for (std::size_t index = 0; index < choices_.size(); ++index) {
      if (const std::optional<int> score = match_score(typed, choices_[index].text))
        ranked.emplace_back(-*score, index);
    }
    std::ranges::sort(ranked);
    matches_.clear();
    for (const auto& [rank, index] : ranked) matches_.push_back(index);
    list_.set_count(matches_.size());
    list_.set_height(choice_height * std::min(matches_.size(), most_in_sight))
        .set_visible(!matches_.empty());
    nothing_.set_visible(matches_.empty());
    if (!matches_.empty()) list_.set_current(0);
  }

  void choose(std::optional<std::size_t> row) {
    if (!row || *row >= matches_.size()) return;
    const std::function<void()> run = choices_[matches_[*row]].run;
    ui()->close_popup(*this);
    run();
  }

  std::vector<Choice> choices_;
  std::vector<std::size_t> matches_;
  ui::TextField& field_;
  ui::VirtualList& list_;
  ui::Label& nothing_;
};

}  // namespace

std::optional<int> match_score(std::string_view typed, std::string_view text) {
  const std::string wanted = folded(typed);
  const std::string whole = folded(text);
  if (wanted.empty()) return 0;
  const auto starts_word = [&](std::size_t at) {
    return at == 0 || std::string_view(" /_.:").find(whole[at - 1]) != std::string_view::npos;
  };
  // Of two that match alike, the shorter has less that was not asked for.
  int score = -static_cast<int>(whole.size());
  if (const std::size_t at = whole.rfind(wanted); at != std::string::npos)
    return score + (starts_word(at) ? 20'000 : 10'000) +
           (at + wanted.size() == whole.size() ? 100 : 0);
  std::size_t next = 0;
  for (const char letter : wanted) {
    if (letter == ' ') continue;
    const std::size_t at = whole.find(letter, next);
    if (at == std::string::npos) return std::nullopt;
    if (at == next || starts_word(at)) score += 100;
    next = at + 1;
  }
  return score;
}

void open_picker(ui::Ui& ui, std::string_view placeholder, std::vector<Choice> choices) {
  ui.open_popup(std::make_unique<Picker>(placeholder, std::move(choices)),
                {.side = ui::PopupOptions::Side::top});
}

}  // namespace tw::editor
