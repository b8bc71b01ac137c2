#pragma once

#include <map>
#include <memory>

#include <tickwork/editor_core/editor.hpp>

namespace tw::editor {

/// The editor's own `T`, which is made from it on first use. One of its listeners owns that.
template <class T>
T& one_per_editor(Editor& editor) {
  static std::map<const Editor*, std::weak_ptr<T>> known;
  if (const std::shared_ptr<T> found = known[&editor].lock()) return *found;
  const auto made = std::make_shared<T>(editor);
  editor.on_change([made](const Changes& /*changes*/) {});
  known[&editor] = made;
  return *made;
}

}  // namespace tw::editor
