#include <tickwork/ui/controls.hpp>

#include "ui_state.hpp"

namespace tw::ui {
namespace {

struct SectionHeader : Button {
  explicit SectionHeader(std::string_view title) : Button("section_header", title, {}) {
    children()[1]->set_grow();
  }
};

}  // namespace

Button::Button(std::string_view text, std::function<void()> clicked)
    : Button("button", text, std::move(clicked)) {}

Button::Button(std::string_view type, std::string_view text, std::function<void()> clicked)
    : Widget(type), on_click(std::move(clicked)), icon_(&add<Icon>()), label_(&add<Label>(text)) {
  icon_->set_visible(false);
  label_->set_visible(!text.empty());
  set_focusable(true);
}

Button& Button::set_icon(std::string_view name) {
  icon_->set_icon(name);
  icon_->set_visible(!name.empty());
  return *this;
}

void Button::click() {
  if (!enabled()) return;
  const std::weak_ptr<void> alive = lifetime();
  activate();
  // Those that open a popup report when something is chosen in it.
  if (!alive.expired() && type() != "dropdown" && type() != "color_field") report_action();
  if (!alive.expired()) notify(on_click);
}

std::string Button::text() const { return label_->text(); }

void Button::set_text(std::string_view text) {
  label_->set_text(text);
  label_->set_visible(!text.empty());
}

bool Button::handle(const Event& event) {
  if (event.kind == Event::Kind::release && event.button == MouseCode::left) {
    if (area().contains(event.position) && ui()->dragged() == nullptr) click();
    return true;
  }
  if (ui()->focused() == this && (event.is_key(KeyCode::enter) || event.is_key(KeyCode::space))) {
    if (!event.repeat) click();
    return true;
  }
  return event.is_press();
}

IconButton::IconButton(std::string_view icon, std::string_view tooltip,
                       std::function<void()> clicked)
    : Button("icon_button", {}, std::move(clicked)) {
  set_icon(icon).set_tooltip(tooltip);
  node().focuses_on_click = false;
}

Checkbox::Checkbox(std::string_view text, bool checked) : Button("checkbox", text, {}) {
  set_icon("check");
  set_checked(checked);
}

void Checkbox::set_checked(bool checked) { set_mark(Mark::checked, checked); }

void Checkbox::set_json_value(const Json& value) {
  if (value.is_bool()) set_checked(value.as_bool());
}

void Checkbox::activate() {
  set_checked(!checked());
  notify(on_change, checked());
}

Section::Section(std::string_view title, bool open)
    : Widget("section"), header_(&add<SectionHeader>(title)), body_(&add<Widget>("section_body")) {
  set_open(open);
  header_->on_click = [this] {
    set_open(!is_open());
    notify(on_toggle, is_open());
  };
}

void Section::set_open(bool open) {
  body_->set_visible(open);
  header_->set_icon(open ? "chevron_down" : "chevron_right");
}

}  // namespace tw::ui
