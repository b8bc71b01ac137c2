#include <gmock/gmock.h>

#include <tickwork/canvas/drawing.hpp>
#include <tickwork/ui/fields.hpp>
#include <tickwork/ui/scrolling.hpp>
#include <tickwork/ui_driver/driver.hpp>

namespace tw::ui {
namespace {

using testing::ElementsAre;

class Widgets : public testing::Test {
public:
  Widget& box(Widget& parent, float width, float height) {
    return parent.add<Widget>().set_width(width).set_height(height);
  }
  std::function<void()> note(const char* what) {
    return [this, what] { heard.emplace_back(what); };
  }
  VirtualList& long_list(std::size_t count) {
    auto& list = page.add<VirtualList>();
    list.bind_row = [this](Widget& row, std::size_t index) {
      ++rows_bound;
      row.set_text(concat({"item ", index}));
    };
    list.set_count(count);
    driver.frame();
    return list;
  }

  std::optional<Rect> caret;
  Cursor cursor = Cursor::arrow;
  Ui ui{{.set_cursor = [this](Cursor wanted) { cursor = wanted; },
         .set_text_input = [this](std::optional<Rect> wanted) { caret = wanted; }}};
  Driver driver{ui, {400, 300}};
  Column& page = ui.root().add<Column>();
  std::vector<std::string> heard;
  int rows_bound = 0;
};

TEST(Toolkit, the_manuals_first_example_counts_clicks) {
  // [first]
  Ui ui;
  auto& row = ui.root().add<Row>();
  auto& label = row.add<Label>("Clicks: {}");
  int clicks = 0;
  row.add<Button>("More", [&] { label.set_json_value(++clicks); });
  // [/first]
  // [driver]
  Driver driver(ui);
  driver.click("More");
  driver.press("Enter");
  EXPECT_THAT(driver.texts(), ElementsAre("Clicks: 2", "More"));
  // [/driver]
}

TEST_F(Widgets, a_row_shares_what_is_left_among_those_that_grow) {
  Widget& row = page.add<Row>().set_gap(10).set_padding(5);
  Widget& fixed = box(row, 70, 20);
  Widget& one = row.add<Widget>().set_grow(1).set_height(10);
  Widget& two = row.add<Widget>().set_grow(2).set_height(20);
  driver.frame();
  EXPECT_EQ(fixed.area(), (Rect{5, 5, 70, 20}));
  EXPECT_EQ(one.area(), (Rect{85, 10, 100, 10}));
  EXPECT_EQ(two.area(), (Rect{195, 5, 200, 20}));
  one.set_style("max_width", 40);
  driver.frame();
  EXPECT_EQ(two.area(), (Rect{135, 5, 260, 20}));
}

TEST_F(Widgets, a_flow_wraps_and_a_stack_anchors) {
  Widget& flow = page.add<Widget>().set_direction(Direction::flow).set_gap(10);
  box(flow, 190, 20);
  box(flow, 190, 30);
  Widget& third = box(flow, 190, 20);
  Widget& corner = box(ui.root(), 40, 20).set_anchor(Anchor::bottom_right).set_style("margin", 5);
  driver.frame();
  EXPECT_EQ(third.area(), (Rect{0, 40, 190, 20}));
  EXPECT_EQ(corner.area(), (Rect{355, 275, 40, 20}));
}

TEST_F(Widgets, wrapped_text_pushes_down_what_follows) {
  auto& label = page.add<Label>(
      "Съешь же ещё этих мягких французских булок, да выпей чаю. "
      "The quick brown fox jumps over the lazy dog.");
  Widget& below = box(page, 10, 10);
  driver.frame();
  const float line = below.area().y;
  label.set_wraps(true);
  driver.frame();
  EXPECT_NEAR(below.area().y, 2 * line, 1);
}

TEST_F(Widgets, crowded_rows_within_rows_are_measured_a_bounded_number_of_times) {
  struct Counter : Widget {
    Vec2 measure_content(float available_width) override {
      ++measured;
      return {min(available_width, 900.0F), 10};
    }
    int measured = 0;
  };
  Widget* inner = &page;
  for (int depth = 0; depth < 18; ++depth) {
    inner = &inner->add<Row>().set_padding(1);
    inner->add<Label>("ab");
  }
  auto& counter = inner->add<Counter>();
  counter.set_style("shrink", 1);
  driver.frame();
  EXPECT_LT(counter.measured, 100);
}

TEST(Toolkit, at_any_scale_edges_fall_on_pixels_and_clicks_land) {
  for (const float scale : {1.0F, 1.25F, 1.5F, 2.0F}) {
    Ui ui;
    Driver driver(ui, {400, 300}, scale);
    auto& row = ui.root().add<Row>();
    row.add<Spacer>();
    auto& box = row.add<Checkbox>("Sharp");
    row.add<Spacer>().set_grow(2);
    driver.click("Sharp");
    EXPECT_TRUE(box.checked()) << scale;
    EXPECT_EQ(ui.size(), (Vec2{400, 300}));
    for (const float edge : {box.area().x, box.area().y, box.area().max().x, box.area().max().y}) {
      EXPECT_NEAR(edge * scale, tw::round(edge * scale), 1e-3) << scale;
    }
    EXPECT_EQ(driver.drawing().overlay().scale(), scale);
  }
}

TEST_F(Widgets, nothing_is_drawn_or_woken_until_something_changes) {
  auto& label = page.add<Label>("still");
  page.add<TextField>("waiting").focus();
  long_list(1000);
  driver.frame();
  EXPECT_FALSE(driver.wait(5));
  EXPECT_EQ(ui.next_wake_seconds(), std::nullopt);
  label.set_text("still");
  EXPECT_FALSE(driver.frame());
  label.set_text("moved");
  EXPECT_TRUE(driver.frame());
}

TEST_F(Widgets, a_button_clicks_only_when_enabled_and_released_on_it) {
  auto& button = page.add<Button>("Go", note("go"));
  driver.drag(driver.point_of("Go"), {200, 250});
  button.set_enabled(false);
  driver.click("Go");
  EXPECT_THAT(heard, ElementsAre());
  button.set_enabled(true);
  driver.click("Go");
  EXPECT_THAT(heard, ElementsAre("go"));
}

TEST_F(Widgets, a_callback_may_remove_its_own_widget) {
  page.add<Button>("Gone", [&] {
    page.clear();
    page.add<Label>("after");
  });
  driver.click("Gone");
  EXPECT_THAT(driver.texts(), ElementsAre("after"));
  EXPECT_EQ(ui.focused(), nullptr);
}

TEST_F(Widgets, a_game_gets_the_clicks_that_miss_every_control) {
  page.add<Label>("Score");
  page.add<Button>("Pause");
  driver.move_to(driver.point_of("Score"));
  EXPECT_FALSE(ui.wants_pointer());
  driver.move_to(driver.point_of("Pause"));
  EXPECT_TRUE(ui.wants_pointer());
}

TEST_F(Widgets, tab_goes_round_and_skips_the_hidden_and_the_disabled) {
  for (const char* name : {"a", "b", "c", "d"}) page.add<Button>(name).set_id(name);
  page.get("b").set_visible(false);
  page.get("c").set_enabled(false);
  for (const char* key : {"Tab", "Tab", "Tab", "Shift+Tab"}) {
    driver.press(key);
    heard.push_back(ui.focused()->id());
  }
  EXPECT_THAT(heard, ElementsAre("a", "d", "a", "d"));
  EXPECT_TRUE(ui.focused()->has_mark(Mark::focus_visible));
}

TEST_F(Widgets, a_pad_steers_by_place_and_presses) {
  for (const auto& names : {std::array{"nw", "ne"}, std::array{"sw", "se"}}) {
    auto& row = page.add<Row>();
    for (const char* name : names) row.add<Button>(name, note(name)).set_grow();
  }
  for (const char* way : {"dpad_down", "dpad_right", "dpad_down", "dpad_down", "dpad_left"}) {
    driver.pad(way);
    driver.pad("south");
  }
  EXPECT_THAT(heard, ElementsAre("nw", "ne", "se", "se", "sw"));
}

TEST_F(Widgets, the_focus_scrolls_into_view) {
  auto& scroll = page.add<ScrollArea>();
  for (int index = 0; index < 40; ++index) scroll.add<Button>(concat({index}));
  driver.press("Shift+Tab");
  EXPECT_EQ(ui.focused()->text(), "39");
  EXPECT_EQ(ui.focused()->area().max().y, 300);
}

TEST_F(Widgets, a_text_field_commits_once_and_escape_takes_typing_back) {
  auto& field = page.add<TextField>("old");
  field.on_commit = [&](const std::string& text) { heard.push_back(text); };
  page.add<Button>("Next", note("next"));
  driver.fill("old", "Привет");
  driver.type("!");
  driver.press("Escape");
  EXPECT_EQ(field.text(), "Привет");
  driver.type("?");
  driver.click("Next");
  EXPECT_THAT(heard, ElementsAre("Привет", "Привет?", "next"));
}

TEST_F(Widgets, a_text_field_copies_composes_and_tells_the_host_of_its_caret) {
  auto& field = page.add<TextField>("ab");
  driver.click("ab");
  EXPECT_EQ(cursor, Cursor::text);
  for (const char* key : {"Ctrl+A", "Ctrl+C", "End", "Ctrl+V"}) driver.press(key);
  ASSERT_TRUE(caret);
  const float before = caret->x;
  ui.handle({.kind = DeviceEvent::Kind::composition, .text = "ka", .caret_bytes = 2});
  driver.frame();
  EXPECT_EQ(field.text(), "abab");
  EXPECT_GT(caret->x, before);
  driver.type("か");
  EXPECT_EQ(field.text(), "ababか");
  driver.click({200, 250});
  EXPECT_FALSE(caret);
}

TEST_F(Widgets, typing_sets_off_no_shortcut) {
  ui.on_key = [&](const Event& event) {
    heard.emplace_back(event.modifiers.ctrl ? "save" : "plain");
    return true;
  };
  page.add<TextField>().focus();
  driver.press("W");
  driver.press("Ctrl+S");
  EXPECT_THAT(heard, ElementsAre("save"));
}

TEST_F(Widgets, a_number_field_takes_sums_and_keeps_its_value_on_nonsense) {
  auto& field = page.add<NumberField>(1, NumberRange{.min = -500, .max = 500});
  field.set_id("n");
  const std::pair<const char*, double> typed[] = {
      {"64*3+1", 193}, {" -(1+2)/4 ", -0.75}, {"2,5", 2.5}, {"1e9", 500}};
  for (const auto& [text, value] : typed) {
    driver.fill("n", text);
    EXPECT_EQ(field.value(), value) << text;
  }
  for (const char* text : {"1/0", "nan", "inf", "(1", "два", "1 2", ""}) {
    driver.fill("n", text);
    EXPECT_TRUE(field.has_mark(Mark::invalid)) << text;
    driver.press("Escape");
    EXPECT_EQ(field.value(), 500) << text;
  }
}

TEST_F(Widgets, a_drag_of_a_number_commits_once_and_escape_calls_it_off) {
  auto& field = page.add<NumberField>(0, NumberRange{.whole = true});
  field.on_commit = [&](double value) { heard.push_back(concat({value})); };
  driver.drag({100, 12}, {140, 12});
  driver.button(true);
  driver.move_to({200, 12});
  EXPECT_EQ(field.value(), 50);
  driver.press("Escape");
  driver.button(false);
  EXPECT_EQ(field.value(), 20);
  EXPECT_THAT(heard, ElementsAre("20"));
}

TEST_F(Widgets, a_slider_follows_pointer_and_keys_in_steps) {
  auto& slider = page.add<Slider>(0, NumberRange{.min = 0, .max = 1, .step = 0.1});
  slider.on_commit = [&](double value) { heard.push_back(concat({value})); };
  driver.drag({10, 11}, {200, 100});
  driver.press("Left");
  driver.press("Left");
  driver.press("End");
  EXPECT_THAT(heard, ElementsAre("0.5", "0.4", "0.3", "1"));
}

TEST_F(Widgets, a_dropdown_chooses_by_click_or_keys_and_gives_the_focus_back) {
  auto& dropdown = page.add<Dropdown>(std::vector<std::string>{"low", "mid", "high"});
  dropdown.on_change = [&](int) { heard.push_back(dropdown.text()); };
  driver.click("low");
  driver.click("high");
  for (const char* key : {"Enter", "Up", "Enter", "Enter", "Up", "Escape"}) driver.press(key);
  EXPECT_THAT(heard, ElementsAre("high", "mid"));
  EXPECT_THAT(ui.popups(), ElementsAre());
  EXPECT_EQ(ui.focused(), &dropdown);
}

TEST_F(Widgets, a_tooltip_waits_and_stays_inside_the_window) {
  ui.root().add<IconButton>("play", "Run the game").set_anchor(Anchor::bottom_right);
  driver.move_to(driver.point_of("Run the game"));
  EXPECT_THAT(driver.texts(), ElementsAre());
  driver.wait(0.6);
  EXPECT_THAT(driver.texts(), ElementsAre("Run the game"));
  const Vec2 corner = driver.find("Run the game")->area().max();
  EXPECT_EQ(min(corner, ui.size()), corner);
  driver.move_to({10, 10});
  EXPECT_THAT(driver.texts(), ElementsAre());
}

TEST_F(Widgets, text_that_is_cut_off_is_its_own_tooltip) {
  auto& label = page.add<Label>("A name that is much too long");
  driver.move_to({20, 8});
  driver.wait(0.6);
  EXPECT_EQ(driver.texts().size(), 1U);
  label.set_width(60);
  driver.move_to({200, 200});
  driver.move_to({20, 8});
  driver.wait(0.6);
  EXPECT_THAT(driver.texts(), ElementsAre(label.text(), label.text()));
}

TEST_F(Widgets, a_drag_drops_only_where_it_is_accepted_and_is_no_click) {
  page.add<Button>("Source", note("click")).on_drag = [] {
    return DragData{"asset", "hero", "Hero"};
  };
  for (const char* kind : {"asset", "files"}) {
    Widget& target = box(page, 400, 50).set_id(kind);
    target.accepts_drop = [kind](const DragData& data) { return data.kind == kind; };
    target.on_drop = [this, kind](const DragData&, Vec2) { heard.emplace_back(kind); };
  }
  driver.drag(driver.point_of("Source"), driver.point_of("files"));
  driver.drag(driver.point_of("Source"), driver.point_of("asset"));

  driver.move_to(driver.point_of("Source"));
  driver.button(true);
  driver.move_to(driver.point_of("asset"));
  EXPECT_TRUE(page.get("asset").has_mark(Mark::drop_target));
  driver.press("Escape");
  driver.button(false);
  EXPECT_FALSE(page.get("asset").has_mark(Mark::drop_target));

  ui.handle({.kind = DeviceEvent::Kind::file_dropped,
             .pointer = driver.point_of("files"),
             .text = "a b"});
  EXPECT_THAT(heard, ElementsAre("asset", "files"));
}

TEST_F(Widgets, a_list_of_a_hundred_million_makes_only_the_rows_in_sight) {
  VirtualList& list = long_list(100'000'000);
  driver.click("item 1");
  driver.press("End");
  driver.click("item 99999997");
  EXPECT_THAT(list.selection(), ElementsAre(99'999'997));
  EXPECT_LT(list.children().size(), 16U);
  EXPECT_LT(rows_bound, 32);
  driver.drag({396, 290}, {396, -50});
  EXPECT_NE(driver.find("item 0"), nullptr);
}

TEST_F(Widgets, a_list_selects_ranges_and_single_items) {
  VirtualList& list = long_list(20);
  list.set_selecting(VirtualList::Selecting::many);
  driver.click("item 2");
  driver.hold({.shift = true});
  driver.click("item 5");
  driver.hold({.ctrl = true});
  driver.click("item 3");
  driver.click("item 8");
  EXPECT_THAT(list.selection(), ElementsAre(2, 4, 5, 8));
  list.set_count(5);
  EXPECT_THAT(list.selection(), ElementsAre(2, 4));
}

TEST_F(Widgets, a_log_follows_its_end_until_the_user_scrolls_away) {
  VirtualList& list = long_list(0);
  list.set_follows_end(true);
  list.set_count(100);
  EXPECT_NE(driver.find("item 99"), nullptr);
  driver.wheel({100, 100}, 3);
  const double offset = list.offset();
  list.set_count(200);
  driver.frame();
  EXPECT_EQ(list.offset(), offset);
}

TEST(Shortcuts, are_read_in_either_case_and_refused_when_malformed) {
  EXPECT_EQ(parse_shortcut("ctrl+SHIFT+z").value(),
            (Shortcut{KeyCode::z, {.ctrl = true, .shift = true}}));
  EXPECT_EQ(parse_shortcut("Ctrl+,").value().key, KeyCode::comma);
  for (const char* text : {"", "Ctrl+", "Hyper+Z", "A+B", "Ctrl+Ж"}) {
    EXPECT_EQ(parse_shortcut(text).error().code, "ui.bad_shortcut") << text;
  }
}

}  // namespace
}  // namespace tw::ui
