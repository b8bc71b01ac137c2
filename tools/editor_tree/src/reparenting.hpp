#pragma once

#include <span>
#include <string>

#include <tickwork/editor_core/editor.hpp>

namespace tw::editor {

/// Operations that put these entities below `parent`, ahead of `before` or else last. Each keeps
/// its place in the world, and takes its children along.
[[nodiscard]] Json reparenting_operations(Editor& editor, std::span<const std::string> entities,
                                          const Node& parent, const Node* before);

}  // namespace tw::editor
