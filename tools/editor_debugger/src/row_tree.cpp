#include "row_tree.hpp"

#include <algorithm>
#include <cctype>

#include <tickwork/editor_play/answers.hpp>
#include <tickwork/hash/hash.hpp>

namespace tw::editor {
namespace {

bool holds_in_any_case(std::string_view text, std::string_view part) {
  const auto lower = [](char letter) { return std::tolower(static_cast<unsigned char>(letter)); };
  return !std::ranges::search(text, part, {}, lower, lower).empty();
}

}  // namespace

RowTree::RowTree(ui::TreeView& view) : view_(view) {
  view.set_selecting(ui::VirtualList::Selecting::one);
  view.child_count = [this](ui::TreeId id) { return entries_[id].children.size(); };
  view.child_at = [this](ui::TreeId id, std::size_t index) {
    return entries_[id].children.at(index);
  };
  view.parent_of = [this](ui::TreeId id) { return entries_[id].parent; };
}

ui::TreeId RowTree::id_of(std::string_view path) { return hash_text(path) | 1U; }

void RowTree::clear() {
  entries_.clear();
  view_.reload();
}

ui::TreeId RowTree::add(ui::TreeId parent, Row row) {
  const ui::TreeId id = id_of(row.path);
  entries_[parent].children.push_back(id);
  Entry& entry = entries_[id];
  entry.row = std::move(row);
  entry.parent = parent;
  return id;
}

void RowTree::add_listing(const Json& listing, std::string_view filter) {
  std::unordered_map<std::int64_t, ui::TreeId> by_number;
  for (const Json& row : filter.empty() ? items_of(listing, "rows") : std::span<const Json>()) {
    by_number[number_of(row, "id")] = id_of(text_of(row, "path"));
  }
  for (const Json& row : items_of(listing, "rows")) {
    const bool is_wanted =
        filter.empty() ||
        std::ranges::any_of(std::array{"label", "name", "state"}, [&](const char* key) {
          return holds_in_any_case(text_of(row, key), filter);
        });
    if (is_wanted)
      add(by_number[number_of(row, "parent")], {text_of(row, "path"), &row, text_of(row, "label")});
  }
}

const RowTree::Row* RowTree::find(ui::TreeId id) const {
  const auto found = entries_.find(id);
  return found != entries_.end() && found->second.row.json != nullptr ? &found->second.row
                                                                      : nullptr;
}

const RowTree::Row* RowTree::selected() const {
  return view_.selection().empty() ? nullptr : find(view_.selection().front());
}

void RowTree::select(std::string_view path) {
  const ui::TreeId id = id_of(path);
  if (find(id) == nullptr) return view_.set_selection({});
  if (selected() == find(id)) return;
  view_.set_selection({id});
  view_.show(id);
}

}  // namespace tw::editor
