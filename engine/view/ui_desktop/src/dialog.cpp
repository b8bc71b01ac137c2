#include <tickwork/ui/fields.hpp>
#include <tickwork/ui/notify.hpp>
#include <tickwork/ui/scrolling.hpp>
#include <tickwork/ui_desktop/dialog.hpp>

namespace tw::ui {
namespace {

struct DialogBody : ScrollArea {
  DialogBody() : ScrollArea("dialog_body") {}
};

}  // namespace

Dialog& Dialog::open(Ui& ui, std::string_view title) {
  return static_cast<Dialog&>(ui.open_popup(std::make_unique<Dialog>(title),
                                            {.side = PopupOptions::Side::center, .modal = true}));
}

Dialog::Dialog(std::string_view title)
    : Widget("dialog"), body_(&add<DialogBody>()), buttons_(&add<Widget>("dialog_buttons")) {
  auto heading = std::make_unique<Label>(title, "heading");
  heading->set_wraps(true);
  adopt(std::move(heading), 0);
}

Label& Dialog::add_text(std::string_view text) { return body_->add<Label>(text).set_wraps(true); }

Button& Dialog::add_button(std::string_view text, std::function<void()> run, Role role) {
  auto& button = buttons_->add<Button>(text, [this, run = std::move(run)] {
    close();
    notify(run);
  });
  button.set_class("danger", role == Role::danger).set_class("primary", role == Role::primary);
  if (role != Role::primary) return button;
  primary_ = &button;
  // Otherwise the first button would have the focus, and Enter with it.
  bool has_field = false;
  body_->visit([&](const Widget& each) { has_field = has_field || each.focusable(); });
  if (!has_field) button.focus();
  return button;
}

void Dialog::close() {
  if (ui() != nullptr) ui()->close_popup(*this);
}

bool Dialog::handle(const Event& event) {
  if (event.is_key(KeyCode::escape)) {
    close();
    notify(on_cancel);
    return true;
  }
  if (!event.is_key(KeyCode::enter) || primary_ == nullptr) return false;
  if (!event.repeat) primary_->click();
  return true;
}

Dialog& ask_text(Ui& ui, std::string_view title, std::string_view initial,
                 std::function<void(const std::string&)> done) {
  Dialog& dialog = Dialog::open(ui, title);
  auto& field = dialog.body().add<TextField>(initial);
  field.set_id("dialog.text").focus();
  field.select_all();
  dialog.add_button("Cancel");
  dialog.add_button(
      "OK", [&field, done = std::move(done)] { notify(done, field.text()); },
      Dialog::Role::primary);
  return dialog;
}

}  // namespace tw::ui
