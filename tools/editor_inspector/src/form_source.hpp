#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tickwork/editor_core/editor.hpp>
#include <tickwork/editor_form/form.hpp>

namespace tw::editor {

/// What a form is about: entities of a scene or prefab, or all of a plain document.
struct FormTarget {
  std::string document;
  std::vector<std::string> entities;
  std::string importer;  ///< For a plain document.

  bool operator==(const FormTarget&) const = default;
};

/// What all of the target has in common. Of a large selection, only the first few are compared.
[[nodiscard]] std::optional<Form> form_of(Editor& editor, const FormTarget& target);
/// The instance that an entity is, or is inside. Null if there is none.
[[nodiscard]] const Node* instance_of(const Editor& editor, const std::string& entity);

/// Sends edits one after another, each worked out from what the one before it left. Otherwise,
/// typing y straight after x could bring the old x back.
class FormEdits {
public:
  using Operation = std::function<Json(const Form&)>;

  FormEdits(Editor& editor, std::function<void()> on_done)
      : editor_(editor), on_done_(std::move(on_done)) {}

  /// One undo step for all of the target.
  void send(FormTarget target, std::string label, Operation operation);

private:
  struct Waiting {
    FormTarget target;
    std::string label;
    Operation operation;
  };

  void send_next();

  Editor& editor_;
  std::function<void()> on_done_;
  std::deque<Waiting> waiting_;
  bool is_sending_ = false;
};

}  // namespace tw::editor
