#include <list>
#include <map>
#include <ranges>

#include <tickwork/workspace/merge.hpp>

#include "layout.hpp"
#include "mistake.hpp"
#include "value_path.hpp"

namespace tw {
namespace editing {
namespace {

/// One thing as each side has it. Null where a side lacks it.
struct Sides {
  const Json* base;
  const Json* ours;
  const Json* theirs;
};

bool same(const Json* first, const Json* second) {
  return first == nullptr || second == nullptr ? first == second : *first == *second;
}

std::optional<Json> merge_value(Sides sides, const std::string& where);

Json merge_members(Sides sides, const std::string& where) {
  Json merged = Json::object();
  for (const Json* side : {sides.ours, sides.theirs}) {
    for (const JsonMember& member : side->members()) {
      if (side == sides.theirs && sides.ours->contains(member.key)) continue;
      std::string inner = where;
      path_syntax::append_key(inner, member.key);
      std::optional<Json> value =
          merge_value({sides.base != nullptr ? sides.base->find(member.key) : nullptr,
                       sides.ours->find(member.key), sides.theirs->find(member.key)},
                      inner);
      if (value) merged.append({member.key, *std::move(value)});
    }
  }
  return merged;
}

std::optional<Json> merge_value(Sides sides, const std::string& where) {
  const bool ours_stands = same(sides.base, sides.theirs) || same(sides.ours, sides.theirs);
  if (ours_stands || same(sides.base, sides.ours)) {
    const Json* winner = ours_stands ? sides.ours : sides.theirs;
    return winner != nullptr ? std::optional(*winner) : std::nullopt;
  }
  if (sides.ours == nullptr || sides.theirs == nullptr || !sides.ours->is_object() ||
      !sides.theirs->is_object()) {
    reject("merge.conflict", {"both sides changed '", where, "'"});
  }
  return merge_members(sides, where);
}

/// An entity's members and its parent, by ID. Its place among its siblings is merged apart.
std::map<std::string, Json> flatten(const Document& document) {
  std::map<std::string, Json> entities;
  for_each_node(document.root(), [&](const Node& node) {
    Json& entity = entities[node.id] = node.body;
    if (node.parent != nullptr) entity.set("(parent)", node.parent->id);
  });
  return entities;
}

class DocumentMerge {
public:
  DocumentMerge(const Document& base, const Document& ours, const Document& theirs)
      : base_(base), ours_(ours), theirs_(theirs) {
    const std::map<std::string, Json> sides[] = {flatten(base), flatten(ours), flatten(theirs)};
    for (const auto* side : {&sides[1], &sides[2]}) {
      for (const auto& entry : *side) {
        const auto in = [&](int index) {
          const auto found = sides[index].find(entry.first);
          return found != sides[index].end() ? &found->second : nullptr;
        };
        if (std::optional<Json> merged = merge_value({in(0), in(1), in(2)}, entry.first))
          entities_[entry.first] = *std::move(merged);
      }
    }
  }

  void write(Document& into) {
    place("", into);
    for (const auto& entry : entities_) {
      if (into.find(entry.first) == nullptr)
        reject("merge.conflict", {"'", entry.first, "' has lost its parent"});
    }
  }

private:
  [[nodiscard]] std::vector<std::string> children_in(const Document& side,
                                                     const std::string& parent) const {
    std::vector<std::string> ids;
    const Node* node = side.find(parent);
    for (node = node != nullptr ? node->first_child : nullptr; node != nullptr; node = node->next) {
      const auto kept = entities_.find(node->id);
      if (kept != entities_.end() && kept->second.at("(parent)") == Json(parent))
        ids.push_back(node->id);
    }
    return ids;
  }

  /// In the order of a side that reordered them, with the other's new ones where it put them.
  [[nodiscard]] std::list<std::string> merged_children(const std::string& parent) const {
    std::vector<std::string> leading = children_in(ours_, parent);
    std::vector<std::string> following = children_in(theirs_, parent);
    std::vector<std::string> old_in_ours = leading;
    std::erase_if(old_in_ours, [&](const std::string& id) { return base_.find(id) == nullptr; });
    std::vector<std::string> old_in_theirs = following;
    std::erase_if(old_in_theirs, [&](const std::string& id) { return base_.find(id) == nullptr; });
    const std::vector<std::string> old = children_in(base_, parent);
    if (old_in_ours == old && old_in_theirs != old) std::swap(leading, following);
    std::list<std::string> order(leading.begin(), leading.end());
    std::map<std::string, std::list<std::string>::iterator> places;
    for (auto at = order.begin(); at != order.end(); ++at) places[*at] = at;
    auto next = order.end();
    for (const std::string& id : std::views::reverse(following)) {
      next = places.contains(id) ? places[id] : order.insert(next, id);
    }
    return order;
  }

  void place(const std::string& id, Document& into) {
    Json body = entities_.at(id);
    const Json parent = take_member(body, "(parent)");
    into.put(id, {std::move(body), parent.is_null() ? "" : parent.as_string()});
    for (const std::string& child : merged_children(id)) place(child, into);
  }

  const Document& base_;
  const Document& ours_;
  const Document& theirs_;
  std::map<std::string, Json> entities_;
};

}  // namespace
}  // namespace editing

Result<std::string> merge_documents(std::string_view path, const std::string& base,
                                    const std::string& ours, const std::string& theirs) {
  return editing::catching([&] {
    const editing::DocumentKind kind = editing::kind_of(path);
    editing::Document sides[] = {editing::Document(kind), editing::Document(kind),
                                 editing::Document(kind)};
    editing::read_document(base.empty() ? "{}" : base, path, sides[0]);
    editing::read_document(ours, path, sides[1]);
    editing::read_document(theirs, path, sides[2]);
    editing::Document merged(kind);
    editing::DocumentMerge(sides[0], sides[1], sides[2]).write(merged);
    editing::Layout layout;
    layout.learn(theirs, sides[2]);
    layout.learn(ours, sides[1]);
    return layout.write(merged);
  });
}

}  // namespace tw
