#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <tickwork/ui/controls.hpp>
#include <tickwork/ui_desktop/menu.hpp>

#include "field_controls.hpp"

namespace tw::editor {

/// A form's widgets. While the form keeps its shape they are kept too, and with them the focus and
/// what is being typed.
class FormView {
public:
  FormView(Editor& editor, ui::Widget& parent);

  /// Reads the target again. An empty one shows nothing.
  void show(const FormTarget& target);
  /// Null if nothing is shown.
  [[nodiscard]] const Form* form() const { return form_ ? &*form_ : nullptr; }
  /// Edits what is shown.
  void send(std::string label, FormEdits::Operation operation);

private:
  void rebuild();
  /// Each of these adds one entry to `shows_`, and then its children add theirs.
  void add_field(ui::Widget& parent, const FormField& field, int depth);
  void add_row(ui::Widget& parent, const FormField& field, int depth);
  void add_section(ui::Widget& parent, const FormField& field, int depth);
  void add_grow_button(ui::Widget& header, const FormField& field);
  [[nodiscard]] ShowField add_custom_inspector(ui::Widget& parent, const FormField& field);
  [[nodiscard]] std::vector<ui::MenuItem> menu_for(const std::string& path) const;
  void show_values(const std::vector<FormField>& fields, std::size_t& next);

  Editor& editor_;
  ui::Widget& root_;
  FormEdits edits_;
  SharedContext context_;
  std::optional<Form> form_;
  std::string shape_;
  std::vector<ShowField> shows_;
  std::map<std::string, bool> opened_;  ///< What the user has folded or unfolded.
};

}  // namespace tw::editor
