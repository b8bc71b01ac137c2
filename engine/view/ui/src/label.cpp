#include <tickwork/core/text.hpp>
#include <tickwork/ui/controls.hpp>
#include <tickwork/ui/ui.hpp>

namespace tw::ui {

Label::Label(std::string_view text, std::string_view classes) : Widget("label"), text_(text) {
  add_class(classes);
}

Label& Label::set_wraps(bool wraps) {
  if (std::exchange(wraps_, wraps) != wraps) relayout();
  return *this;
}

std::string Label::text() const {
  if (value_.is_null()) return text_;
  std::string value;
  if (value_.is_string()) {
    value = value_.as_string();
  } else if (value_.is_bool()) {
    value = concat({value_.as_bool()});
  } else {
    value = value_.fits_int64() ? concat({value_.as_int64()}) : concat({value_.as_double()});
  }
  const std::size_t gap = text_.find("{}");
  return gap == std::string::npos ? value : std::string(text_).replace(gap, 2, value);
}

void Label::set_text(std::string_view text) {
  if (text_ == text) return;
  text_ = text;
  relayout();
}

void Label::set_json_value(const Json& value) {
  if (value.is_array() || value.is_object() || value == value_) return;
  value_ = value;
  relayout();
}

void Label::paint(Painter& painter) {
  if (wraps_) {
    painter.paragraph(text(), content_area(), style().text);
  } else {
    painter.text(text(), content_area(), style().text);
  }
}

Vec2 Label::measure_content(float available_width) {
  if (ui() == nullptr) return {};
  const Vec2 size = ui()->measure_text(text(), style().text);
  if (!wraps_ || size.x <= available_width) return size;
  return ui()->measure_text(text(), style().text, max(available_width, 1.0F));
}

}  // namespace tw::ui
