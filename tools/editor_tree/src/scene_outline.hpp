#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include <tickwork/editor_core/editor.hpp>
#include <tickwork/editor_widgets/text_search.hpp>
#include <tickwork/ui_desktop/tree_view.hpp>

namespace tw::editor {

/// The shown document as a tree view asks about it, with the entities inside each instance below
/// that instance. During a search it is a flat list of what was found.
class SceneOutline {
public:
  explicit SceneOutline(Editor& editor) : editor_(editor) {}

  /// True if the rows must be listed again.
  bool follow(const Changes& changes);
  /// Words of a name, ID or prefab; and "has:light" for a member, installer, tag, value and so on.
  void search(std::string_view typed);
  [[nodiscard]] bool is_searching() const { return !words_.empty() || !wanted_parts_.empty(); }

  [[nodiscard]] ui::TreeId id_of(const std::string& entity);
  [[nodiscard]] const std::string& entity_of(ui::TreeId id) const { return entities_.at(id); }
  /// Null for one inside an instance.
  [[nodiscard]] const Node* node_of(ui::TreeId id) const;

  [[nodiscard]] std::size_t child_count(ui::TreeId id);
  [[nodiscard]] const std::vector<ui::TreeId>& children(ui::TreeId id);
  [[nodiscard]] ui::TreeId parent_of(ui::TreeId id);
  [[nodiscard]] ui::TreeRow describe(ui::TreeId id);

private:
  /// Its paths start at the instance.
  struct Inner {
    std::string path;
    std::string parent;
    std::string title;
    std::string icon;
  };
  using Inside = std::vector<Inner>;
  struct Owned {
    const Node* owner = nullptr;
    std::string path;  ///< Empty for the owner itself.
  };

  /// Null if it has no prefab. Instances that are alike share one.
  [[nodiscard]] const Inside* inside_of(const Node& node);
  [[nodiscard]] Owned owner_of(ui::TreeId id) const;
  [[nodiscard]] const Inner* inner_of(const Owned& owned);
  [[nodiscard]] ui::TreeId id_inside(const Node& owner, const std::string& path);
  [[nodiscard]] bool is_found(const Node& node);
  [[nodiscard]] std::vector<ui::TreeId> list_children(ui::TreeId id);

  Editor& editor_;
  TextSearch words_;
  std::vector<std::string> wanted_parts_;
  std::uint64_t document_hash_ = 0;
  /// Only grows, so that an ID that the view still holds always has an answer.
  std::unordered_map<ui::TreeId, std::string> entities_;
  std::unordered_map<ui::TreeId, std::vector<ui::TreeId>> children_;
  std::map<std::string, Inside> insides_;
  std::unordered_map<ui::TreeId, const Inside*> listed_insides_;
};

}  // namespace tw::editor
