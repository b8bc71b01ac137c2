#pragma once

#include <tickwork/editor_core/editor.hpp>

// The questions that keep work from being lost.

namespace tw::editor {

[[nodiscard]] std::vector<std::string> unsaved_paths(const Editor& editor);

/// Calls `proceed` once each of `paths` is saved or reverted, and never if the user cancels.
void settle_unsaved(Editor& editor, const std::vector<std::string>& paths,
                    const std::function<void()>& proceed);
/// Makes documents what their files say, in steps that can be undone.
void revert_documents(Editor& editor, std::vector<std::string> paths,
                      const std::function<void()>& done);
/// Saves, or asks first if a file has changed outside. `done` is called only if all were saved.
void save_documents(Editor& editor, const std::vector<std::string>& paths,
                    const std::function<void()>& done);

/// Offers back what an earlier program left unsaved, if anything.
void offer_recovery(Editor& editor);
/// From now on, asks whenever a file with unsaved edits changes outside.
void watch_for_conflicts(Editor& editor);

}  // namespace tw::editor
