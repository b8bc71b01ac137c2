#include <cmath>

#include <tickwork/core/text.hpp>
#include <tickwork/ui/fields.hpp>

#include "number_text.hpp"
#include "ui_state.hpp"

namespace tw::ui {

struct NumberField::Editor {
  /// A press, which becomes a drag once it has moved a little, and otherwise a click.
  struct Gesture {
    double first_value = 0;
    double exact_value = 0;
    float first_x = 0;
    bool dragging = false;
  };

  NumberField& field;
  Label& prefix;
  Label& shown;
  TextField& entry;
  NumberRange range;
  double value = 0;
  bool mixed = false;
  std::optional<Gesture> gesture;

  void show(double wanted) {
    value = wanted;
    mixed = false;
    shown.set_text(shown_number(value));
  }

  [[nodiscard]] double step() const {
    if (range.step > 0) return range.step;
    if (range.whole) return 1;
    return range.max - range.min <= 10 ? 0.01 : 0.1;
  }

  /// True if that was a change.
  bool change(double wanted) {
    wanted = within_range(wanted, range);
    if (wanted == value && !mixed) return false;
    show(wanted);
    notify(field.on_change, wanted);
    return true;
  }

  void commit(double committed) {
    field.report_action();
    notify(field.on_commit, committed);
  }

  void change_and_commit(double wanted) {
    if (change(wanted)) commit(within_range(wanted, range));
  }

  void set_typing(bool typing) {
    entry.set_visible(typing);
    shown.set_visible(!typing);
    field.set_focusable(!typing).set_mark(Mark::invalid, false);
  }

  [[nodiscard]] std::string exact_text() const {
    if (mixed) return {};
    if (value == std::floor(value)) return shown_number(value);
    const auto narrow = static_cast<float>(value);
    return narrow == value ? concat({narrow}) : concat({value});
  }

  void begin_typing() {
    set_typing(true);
    entry.set_text(exact_text());
    entry.focus();
    entry.select_all();
  }

  /// Text that is no number is dropped.
  void end_typing(bool keep, bool refocus) {
    if (!entry.visible()) return;
    const auto typed = keep && entry.edited() ? evaluate_sum(entry.text()) : std::nullopt;
    entry.set_text({});
    set_typing(false);
    if (refocus) field.focus();
    if (typed) change_and_commit(*typed);
  }

  bool hear_entry(const Event& event) {
    if (event.kind == Event::Kind::blur) {
      end_typing(true, false);
    } else if (event.is_key(KeyCode::enter)) {
      const bool readable = !entry.edited() || evaluate_sum(entry.text()).has_value();
      field.set_mark(Mark::invalid, !readable);
      if (readable) end_typing(true, true);
    } else if (event.is_key(KeyCode::escape)) {
      end_typing(false, true);
    } else {
      return false;
    }
    return true;
  }

  void drag(const Event& event) {
    constexpr float slack = 3;
    constexpr double units_per_step = 2;
    if (!gesture->dragging && abs(event.position.x - gesture->first_x) < slack) return;
    gesture->dragging = true;
    const double fine_step = step() / (event.modifiers.shift ? 10 : 1);
    gesture->exact_value = clamp(
        gesture->exact_value + (event.motion.x * fine_step / units_per_step), range.min, range.max);
    change(round_to_step(gesture->exact_value, fine_step));
  }

  bool handle_key(const Event& event) {
    if (gesture && event.key == KeyCode::escape) {
      change(std::exchange(gesture, std::nullopt)->first_value);
      return true;
    }
    if (event.is_key(KeyCode::enter) && !event.from_pad) {
      begin_typing();
      return true;
    }
    // A pad needs up and down for leaving the field.
    const KeyCode more = event.from_pad ? KeyCode::right : KeyCode::up;
    const KeyCode less = event.from_pad ? KeyCode::left : KeyCode::down;
    if (!event.is_key(more) && !event.is_key(less)) return false;
    const double from = entry.visible() ? evaluate_sum(entry.text()).value_or(value) : value;
    change_and_commit(round_to_step(from + (event.key == more ? step() : -step()), step() / 1000));
    if (entry.visible()) begin_typing();
    return true;
  }
};

NumberField::NumberField(double value, NumberRange range)
    : Widget("number_field"),
      editor_(new Editor{*this, add<Label>("", "prefix"), add<Label>("", "number"),
                         add<TextField>(), range}) {
  editor_->prefix.set_visible(false);
  editor_->entry.on_event = [this](const Event& event) { return editor_->hear_entry(event); };
  editor_->set_typing(false);
  editor_->show(value);
}

NumberField::~NumberField() = default;

double NumberField::value() const { return editor_->value; }

void NumberField::set_value(double value) {
  if (editor_->gesture && editor_->gesture->dragging) return;
  const bool differs = editor_->value != value;
  editor_->show(value);
  if (differs && editor_->entry.visible() && !editor_->entry.edited()) {
    editor_->entry.set_text(editor_->exact_text());
    editor_->entry.select_all();
  }
}

void NumberField::set_range(NumberRange range) { editor_->range = range; }

NumberField& NumberField::set_prefix(std::string_view text, std::string_view color) {
  editor_->prefix.set_text(text);
  editor_->prefix.set_visible(!text.empty()).set_style("color", color);
  return *this;
}

void NumberField::set_mixed() {
  if (editor_->gesture && editor_->gesture->dragging) return;
  editor_->mixed = true;
  editor_->shown.set_text("\u2014");
}

Json NumberField::json_value() const {
  return editor_->range.whole ? Json(to_int64(value())) : Json(value());
}

void NumberField::set_json_value(const Json& value) {
  if (value.is_number()) set_value(value.as_double());
}

bool NumberField::handle(const Event& event) {
  Editor& editor = *editor_;
  if (event.kind == Event::Kind::key) return editor.handle_key(event);
  if (event.kind == Event::Kind::focus && event.key == KeyCode::tab) {
    editor.begin_typing();
  } else if (event.is_press()) {
    editor.gesture = Editor::Gesture{editor.value, editor.value, event.position.x};
  } else if (event.kind == Event::Kind::move && editor.gesture) {
    editor.drag(event);
  } else if (event.kind == Event::Kind::release && editor.gesture) {
    const Editor::Gesture ended = *std::exchange(editor.gesture, std::nullopt);
    if (!ended.dragging) editor.begin_typing();
    if (ended.dragging && editor.value != ended.first_value) editor.commit(editor.value);
  } else {
    return false;
  }
  return true;
}

}  // namespace tw::ui
