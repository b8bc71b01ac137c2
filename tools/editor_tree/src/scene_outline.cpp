#include "scene_outline.hpp"

#include <algorithm>

#include <tickwork/core/text.hpp>
#include <tickwork/editor_widgets/panel_parts.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/json/json_writer.hpp>

namespace tw::editor {
namespace {

std::string prefab_of(const Node& node) {
  const Json* prefab = node.body.find("prefab");
  return prefab != nullptr && prefab->is_string() ? prefab->as_string() : "";
}

/// All that decides which rows an instance has, and what they say.
std::string inside_key(const Node& node) {
  std::string key = prefab_of(node);
  if (!node.body.contains("overrides")) return key;
  for (const JsonMember& each : node.body.at("overrides").members()) {
    if (each.value.is_null() || each.value.contains("name") || each.value.contains("children")) {
      key += concat({"\n", each.key, to_string(each.value)});
    }
  }
  return key;
}

bool has_part(const Json& entity, const std::string& part) {
  const Json name(part);
  return std::ranges::any_of(entity.members(), [&](const JsonMember& member) {
    const Json& value = member.value;
    if (member.key == "process")
      return value == name || (value.contains("type") && value.at("type") == name);
    const bool names_parts = member.key == "installers" || member.key == "behaviours" ||
                             member.key == "values" || member.key == "tags";
    return member.key == part ||
           (names_parts && (value.contains(part) || std::ranges::count(value.items(), name) > 0));
  });
}

}  // namespace

bool SceneOutline::follow(const Changes& changes) {
  const Document* document = editor_.document();
  if (changes.document) {
    document_hash_ = document != nullptr ? hash_text(document->path) : 0;
    insides_.clear();
  }
  const auto has_other_rows = [&](const std::string& entity) {
    const Node* node = entity.empty() ? &document->root() : document->find(entity);
    const auto listed = listed_insides_.find(id_of(entity));
    return node != nullptr &&
           inside_of(*node) != (listed != listed_insides_.end() ? listed->second : nullptr);
  };
  const bool is_stale = changes.document || changes.structure || document == nullptr ||
                        (is_searching() ? !changes.entities.empty()
                                        : std::ranges::any_of(changes.entities, has_other_rows));
  if (is_stale) {
    children_.clear();
    listed_insides_.clear();
  }
  return is_stale;
}

void SceneOutline::search(std::string_view typed) {
  constexpr std::string_view part_prefix = "has:";
  std::string words;
  wanted_parts_.clear();
  while (!typed.empty()) {
    const std::string_view word = typed.substr(0, typed.find(' '));
    typed.remove_prefix(std::min(typed.size(), word.size() + 1));
    if (!word.starts_with(part_prefix)) {
      words += concat({word, " "});
    } else if (word != part_prefix) {
      wanted_parts_.emplace_back(word.substr(part_prefix.size()));
    }
  }
  words_ = TextSearch(words);
  children_.clear();
}

ui::TreeId SceneOutline::id_of(const std::string& entity) {
  const ui::TreeId id = hash_text(entity, document_hash_) | 1U;
  entities_.try_emplace(id, entity);
  return id;
}

const Node* SceneOutline::node_of(ui::TreeId id) const {
  const Document* document = editor_.document();
  if (document == nullptr) return nullptr;
  return id == 0 || entity_of(id).empty() ? &document->root() : document->find(entity_of(id));
}

SceneOutline::Owned SceneOutline::owner_of(ui::TreeId id) const {
  const Document* document = editor_.document();
  if (const Node* node = node_of(id); node != nullptr || document == nullptr) return {node, ""};
  const std::string& entity = entity_of(id);
  const std::size_t slash = entity.find('/');
  if (const Node* owner = document->find(std::string_view(entity).substr(0, slash))) {
    return {owner, entity.substr(slash + 1)};
  }
  // A prefab that extends another has that one's children as if they were its own.
  return {&document->root(), entity};
}

ui::TreeId SceneOutline::id_inside(const Node& owner, const std::string& path) {
  return id_of(concat({owner.id, owner.id.empty() || path.empty() ? "" : "/", path}));
}

const SceneOutline::Inside* SceneOutline::inside_of(const Node& node) {
  if (!node.body.contains("prefab")) return nullptr;
  const auto [known, is_new] = insides_.try_emplace(inside_key(node));
  if (!is_new) return &known->second;
  const auto from_instance = [&](const std::string& id) {
    return node.id.empty() ? id : id.substr(std::min(id.size(), node.id.size() + 1));
  };
  for (const ResolvedEntity& entity : editor_.expand(node)) {
    if (entity.id == node.id) continue;
    known->second.push_back(
        {from_instance(entity.id), from_instance(entity.parent),
         Node{.id = std::string(file_name(entity.id)), .body = entity.value}.title(),
         std::string(icon_of_entity(entity.value))});
  }
  return &known->second;
}

const SceneOutline::Inner* SceneOutline::inner_of(const Owned& owned) {
  const Inside* inside = owned.owner != nullptr ? inside_of(*owned.owner) : nullptr;
  if (inside == nullptr) return nullptr;
  const auto found = std::ranges::find(*inside, owned.path, &Inner::path);
  return found != inside->end() ? &*found : nullptr;
}

bool SceneOutline::is_found(const Node& node) {
  if (!words_.matches(concat({node.title(), " ", node.id, " ", prefab_of(node)}))) return false;
  if (wanted_parts_.empty()) return true;
  const std::optional<ResolvedEntity> whole =
      node.body.contains("prefab") ? editor_.resolve(node.id) : std::nullopt;
  return std::ranges::all_of(wanted_parts_, [&](const std::string& part) {
    return has_part(whole ? whole->value : node.body, part);
  });
}

std::vector<ui::TreeId> SceneOutline::list_children(ui::TreeId id) {
  std::vector<ui::TreeId> listed;
  const Owned owned = owner_of(id);
  if (owned.owner == nullptr) return listed;
  if (is_searching()) {
    editor_.document()->for_each([&](const Node& node) {
      if (is_found(node)) listed.push_back(id_of(node.id));
    });
    return listed;
  }
  if (id == 0 && editor_.document()->kind == DocumentKind::prefab) return {id_of("")};
  if (const Inside* inside = inside_of(*owned.owner)) {
    for (const Inner& inner : *inside) {
      if (inner.parent == owned.path) listed.push_back(id_inside(*owned.owner, inner.path));
    }
  }
  if (!owned.path.empty()) return listed;
  for (const Node* child = owned.owner->first_child; child != nullptr; child = child->next) {
    listed.push_back(id_of(child->id));
  }
  return listed;
}

const std::vector<ui::TreeId>& SceneOutline::children(ui::TreeId id) {
  const auto known = children_.find(id);
  return known != children_.end() ? known->second : children_[id] = list_children(id);
}

std::size_t SceneOutline::child_count(ui::TreeId id) {
  if (id == 0) return children(id).size();
  if (is_searching()) return 0;
  const Node* node = node_of(id);
  if (node == nullptr) return children(id).size();
  // Counted without listing, since most nodes are never opened.
  std::size_t count = 0;
  if (const Inside* inside = inside_of(*node)) {
    listed_insides_[id] = inside;
    count = std::ranges::count(*inside, "", &Inner::parent);
  }
  for (const Node* child = node->first_child; child != nullptr; child = child->next) ++count;
  return count;
}

ui::TreeId SceneOutline::parent_of(ui::TreeId id) {
  const Owned owned = owner_of(id);
  if (owned.owner == nullptr || is_searching()) return 0;
  if (!owned.path.empty()) {
    const Inner* inner = inner_of(owned);
    return inner != nullptr ? id_inside(*owned.owner, inner->parent) : 0;
  }
  const Node* parent = owned.owner->parent;
  const bool is_at_top =
      parent == nullptr || (parent->id.empty() && editor_.document()->kind != DocumentKind::prefab);
  return is_at_top ? 0 : id_of(parent->id);
}

ui::TreeRow SceneOutline::describe(ui::TreeId id) {
  const Owned owned = owner_of(id);
  if (owned.owner == nullptr) return {};
  const Node& node = *owned.owner;
  const std::string prefab = prefab_of(node);
  if (!owned.path.empty()) {
    const Inner* inner = inner_of(owned);
    if (inner == nullptr) return {};
    const bool is_overridden =
        node.body.contains("overrides") && node.body.at("overrides").contains(owned.path);
    return {inner->title, inner->icon, is_overridden ? "overridden" : "", "muted",
            "Part of " + prefab};
  }
  ui::TreeRow row{.text = title_of_entity(editor_, node.id),
                  .icon = std::string(icon_of_entity(node.body))};
  if (!prefab.empty()) {
    const bool is_missing = editor_.find_asset(prefab) == nullptr && !prefab.starts_with("id:");
    row.color = is_missing ? "error" : "accent";
    row.tooltip = concat({is_missing ? "There is no prefab " : "An instance of ", prefab});
    if (row.text != file_name(prefab)) row.detail = file_name(prefab);
  }
  if (is_searching() && !node.parent->id.empty()) row.detail = "in " + node.parent->title();
  return row;
}

}  // namespace tw::editor
