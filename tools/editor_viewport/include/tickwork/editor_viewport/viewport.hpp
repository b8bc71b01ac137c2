#pragma once

#include <functional>
#include <stop_token>
#include <string>

#include <tickwork/editor_core/editor.hpp>

namespace tw::editor {

struct ViewportOptions {
  /// Gives the path of the player that runs edit-mode behaviours, on a thread of its own. If it is
  /// unset, the project's own development player is built.
  std::function<Result<std::string>(const std::stop_token&)> build_player;
};

/// Adds the panel "viewport", and the commands "viewport.*".
void add_viewport(Editor& editor, ViewportOptions options = {});

}  // namespace tw::editor
