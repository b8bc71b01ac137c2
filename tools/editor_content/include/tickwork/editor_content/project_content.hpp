#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include <tickwork/editor_core/editor.hpp>

namespace tw::editor {

class StageAssets;

/// All of an open project's assets, shipped or not, cooked in the background whenever their files
/// change. Edits to prefabs show at once, with no cook. An asset that fails is left out.
class ProjectContent {
public:
  /// An editor has one, which is made on first use and lasts as long as it does.
  [[nodiscard]] static ProjectContent& of(Editor& editor);
  explicit ProjectContent(Editor& editor);

  /// Empty until the first cook has ended. Each cook that changes anything makes another.
  [[nodiscard]] const std::shared_ptr<StageAssets>& assets() const { return assets_; }
  /// Goes up with each change to those, or to a prefab in them.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  /// What a player's `--content` takes. Empty until the first cook has ended.
  [[nodiscard]] const std::string& folder() const { return folder_; }
  /// By name: the prefabs that may differ from those in that folder.
  [[nodiscard]] Json edited_prefabs() const;
  [[nodiscard]] bool is_cooking() const { return is_cooking_; }
  /// Of the last cook.
  [[nodiscard]] const Diagnostics& problems() const { return problems_; }

  /// Hears when any of the above changes.
  void on_change(std::function<void()> listener) { listeners_.push_back(std::move(listener)); }

private:
  struct Outcome;

  void hear(const Changes& changes);
  void cook();
  void take(Outcome& outcome);
  void apply_prefab_edits();
  void tell() const;

  Editor& editor_;
  std::shared_ptr<StageAssets> assets_;
  std::uint64_t revision_ = 0;
  std::string folder_;
  Diagnostics problems_;
  std::set<std::string> edited_prefab_paths_;
  bool is_cooking_ = false;
  bool is_stale_ = false;
  std::vector<std::function<void()>> listeners_;
  std::jthread watcher_;
};

}  // namespace tw::editor
