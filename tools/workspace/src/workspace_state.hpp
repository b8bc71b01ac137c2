#pragma once

#include <tickwork/workspace/workspace.hpp>

#include "editor.hpp"

namespace tw {

struct Workspace::State {
  State(FileSystem& files, std::string project) : library(files, std::move(project)) {}

  [[nodiscard]] editing::Editor editor(editing::Step* step = nullptr) {
    return {library, schema.is_null() ? nullptr : &schema, step};
  }
  /// Journals what the step has just done or undone, and tells the listener.
  Json announce(std::string_view event, const editing::Step& step, const std::string& author);
  void announce(std::string_view event, const editing::OpenFile& file,
                const std::string& author) const;
  /// Makes the document what its file says, as a step.
  Json reload(editing::OpenFile& file, const std::optional<std::string>& text,
              const std::string& author);
  void refresh(editing::OpenFile& file);

  editing::Library library;
  editing::History history;
  std::vector<editing::Recovery> recoveries;
  Json schema;
  std::function<void(const Json&)> listener;
};

namespace editing {

/// Its path and revision, and whether it is unsaved.
[[nodiscard]] Json summary_of(const OpenFile& file);

}  // namespace editing
}  // namespace tw
