#include <algorithm>
#include <optional>

#include <tickwork/text_edit/text_edit.hpp>

namespace tw {
namespace {

EditResult changed_if(bool changed) { return changed ? EditResult::changed : EditResult::handled; }

std::optional<TextMove> move_for_key(std::string_view key, bool ctrl, bool multiline) {
  if (key == "key:left") return ctrl ? TextMove::word_left : TextMove::left;
  if (key == "key:right") return ctrl ? TextMove::word_right : TextMove::right;
  if (key == "key:home") return ctrl ? TextMove::start : TextMove::line_start;
  if (key == "key:end") return ctrl ? TextMove::end : TextMove::line_end;
  if (multiline && key == "key:up") return TextMove::up;
  if (multiline && key == "key:down") return TextMove::down;
  return std::nullopt;
}

/// By USB usage: letters and digits, space and punctuation, and the keypad but for its Enter.
bool types_a_letter(std::uint16_t code) {
  return (code >= 4 && code <= 39) || (code >= 44 && code <= 56) ||
         (code >= 84 && code <= 100 && code != 88);
}

}  // namespace

EditResult TextEdit::handle(const DeviceEvent& event, const TextLayout& layout,
                            Clipboard& clipboard) {
  if (event.kind == DeviceEvent::Kind::text) return changed_if(put(event.text, Run::typing));
  if (event.kind == DeviceEvent::Kind::composition) {
    compose(event.text, static_cast<std::size_t>(std::max(event.caret_bytes, 0)));
    return EditResult::handled;
  }
  if (!event.is_push() || event.control.device != DeviceKind::key) return EditResult::ignored;
  // While an input method composes, the keys are its own.
  return composition_.empty() ? handle_key(event, layout, clipboard) : EditResult::handled;
}

EditResult TextEdit::handle_key(const DeviceEvent& key, const TextLayout& layout,
                                Clipboard& clipboard) {
  const auto [ctrl, shift, alt, super] = key.modifiers;
  if (alt || super) return EditResult::ignored;
  const std::string name = to_string(key.control);
  if (const auto where = move_for_key(name, ctrl, options_.multiline)) {
    move(*where, shift, layout);
    return EditResult::handled;
  }
  if (name == "key:insert" && ctrl != shift) {
    return handle_shortcut(ctrl ? 'c' : 'v', false, clipboard);
  }
  if (name == "key:delete" && shift && !ctrl) return handle_shortcut('x', false, clipboard);
  if (name == "key:delete") {
    return changed_if(erase(ctrl ? TextMove::word_right : TextMove::right, layout));
  }
  if (name == "key:backspace") {
    return changed_if(erase(ctrl ? TextMove::word_left : TextMove::left, layout));
  }
  if (ctrl) return handle_shortcut(key.letter, shift, clipboard);
  if (options_.multiline && (name == "key:enter" || name == "key:keypad_enter")) {
    return changed_if(insert("\n"));
  }
  return types_a_letter(key.control.code) ? EditResult::handled : EditResult::ignored;
}

EditResult TextEdit::handle_shortcut(char letter, bool shift, Clipboard& clipboard) {
  switch (letter) {
    case 'a':
      select_all();
      return EditResult::handled;
    case 'c':
    case 'x':
      if (selection().empty()) return EditResult::handled;
      clipboard.set_text(std::string(selected_text()));
      return changed_if(letter == 'x' && replace(selection(), {}, Run::none));
    case 'v':
      return changed_if(insert(clipboard.text()));
    case 'y':
    case 'z':
      return (letter == 'y' || shift ? redo() : undo()) ? EditResult::changed : EditResult::ignored;
    default:
      return EditResult::ignored;
  }
}

}  // namespace tw
