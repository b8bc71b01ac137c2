#include "dock_tree.hpp"

#include <algorithm>
#include <array>

#include <tickwork/json/json_reader.hpp>

namespace tw::ui {
namespace {

constexpr std::array<std::string_view, 2> split_names{"row", "column"};

Json write_dock_node(const DockNode& node) {
  if (node.halves.empty()) {
    Json tabs = Json::array();
    for (const std::string& id : node.tabs) tabs.push_back(id);
    return Json::object({{"tabs", std::move(tabs)}, {"front", node.front}});
  }
  return Json::object({{"split", split_names[node.direction == Direction::row ? 0 : 1]},
                       {"share", node.share},
                       {"first", write_dock_node(node.halves[0])},
                       {"second", write_dock_node(node.halves[1])}});
}

DockNode read_dock_node(const Json* json, Diagnostics& problems) {
  DockNode node;
  if (json == nullptr) return node;
  ObjectReader keys(*json, "a part of the dock", problems);
  if (json->contains("split")) {
    node.direction = keys.choice("split", split_names) == 0 ? Direction::row : Direction::column;
    node.share = keys.number("share", 0.5F, 0, 1);
    node.halves.push_back(read_dock_node(keys.required("first"), problems));
    node.halves.push_back(read_dock_node(keys.required("second"), problems));
  } else {
    for (const Json& tab : keys.array("tabs")) {
      const auto id = read_string(tab, "a tab");
      if (id) node.tabs.emplace_back(*id);
      if (!id) problems.push_back(id.error());
    }
    node.front = keys.string("front");
  }
  keys.refuse_unknown_keys();
  return node;
}

}  // namespace

bool DockNode::has_any(const Filter& wanted) const {
  return std::ranges::any_of(tabs, wanted) ||
         (!halves.empty() && (halves[0].has_any(wanted) || halves[1].has_any(wanted)));
}

DockNode* DockNode::group_of(std::string_view id) {
  for (DockNode& half : halves) {
    if (DockNode* found = half.group_of(id)) return found;
  }
  return std::ranges::find(tabs, id) != tabs.end() ? this : nullptr;
}

DockNode& DockNode::main_group() {
  return halves.empty() ? *this : halves[share >= 0.5F ? 0 : 1].main_group();
}

void DockNode::keep_only(const Filter& wanted) {
  std::erase_if(tabs, [&](const std::string& id) { return !wanted(id); });
  for (DockNode& half : halves) half.keep_only(wanted);
  if (halves.empty() || (!halves[0].empty() && !halves[1].empty())) return;
  DockNode rest = std::move(halves[halves[0].empty() ? 1 : 0]);
  *this = std::move(rest);
}

void DockNode::insert(const std::string& id, DockSide side, float part, std::string_view before) {
  if (side == DockSide::center || empty()) {
    DockNode& group = main_group();
    group.tabs.insert(std::ranges::find(group.tabs, before), id);
    return;
  }
  const bool leads = side == DockSide::left || side == DockSide::top;
  const bool across = side == DockSide::left || side == DockSide::right;
  DockNode split{.direction = across ? Direction::row : Direction::column,
                 .share = clamp(leads ? part : 1 - part, 0.0F, 1.0F)};
  split.halves.resize(2);
  split.halves[leads ? 0 : 1].tabs = {id};
  split.halves[leads ? 1 : 0] = std::move(*this);
  *this = std::move(split);
}

Json write_dock_tree(const DockNode& root) {
  return Json::object({{"format", 1}, {"root", write_dock_node(root)}});
}

Result<DockNode> read_dock_tree(const Json& file) {
  Diagnostics problems;
  ObjectReader keys(file, "the dock's arrangement", problems);
  keys.integer("format", 1, 1, 1);
  DockNode root = read_dock_node(keys.required("root"), problems);
  keys.refuse_unknown_keys();
  if (!problems.empty()) return failure(problems.front());
  return root;
}

}  // namespace tw::ui
