#include <tickwork/files/memory_file_system.hpp>
#include <tickwork/ui/fields.hpp>
#include <tickwork/ui_desktop/color_field.hpp>
#include <tickwork/ui_desktop/dialog.hpp>
#include <tickwork/ui_desktop/menu.hpp>

#include "desktop.hpp"

namespace tw::ui {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

class Menus : public Desktop {
public:
  Menus() {
    bar.add_menu("File", [this]() -> std::vector<MenuItem> {
      return {{.text = "Print", .run = note("print"), .enabled = false},
              {.text = "Save", .run = note("save"), .shortcut = "Ctrl+S"},
              {},
              {.text = "Recent", .items = {{"one", note("one")}, {"two", note("two")}}}};
    });
    bar.add_menu("Edit", [this] { return std::vector<MenuItem>{{"Undo", note("undo")}}; });
    driver.frame();
  }

  MenuBar& bar = page.add<MenuBar>();
};

TEST_F(Menus, follow_the_pointer_from_title_to_title_and_into_submenus) {
  driver.click("Edit");
  driver.move_to(driver.point_of("File"));
  EXPECT_EQ(driver.find("Undo"), nullptr);
  driver.click("Print");
  driver.move_to(driver.point_of("Recent"));
  driver.wait(0.3);
  // Cutting across another item on the way does not close the submenu.
  driver.move_to(driver.point_of("Save"));
  driver.move_to(driver.point_of("two"));
  driver.wait(0.3);
  driver.click("two");
  EXPECT_THAT(heard, ElementsAre("two"));
  EXPECT_THAT(ui.popups(), IsEmpty());
}

TEST_F(Menus, work_by_keyboard_and_give_the_focus_back) {
  auto& button = page.add<Button>("Here");
  button.focus();
  bar.open(0);
  press({"Down", "Enter"});
  bar.open(0);
  press({"Up", "Right", "Left", "Right", "Down", "Enter"});
  bar.open(0);
  press({"Left", "U", "Enter"});
  EXPECT_THAT(heard, ElementsAre("save", "two", "undo"));
  EXPECT_EQ(ui.focused(), &button);
}

TEST_F(Menus, close_on_escape_a_second_click_or_a_click_outside) {
  for (const auto& close : std::vector<std::function<void()>>{[&] { driver.press("Escape"); },
                                                              [&] { driver.click("File"); },
                                                              [&] { driver.click({700, 500}); }}) {
    driver.click("File");
    ASSERT_EQ(ui.popups().size(), 1U);
    close();
    EXPECT_THAT(ui.popups(), IsEmpty());
  }
  EXPECT_THAT(heard, IsEmpty());
}

TEST_F(Menus, a_long_one_stays_in_the_window_and_scrolls) {
  std::vector<MenuItem> items(100, {"filler"});
  items.push_back({"last", note("last")});
  open_menu(ui, items, {790, 590});
  driver.press("End");
  driver.click("last");
  EXPECT_THAT(heard, ElementsAre("last"));
}

TEST_F(Desktop, a_dialog_holds_all_input_and_enter_presses_its_primary_button) {
  page.add<Button>("Behind", note("behind"));
  ui.on_key = [&](const Event&) { return !heard.emplace_back("shortcut").empty(); };
  const auto open = [&] {
    Dialog& dialog = Dialog::open(ui, "Save?");
    dialog.add_button("Discard", note("discard"), Dialog::Role::danger);
    dialog.add_button("Save", note("save"), Dialog::Role::primary);
    dialog.on_cancel = note("cancel");
  };
  open();
  driver.click("Behind");
  press({"Ctrl+S", "Enter"});
  open();
  press({"Tab", "Enter"});
  open();
  driver.press("Escape");
  EXPECT_THAT(heard, ElementsAre("save", "discard", "cancel"));
  EXPECT_THAT(ui.popups(), IsEmpty());
}

TEST_F(Desktop, a_long_dialog_keeps_its_buttons_in_sight) {
  Dialog& dialog = Dialog::open(ui, "Problems");
  for (int line = 0; line < 100; ++line) dialog.add_text("One more");
  dialog.add_button("Close", note("close"));
  driver.click("Close");
  EXPECT_THAT(heard, ElementsAre("close"));
}

TEST_F(Desktop, typing_replaces_the_text_that_a_question_starts_with) {
  ask_text(ui, "Name", "level", [&](const std::string& text) { heard.push_back(text); });
  driver.type("пещера 2");
  driver.press("Enter");
  EXPECT_THAT(heard, ElementsAre("пещера 2"));
}

TEST_F(Desktop, a_path_is_browsed_to_or_typed_and_must_exist) {
  MemoryFileSystem files;
  for (const char* path :
       {"/art/a.txt", "/art/.hidden.png", "/art/b.png", "/art/Y.png", "/art/мои игры/c.png"}) {
    files.put(path, "");
  }
  const auto done = [&](const std::string& path) { heard.push_back(path); };
  ask_path(ui, files, {"Picture", "/art/gone", false, ".png", done});
  EXPECT_THAT(driver.texts(),
              ElementsAre("Picture", "/art", "мои игры", "b.png", "Y.png", "Cancel", "Open"));
  driver.fill("dialog.path", "/art/z.png");
  EXPECT_THAT(driver.texts(), Contains("There is nothing at /art/z.png."));
  driver.fill("dialog.path", "a.txt");
  EXPECT_THAT(driver.texts(), Contains("/art/a.txt is not a .png file."));
  driver.double_click(driver.point_of("мои игры"));
  driver.click("c.png");
  driver.click("Open");

  ask_path(ui, files, {"Folder", "/art/мои игры", true, "", done});
  driver.press("Backspace");
  driver.click("Choose");
  EXPECT_THAT(heard, ElementsAre("/art/мои игры/c.png", "/art"));
}

TEST_F(Desktop, a_toast_replaces_the_last_leaves_the_focus_and_goes) {
  auto& field = page.add<TextField>();
  field.focus();
  show_toast(ui, "first");
  show_toast(ui, "second", Severity::error);
  EXPECT_THAT(driver.texts(), ElementsAre("second"));
  EXPECT_EQ(ui.focused(), &field);
  driver.wait(4);
  EXPECT_THAT(driver.texts(), IsEmpty());
}

TEST_F(Desktop, a_colour_commits_once_on_closing_and_escape_puts_it_back) {
  auto& field = page.add<ColorField>(Color::rgb(0xff0000));
  field.on_commit = [&](Color) { heard.push_back(field.text()); };
  driver.click("#ff0000");
  driver.click("color.hues");
  EXPECT_EQ(field.text(), "#00ffff");
  driver.click("color.shades");
  driver.click("color.alphas");
  driver.click({700, 500});
  EXPECT_THAT(heard, ElementsAre("#40808080"));

  driver.click("#40808080");
  driver.click("color.hues");
  driver.fill("color.hex", "teal");
  driver.press("Escape");
  driver.click("#40808080");
  driver.fill("color.hex", "1e90ff");
  EXPECT_THAT(heard, ElementsAre("#40808080", "#1e90ff"));
  EXPECT_EQ(field.value(), Color::rgb(0x1e90ff));
}

}  // namespace
}  // namespace tw::ui
