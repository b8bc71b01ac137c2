#pragma once

#include <map>
#include <string>

#include <tickwork/content/content.hpp>

namespace tw::editor {

/// A project's cooked content, with its prefabs cut down to what needs none of the game's code.
/// Stages and pictures share one, on one thread.
class StageAssets {
public:
  explicit StageAssets(Content cooked);

  [[nodiscard]] const Content& content() const { return content_; }
  /// The project's own, in logical pixels. That of `content` is whatever is being drawn.
  [[nodiscard]] IVec2 game_view_size() const { return game_view_size_; }

  /// Lets descriptions call the asset by its ID, "id:" included.
  void add_id(std::string id, std::string name) { names_[std::move(id)] = std::move(name); }
  /// With names in place of assets' IDs, as a cook would leave it.
  [[nodiscard]] Json with_names(Json json) const;

  /// Entities that a stage already has do not change.
  void set_prefab(Name name, const Json& prefab);
  /// Makes a prefab of one entity's description, which lasts until the next call.
  [[nodiscard]] Name lend_prefab(const Json& description);
  void set_view_size(IVec2 size_pixels) { content_.settings.view_size = size_pixels; }

private:
  Content content_;
  IVec2 game_view_size_;
  std::map<std::string, std::string> names_;
};

}  // namespace tw::editor
