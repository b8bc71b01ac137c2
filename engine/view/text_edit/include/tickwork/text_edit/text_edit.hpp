#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/actions/control.hpp>
#include <tickwork/actions/desktop.hpp>
#include <tickwork/text/text_layout.hpp>

namespace tw {

/// In bytes of UTF-8.
struct TextRange {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] bool empty() const { return begin == end; }
  bool operator==(const TextRange&) const = default;
};

struct TextEditOptions {
  bool multiline = false;  ///< Otherwise a pasted line break becomes a space.
  bool read_only = false;  ///< The user can still select and copy.
  /// Typing or pasting that would pass it is refused whole.
  std::size_t max_bytes = std::size_t{64} << 10U;
};

enum class TextMove : std::uint8_t {
  left,
  right,
  word_left,
  word_right,
  line_start,
  line_end,
  up,
  down,
  start,
  end,
};

enum class EditResult : std::uint8_t {
  /// For someone else: Tab, Escape, Enter, Up and Down in one line, Ctrl+Z with nothing to undo.
  ignored,
  handled,  ///< It may look different now, but `text()` is as it was.
  changed,
};

/// What is behind a text field: the text, caret, selection, undo history and an input method's
/// unfinished letters. It draws nothing. A field lays out `shown_text()`, and that is the layout
/// which the functions here take. The text is always well-formed UTF-8, and the caret never stands
/// inside a grapheme.
class TextEdit {
public:
  explicit TextEdit(TextEditOptions options = {}) : options_(options) {}

  [[nodiscard]] const std::string& text() const { return text_; }
  /// Puts the caret at the end, and forgets the history and any composition.
  void set_text(std::string_view text);
  [[nodiscard]] std::size_t caret() const { return caret_; }
  [[nodiscard]] TextRange selection() const;
  [[nodiscard]] std::string_view selected_text() const;

  /// These four are as the user sees them, with the composition in place of the selection.
  [[nodiscard]] std::string shown_text() const;
  [[nodiscard]] std::size_t shown_caret() const;
  [[nodiscard]] TextRange shown_selection() const;
  [[nodiscard]] TextRange shown_composition() const;  ///< Underline it.

  /// Keys, `text` and `composition`, with a desktop's usual shortcuts. A plain key that types a
  /// letter counts as handled, so that it sets off no shortcut.
  EditResult handle(const DeviceEvent& event, const TextLayout& layout, Clipboard& clipboard);
  /// The mouse, in the layout's coordinates. Two clicks select a word and three a line, and a drag
  /// then goes on in those steps. `extend` is for Shift.
  void press(const TextLayout& layout, Vec2 point, int clicks, bool extend);
  void drag(const TextLayout& layout, Vec2 point);

  void select(std::size_t anchor, std::size_t caret);
  void select_all() { select(0, text_.size()); }
  void move(TextMove where, bool extend, const TextLayout& layout);
  /// Empty text ends the composition: call that when the field loses focus.
  void compose(std::string_view text, std::size_t caret_bytes);

  /// These four say whether the text changed.
  bool insert(std::string_view text);  ///< In place of the selection.
  /// The selection, or else from the caret to `towards`.
  bool erase(TextMove towards, const TextLayout& layout);
  bool undo();
  bool redo();

private:
  struct Version {
    std::string text;
    std::size_t anchor = 0;
    std::size_t caret = 0;
  };
  /// A run of edits of one kind is undone at once.
  enum class Run : std::uint8_t { none, typing, erasing };

  EditResult handle_key(const DeviceEvent& key, const TextLayout& layout, Clipboard& clipboard);
  EditResult handle_shortcut(char letter, bool shift, Clipboard& clipboard);
  bool put(std::string_view text, Run run);
  bool replace(TextRange range, std::string_view clean_text, Run run);
  bool restore(std::vector<Version>& from, std::vector<Version>& to);
  [[nodiscard]] std::size_t target(TextMove where, const TextLayout& layout) const;
  [[nodiscard]] TextRange unit_at(const TextLayout& layout, Vec2 point) const;

  TextEditOptions options_;
  std::string text_;
  std::size_t anchor_ = 0;
  std::size_t caret_ = 0;
  std::string composition_;
  std::size_t composition_caret_ = 0;
  float column_ = -1;  ///< The x that Up and Down keep to, if it is not negative.
  int clicks_ = 1;
  TextRange pressed_;
  Run run_ = Run::none;
  std::vector<Version> undone_;
  std::vector<Version> history_;
};

}  // namespace tw
