#pragma once

#include <functional>
#include <string>

#include <tickwork/ui/widget.hpp>

#include "form_source.hpp"

namespace tw::editor {

/// What a control needs in order to edit. It stays true to the target that the control was made
/// for, even if the selection has moved on by the time that the control lets go.
struct FieldContext {
  Editor* editor = nullptr;
  FormEdits* edits = nullptr;
  FormTarget target;

  void send(std::string label, FormEdits::Operation operation) const {
    edits->send(target, std::move(label), std::move(operation));
  }
};

using SharedContext = std::shared_ptr<const FieldContext>;
/// Makes a control show the field's present value.
using ShowField = std::function<void(const FormField&)>;

/// For a field that has no children. The control's ID is the field's path.
[[nodiscard]] ShowField add_control(ui::Widget& row, const FormField& field,
                                    const SharedContext& context);

}  // namespace tw::editor
