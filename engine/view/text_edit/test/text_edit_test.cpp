#include <random>

#include <gmock/gmock.h>

#include <tickwork/text/fonts.hpp>
#include <tickwork/text/unicode.hpp>
#include <tickwork/text_edit/text_edit.hpp>

namespace tw {
namespace {

class Editing : public testing::Test {
public:
  TextLayout layout() { return fonts.lay_out(edit.shown_text(), {}); }
  EditResult send(const DeviceEvent& event) { return edit.handle(event, layout(), clipboard); }
  EditResult key(const std::string& name, Modifiers modifiers = {}) {
    return send({.control = parse_control("key:" + name).value(),
                 .value = 1,
                 .modifiers = modifiers,
                 .letter = name.size() == 1 ? name[0] : '\0'});
  }
  void type(std::string_view text) {
    for (std::size_t at = 0, next = 0; at < text.size(); at = next) {
      next = next_grapheme(text, at);
      send({.kind = DeviceEvent::Kind::text, .text = std::string(text.substr(at, next - at))});
    }
  }

  static constexpr Modifiers ctrl{.ctrl = true};
  static constexpr Modifiers ctrl_shift{.ctrl = true, .shift = true};
  Fonts fonts;
  Clipboard clipboard;
  TextEdit edit;
};

TEST_F(Editing, words_of_any_script_are_selected_cut_and_pasted) {
  type("hello мир_2, да");
  key("left", ctrl);
  key("left", ctrl);
  key("left", ctrl_shift);
  EXPECT_EQ(edit.selected_text(), "мир_2");
  EXPECT_EQ(key("x", ctrl), EditResult::changed);
  key("home");
  key("v", ctrl);
  EXPECT_EQ(edit.text(), "мир_2hello , да");
}

TEST_F(Editing, backspace_takes_a_whole_grapheme) {
  type("ae\u0301🇺🇦");
  key("backspace");
  EXPECT_EQ(edit.text(), "ae\u0301");
  key("backspace");
  EXPECT_EQ(edit.text(), "a");
}

TEST_F(Editing, undo_goes_a_word_at_a_time_and_then_leaves_the_key_to_the_program) {
  type("one two");
  key("z", ctrl);
  EXPECT_EQ(edit.text(), "one");
  key("z", ctrl);
  EXPECT_EQ(key("z", ctrl), EditResult::ignored);
  key("z", ctrl_shift);
  key("y", ctrl);
  EXPECT_EQ(edit.text(), "one two");
  EXPECT_EQ(key("s", ctrl), EditResult::ignored);
  EXPECT_EQ(key("enter"), EditResult::ignored);
  EXPECT_EQ(key("w"), EditResult::handled);
}

TEST_F(Editing, a_composition_is_shown_but_is_no_text_until_it_is_committed) {
  edit.set_text("<old>");
  edit.select(1, 4);
  send({.kind = DeviceEvent::Kind::composition, .text = "にほ", .caret_bytes = 3});
  EXPECT_EQ(edit.shown_text(), "<にほ>");
  EXPECT_EQ(edit.shown_composition(), (TextRange{1, 7}));
  EXPECT_EQ(edit.shown_caret(), 4);
  EXPECT_EQ(key("enter"), EditResult::handled);
  key("backspace");
  EXPECT_EQ(edit.text(), "<old>");
  send({.kind = DeviceEvent::Kind::text, .text = "日本"});
  EXPECT_EQ(edit.shown_text(), "<日本>");
  send({.kind = DeviceEvent::Kind::composition, .text = "ご"});
  send({.kind = DeviceEvent::Kind::composition});
  EXPECT_EQ(edit.shown_text(), "<日本>");
}

TEST_F(Editing, a_paste_is_cleaned_and_one_that_is_too_long_changes_nothing) {
  edit = TextEdit({.max_bytes = 12});
  EXPECT_TRUE(edit.insert("\ufeffa\r\nb\t\x01\xff\r\n"));
  EXPECT_EQ(edit.text(), "a b \ufffd");
  EXPECT_FALSE(edit.insert("123456"));
  EXPECT_EQ(edit.text(), "a b \ufffd");
}

TEST_F(Editing, read_only_text_can_be_copied_and_nothing_else) {
  edit = TextEdit({.read_only = true});
  edit.set_text("fixed");
  key("a", ctrl);
  key("x", ctrl);
  type("y");
  EXPECT_EQ(clipboard.text(), "fixed");
  EXPECT_EQ(edit.text(), "fixed");
}

TEST_F(Editing, up_and_down_keep_their_column_across_a_short_line) {
  edit = TextEdit({.multiline = true});
  edit.set_text("HHHH\nH\nHHHH");
  key("left");
  key("up");
  EXPECT_EQ(edit.caret(), 6);
  key("up");
  EXPECT_EQ(edit.caret(), 3);
}

TEST_F(Editing, a_double_click_takes_a_word_and_dragging_then_takes_whole_words) {
  edit.set_text("one two three");
  edit.press(layout(), layout().caret(5).center(), 2, false);
  EXPECT_EQ(edit.selected_text(), "two");
  edit.drag(layout(), layout().caret(1).center());
  EXPECT_EQ(edit.selected_text(), "one two");
  edit.press(layout(), {999, 0}, 1, true);
  EXPECT_EQ(edit.selected_text(), " three");
}

TEST_F(Editing, any_keys_keep_the_caret_between_graphemes_and_can_all_be_undone) {
  std::mt19937 random(4);
  edit = TextEdit({.multiline = true});
  edit.set_text("начало");
  const std::array keys{"left", "right", "up", "end", "backspace", "delete", "enter", "x", "v"};
  const std::array pieces{"a", "\u0301", "ж", "🇺", " ", "\u200d"};
  for (int step = 0; step < 300; ++step) {
    if (random() % 3 == 0) {
      type(pieces[random() % pieces.size()]);
    } else {
      key(keys[random() % keys.size()], {.ctrl = random() % 3 == 0, .shift = random() % 3 == 0});
    }
    std::size_t at = 0;
    while (at < std::min(edit.caret(), edit.text().size())) at = next_grapheme(edit.text(), at);
    ASSERT_EQ(at, edit.caret());
  }
  while (edit.undo()) {
  }
  EXPECT_EQ(edit.text(), "начало");
}

}  // namespace
}  // namespace tw
