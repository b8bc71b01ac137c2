#include <tickwork/text_edit/text_edit.hpp>
#include <tickwork/ui/fields.hpp>

#include "ui_state.hpp"

namespace tw::ui {

struct TextField::Editor {
  TextField& field;
  TextEdit edit;
  std::string committed;
  std::string placeholder;
  std::string icon;
  bool read_only = false;
  float scroll = 0;

  [[nodiscard]] float icon_side() const { return tw::round(field.style().text.size * 1.1F); }

  [[nodiscard]] Rect text_area() const {
    return Edges{.left = icon.empty() ? 0 : icon_side() * 1.4F}.inside(field.content_area());
  }

  [[nodiscard]] TextLayout layout() const {
    return field.ui()->lay_out(edit.shown_text(), field.style().text);
  }

  [[nodiscard]] Vec2 text_corner(const TextLayout& shown) const {
    const Rect room = text_area();
    return {room.x - scroll, room.center().y - (shown.size().y / 2)};
  }

  void keep_caret_in_sight(const TextLayout& shown) {
    const float room = text_area().width - 1;
    const float caret = field.has_mark(Mark::focus) ? shown.caret(edit.shown_caret()).x : 0;
    scroll = clamp(clamp(scroll, caret - room, caret), 0.0F, max(shown.size().x - room, 0.0F));
  }

  void commit() {
    if (edit.text() == committed) return;
    committed = edit.text();
    // From here on, undoing is the business of whoever took the value.
    edit.set_text(committed);
    field.report_action();
    notify(field.on_commit, std::string(committed));
  }

  bool handle_key_or_text(const Event& event) {
    const bool composing = !edit.shown_composition().empty();
    if (event.is_key(KeyCode::enter) && !composing) {
      commit();
      field.redraw();
      const bool submits = static_cast<bool>(field.on_submit);
      notify(field.on_submit, field.text());
      return submits;
    }
    if (event.is_key(KeyCode::escape) && !composing && field.edited() && field.on_commit) {
      field.set_text(std::string(committed));
      notify(field.on_change, field.text());
      return true;
    }
    if (event.device == nullptr) return false;
    const EditResult result = edit.handle(*event.device, layout(), field.ui()->clipboard());
    if (result == EditResult::ignored) return false;
    field.redraw();
    if (result == EditResult::changed) notify(field.on_change, field.text());
    return true;
  }

  bool handle_pointer(const Event& event) {
    if (!event.is_press() && !(event.kind == Event::Kind::move && field.has_mark(Mark::pressed))) {
      return false;
    }
    const TextLayout shown = layout();
    const Vec2 point{event.position.x - text_corner(shown).x, shown.size().y / 2};
    if (event.is_press()) {
      edit.press(shown, point, event.clicks, event.modifiers.shift);
    } else {
      edit.drag(shown, point);
    }
    field.redraw();
    return true;
  }

  void paint_text(Painter& painter) {
    const TextLayout shown = layout();
    keep_caret_in_sight(shown);
    const Vec2 corner = text_corner(shown);
    const auto moved = [&](Rect part) {
      return Rect{part.x + corner.x, part.y + corner.y, part.width, part.height};
    };
    const Style& style = field.style();
    const bool active = field.has_mark(Mark::focus);
    if (const TextRange range = edit.shown_selection(); active && !range.empty()) {
      for (const Rect part : shown.areas(range.begin, range.end)) {
        painter.fill(moved(part), style.accent.with_alpha(0.4F));
      }
    }
    painter.shaped(shown, corner, style.text);
    if (const TextRange range = edit.shown_composition(); !range.empty()) {
      for (const Rect part : shown.areas(range.begin, range.end)) {
        painter.fill(moved({part.x, part.max().y - 1, part.width, 1}), style.text.color);
      }
    }
    if (!active) return;
    // It does not blink, so a field that waits costs no frames.
    Rect caret = moved(shown.caret(edit.shown_caret()));
    caret.width = 1;
    if (!read_only) painter.fill(caret, style.text.color);
    field.ui()->state().caret = caret;
  }
};

TextField::TextField(std::string_view text, std::string_view placeholder)
    : Widget("text_field"), editor_(new Editor{*this, TextEdit{}}) {
  editor_->edit.set_text(text);
  editor_->committed = editor_->edit.text();
  editor_->placeholder = placeholder;
  set_focusable(true);
  node().wants_text = true;
}

TextField::~TextField() = default;

TextField& TextField::set_placeholder(std::string_view text) {
  if (editor_->placeholder != text) redraw();
  editor_->placeholder = text;
  return *this;
}

TextField& TextField::set_icon(std::string_view name) {
  if (editor_->icon != name) redraw();
  editor_->icon = name;
  return *this;
}

TextField& TextField::set_read_only(bool read_only) {
  if (std::exchange(editor_->read_only, read_only) == read_only) return *this;
  editor_->edit = TextEdit({.read_only = read_only});
  editor_->edit.set_text(editor_->committed);
  set_class("read_only", read_only);
  return *this;
}

void TextField::select_all() {
  editor_->edit.select_all();
  redraw();
}

std::string TextField::selected_text() const { return std::string(editor_->edit.selected_text()); }
bool TextField::edited() const { return editor_->edit.text() != editor_->committed; }
std::string TextField::text() const { return editor_->edit.text(); }

void TextField::set_text(std::string_view text) {
  if (editor_->edit.text() != text) {
    editor_->edit.set_text(text);
    redraw();
  }
  editor_->committed = editor_->edit.text();
}

void TextField::set_json_value(const Json& value) {
  if (value.is_string() && !edited()) set_text(value.as_string());
}

bool TextField::handle(const Event& event) {
  switch (event.kind) {
    case Event::Kind::focus:
      if (event.key == KeyCode::tab) select_all();
      return true;
    case Event::Kind::blur:
      editor_->edit.compose({}, 0);
      editor_->commit();
      return true;
    case Event::Kind::key:
    case Event::Kind::text:
    case Event::Kind::compose:
      return editor_->handle_key_or_text(event);
    default:
      return editor_->handle_pointer(event);
  }
}

void TextField::paint(Painter& painter) {
  const Rect room = editor_->text_area();
  TextLook faint = style().text;
  faint.color = painter.color("faint");
  const Rect content = content_area();
  painter.icon(editor_->icon, {content.x, content.y, editor_->icon_side(), content.height},
               painter.color("muted"));
  if (editor_->edit.shown_text().empty()) painter.text(editor_->placeholder, room, faint);
  // A clip costs a draw call, and most text fits.
  if (editor_->layout().size().x < room.width) {
    editor_->paint_text(painter);
  } else {
    painter.clipped({room.x, area().y, room.width, area().height},
                    [&] { editor_->paint_text(painter); });
  }
}

Vec2 TextField::measure_content(float /*available_width*/) {
  return {style().text.size * 10, tw::ceil(style().text.size * 1.25F)};
}

}  // namespace tw::ui
