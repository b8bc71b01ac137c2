#include "scene_plan.hpp"

#include <algorithm>
#include <vector>

#include <tickwork/content/content.hpp>
#include <tickwork/core/heap_watch.hpp>
#include <tickwork/json/json_reader.hpp>
#include <tickwork/math/sort.hpp>

namespace tw::detail {
namespace {

constexpr int scene_format = 1;
constexpr int max_prefab_depth = 16;
constexpr std::size_t max_planned_entities = 100'000;

/// Editors add "$schema", to find help with the format.
bool is_file_header(std::string_view key) { return key == "format" || key == "$schema"; }

std::string_view file_name_of(Name asset) {
  return asset.text().substr(asset.text().rfind('/') + 1);
}

void refuse_key(ValueReader& problems, const JsonMember& member, std::string_view owner,
                std::span<const std::string_view> known) {
  const AllowHeap allow;
  problems.report(unknown_key(member, owner, known));
}

void refuse_member(ValueReader& problems, const JsonMember& member) {
  const AllowHeap allow;
  std::vector<std::string_view> known(member_names.begin(), member_names.end());
  for (const CatalogueEntry* entry : list_catalogue("scene_member")) known.push_back(entry->name);
  refuse_key(problems, member, "an entity", known);
}

void refuse_kind(ValueReader& problems, const Json& value, std::string_view what,
                 std::string_view expected) {
  const AllowHeap allow;
  problems.report(wrong_type(value, what, expected));
}

}  // namespace

void ScenePlan::check_format(const Json& file) {
  const Json* format = file.find("format");
  if (format == nullptr || (format->fits_int64() && format->as_int64() == scene_format)) return;
  const AllowHeap allow;
  problems_.error(
      *format, "scene.format",
      {"the file's format is ", describe(*format), ", but this engine reads format ", scene_format},
      {"If a newer Tickwork wrote it, use that one."});
}

void ScenePlan::plan_scene(const Json& scene) {
  static constexpr std::array<std::string_view, 3> known{"format", "entities", "comment"};
  is_scene_ = true;
  scopes_.push_back({.has_id = true});
  if (!scene.is_object()) return refuse_kind(problems_, scene, "a scene", "an object");
  check_format(scene);
  for (const JsonMember& member : scene.members()) {
    if (member.key == "entities") {
      if (!member.value.is_array()) refuse_kind(problems_, member.value, "entities", "a list");
      for (const Json& description : member.value.items()) plan_root(description, false);
    } else if (!is_file_header(member.key) && member.key != "comment") {
      refuse_key(problems_, member, "a scene", known);
    }
  }
  finish();
}

void ScenePlan::plan_prefab(Name name, const Json& prefab) {
  scopes_.push_back({.prefab = name, .instance = 0});
  plan_root(prefab, true);
  if (!entities.empty()) {
    entities[0].prefab = name;
    entities[0].default_name = file_name_of(name);
  }
  finish();
}

void ScenePlan::plan_root(const Json& description, bool is_file) {
  const auto first = static_cast<std::uint32_t>(entities.size());
  roots.push_back({&description, first, first, is_scene_ ? hash_json(description) : 0});
  plan_entity(description, 0, not_planned, is_file);
  roots.back().end = static_cast<std::uint32_t>(entities.size());
  if (roots.back().end == first) {
    roots.pop_back();
  } else if (is_scene_ && entities[first].id == 0) {
    // A reload knows one that has no ID by its place in the file.
    entities[first].id = hash_combine(~std::uint64_t{0}, roots.size());
  }
}

SceneLayer ScenePlan::read_layer(const Json& description, std::uint32_t scope, bool is_file) {
  SceneLayer layer{.description = &description, .scope = scope};
  if (!description.is_object()) refuse_kind(problems_, description, "an entity", "an object");
  if (is_file) check_format(description);
  for (const JsonMember& member : description.members()) {
    const auto* known = std::find(member_names.begin(), member_names.end(), member.key);
    if (known != member_names.end()) {
      layer.members[known - member_names.begin()] = &member.value;
    } else if ((!is_file || !is_file_header(member.key)) &&
               find_in_catalogue("scene_member", member.key) == nullptr) {
      refuse_member(problems_, member);
    }
  }
  return layer;
}

std::string_view ScenePlan::read_id(const SceneLayer& layer) {
  const Json* id = layer[Member::id];
  if (id == nullptr) return {};
  if (!id->is_string() || id->as_string().empty() ||
      id->as_string().find('/') != std::string::npos) {
    refuse_kind(problems_, *id, "id", "text that is not empty and has no '/'");
    return {};
  }
  return id->as_string();
}

Vector<ScenePlan::Override> ScenePlan::take_overrides(std::uint32_t scope, std::string_view id,
                                                      Vector<Override>& deeper) {
  Vector<Override> own;
  if (id.empty()) return own;
  for (std::uint32_t at = scopes_[scope].first_override; at < scopes_[scope].end_override; ++at) {
    Override change = overrides_[at];
    if (change.path == id) {
      overrides_[change.origin].used = true;
      own.push_back(change);
    } else if (change.path.starts_with(id) && change.path[id.size()] == '/') {
      change.path.remove_prefix(id.size() + 1);
      deeper.push_back(change);
    }
  }
  return own;
}

void ScenePlan::plan_entity(const Json& description, std::uint32_t scope, std::uint32_t parent,
                            bool is_file) {
  if (too_large_) return;
  if (entities.size() == max_planned_entities) {
    too_large_ = true;
    return problems_.error(
        description, "scene.too_large",
        {"the file makes more than ", max_planned_entities, " entities, with its prefabs"},
        {"Split it, or spawn the rest from code."});
  }
  const SceneLayer layer = read_layer(description, scope, is_file);
  const std::string_view id = read_id(layer);
  Vector<Override> deeper;
  const Vector<Override> changes = take_overrides(scope, id, deeper);
  if (!changes.empty() && changes.back().member->value.is_null()) {
    for (const Override& moot : deeper) overrides_[moot.origin].used = true;
    return drop_entity(description, scope);
  }

  const auto index = static_cast<std::uint32_t>(entities.size());
  const bool has_path = !id.empty() && scopes_[scope].has_id;
  entities.push_back({.parent = parent,
                      .root = static_cast<std::uint32_t>(roots.size() - 1),
                      .first_layer = static_cast<std::uint32_t>(layers_.size()),
                      .id = has_path ? nested_id(scopes_[scope].id, id) : 0,
                      .default_name = id});
  if (!id.empty()) ids_.push_back({scope, name_id(id), layer[Member::id], index});
  add_prefab_layers(layer, deeper);
  layers_.push_back(layer);
  for (const Override& change : changes) add_override_layer(change);
  entities[index].layer_count =
      static_cast<std::uint32_t>(layers_.size()) - entities[index].first_layer;
  plan_children(index);
}

void ScenePlan::plan_children(std::uint32_t index) {
  const PlannedEntity parent = entities[index];
  for (std::uint32_t at = parent.first_layer; at < parent.first_layer + parent.layer_count; ++at) {
    const Json* children = layers_[at][Member::children];
    if (children == nullptr) continue;
    if (!children->is_array()) refuse_kind(problems_, *children, "children", "a list");
    for (const Json& child : children->items()) plan_entity(child, layers_[at].scope, index, false);
  }
}

void ScenePlan::drop_entity(const Json& description, std::uint32_t scope) {
  if (const Json* id = description.find("id"); id != nullptr && id->is_string()) {
    ids_.push_back({scope, name_id(id->as_string()), id, not_planned});
    Vector<Override> deeper;
    static_cast<void>(take_overrides(scope, id->as_string(), deeper));
    for (const Override& moot : deeper) overrides_[moot.origin].used = true;
  }
  if (const Json* children = description.find("children")) {
    for (const Json& child : children->items()) drop_entity(child, scope);
  }
}

void ScenePlan::add_override_layer(const Override& change) {
  if (change.member->value.is_null()) return;
  const SceneLayer layer = read_layer(change.member->value, change.written_in, false);
  for (const Member fixed : {Member::id, Member::prefab, Member::overrides}) {
    if (layer[fixed] == nullptr) continue;
    problems_.error(
        *layer[fixed], "scene.bad_override",
        {"an override cannot have '", member_names[static_cast<std::size_t>(fixed)], "'"},
        {"To reach deeper, name the override \"outer/inner\". To replace the entity, "
         "drop it with null and add a child."});
  }
  layers_.push_back(layer);
}

const Json* ScenePlan::open_prefab(const Json& reference, std::uint32_t scope, Name& name) {
  problems_.read(type_of<Name>(), reference, &name, "prefab");
  if (!reference.is_string()) return nullptr;
  const Json* prefab = content_.prefab(name);
  if (prefab == nullptr) {
    problems_.error(reference, "scene.unknown_prefab", {"the project has no prefab '", name, "'"},
                    {content_.suggest(AssetKind::prefab, name.text())});
    return nullptr;
  }
  int depth = 0;
  for (std::uint32_t at = scope; at != not_planned; at = scopes_[at].outer) {
    if (!scopes_[at].prefab.empty()) ++depth;
    if (scopes_[at].prefab != name) continue;
    const AllowHeap allow;
    std::string chain(name.text());
    for (std::uint32_t link = scope; link != scopes_[at].outer; link = scopes_[link].outer) {
      chain = concat({scopes_[link].prefab, " -> ", chain});
    }
    problems_.error(reference, "scene.prefab_cycle", {"a prefab contains itself: ", chain},
                    {"Spawn one of them from code instead."});
    return nullptr;
  }
  if (depth < max_prefab_depth) return prefab;
  problems_.error(reference, "scene.prefab_depth",
                  {"prefabs are nested more than ", max_prefab_depth, " deep"});
  return nullptr;
}

void ScenePlan::add_own_overrides(const SceneLayer& user) {
  const Json* changes = user[Member::overrides];
  if (changes == nullptr) return;
  if (!changes->is_object()) refuse_kind(problems_, *changes, "overrides", "an object");
  for (const JsonMember& member : changes->members()) {
    overrides_.push_back(
        {member.key, &member, user.scope, static_cast<std::uint32_t>(overrides_.size())});
  }
}

/// For the newest entity: the layers of its prefab, after those of that one's own prefab.
void ScenePlan::add_prefab_layers(const SceneLayer& user, std::span<const Override> inherited) {
  if (user[Member::prefab] == nullptr) {
    if (const Json* changes = user[Member::overrides]) {
      problems_.error(*changes, "scene.bad_override",
                      {"only an entity with a prefab has overrides"},
                      {"Give it a \"prefab\", or change its children where they are written."});
    }
    return;
  }
  Name name;
  const Json* prefab = open_prefab(*user[Member::prefab], user.scope, name);
  if (prefab == nullptr) return;
  if (is_scene_)
    roots.back().fingerprint = hash_combine(roots.back().fingerprint, hash_json(*prefab));

  const auto index = static_cast<std::uint32_t>(entities.size() - 1);
  PlannedEntity& entity = entities[index];
  if (entity.prefab.empty()) entity.prefab = name;
  if (entity.default_name.empty()) entity.default_name = file_name_of(name);

  const auto scope = static_cast<std::uint32_t>(scopes_.size());
  const auto first_override = static_cast<std::uint32_t>(overrides_.size());
  add_own_overrides(user);
  overrides_.insert(overrides_.end(), inherited.begin(), inherited.end());
  scopes_.push_back({name, user.scope, index, first_override,
                     static_cast<std::uint32_t>(overrides_.size()), entity.id, entity.id != 0});

  const SceneLayer layer = read_layer(*prefab, scope, true);
  if (const std::string_view id = read_id(layer); !id.empty()) {
    ids_.push_back({scope, name_id(id), layer[Member::id], index});
  }
  // The prefab that this one extends shares its root, so the same overrides reach into it.
  const Vector<Override> reaching(overrides_.begin() + first_override, overrides_.end());
  add_prefab_layers(layer, reaching);
  layers_.push_back(layer);
}

/// A prefab and the one that it extends name their children within the same instance.
void ScenePlan::refuse_redefined_id(const ScopedId& inherited) {
  const std::uint32_t instance = scopes_[inherited.scope].instance;
  if (instance == not_planned || inherited.index == not_planned) return;
  for (std::uint32_t scope = scopes_[inherited.scope].outer;
       scope != not_planned && scopes_[scope].instance == instance; scope = scopes_[scope].outer) {
    const ScopedId* again = find_id(scope, inherited.json->as_string());
    if (again == nullptr || again->index == not_planned || again->index == inherited.index)
      continue;
    problems_.error(*again->json, "scene.duplicate_id",
                    {"the ID '", again->json->as_string(), "' is also used in '",
                     scopes_[inherited.scope].prefab, "', which this prefab extends"},
                    {"Change that child with \"overrides\", or give this one an ID of its own."});
  }
}

void ScenePlan::finish() {
  const auto key = [](const ScopedId& id) { return std::pair(id.scope, id.id); };
  tw::sort(ids_,
           [&](const ScopedId& left, const ScopedId& right) { return key(left) < key(right); });
  for (std::size_t at = 1; at < ids_.size(); ++at) {
    if (key(ids_[at - 1]) != key(ids_[at])) continue;
    problems_.error(*ids_[at].json, "scene.duplicate_id",
                    {"the ID '", ids_[at].json->as_string(), "' is also used on line ",
                     ids_[at - 1].json->position().line},
                    {"Give each entity in a file an ID of its own."});
  }
  for (const ScopedId& id : ids_) refuse_redefined_id(id);
  for (std::uint32_t scope = 0; scope < scopes_.size() && !too_large_; ++scope) {
    for (std::uint32_t at = scopes_[scope].first_override; at < scopes_[scope].end_override; ++at) {
      const Override& change = overrides_[at];
      if (change.origin != at || change.used) continue;
      const AllowHeap allow;
      problems_.report(
          {.code = "scene.orphaned_override",
           .message = concat({"the override of '", change.path, "' is orphaned: '",
                              scopes_[scope].prefab, "' has no such entity inside it"}),
           .remedy = suggest_id(scope, change.path),
           .place = change.member->place()});
    }
  }
}

const ScenePlan::ScopedId* ScenePlan::find_id(std::uint32_t scope, std::string_view id) const {
  const auto key = [](const ScopedId& of) { return std::pair(of.scope, of.id); };
  const std::pair wanted(scope, name_id(id));
  const auto found = std::ranges::lower_bound(ids_, wanted, {}, key);
  return found != ids_.end() && key(*found) == wanted ? &*found : nullptr;
}

/// Looks in the prefabs of an entity, from the one that it names to the one that they all extend.
const ScenePlan::ScopedId* ScenePlan::find_inside(std::uint32_t index, std::uint32_t seen_from,
                                                  std::string_view id) const {
  const std::span<const SceneLayer> layers = layers_of(entities[index]);
  for (std::size_t left = layers.size(); left != 0; --left) {
    const std::uint32_t scope = layers[left - 1].scope;
    if (scope <= seen_from || scopes_[scope].instance != index) continue;
    if (const ScopedId* found = find_id(scope, id)) return found;
  }
  return nullptr;
}

ScenePlan::Found ScenePlan::find(std::uint32_t scope, std::string_view path) const {
  std::size_t end = path.find('/');
  const ScopedId* found = find_id(scope, path.substr(0, end));
  if (found == nullptr && scopes_[scope].instance != not_planned) {
    found = find_inside(scopes_[scope].instance, scope, path.substr(0, end));
  }
  while (found != nullptr && found->index != not_planned && end != std::string_view::npos) {
    path.remove_prefix(end + 1);
    end = path.find('/');
    found = find_inside(found->index, found->scope, path.substr(0, end));
  }
  return found != nullptr ? Found{true, found->index} : Found{};
}

std::string ScenePlan::suggest_id(std::uint32_t scope, std::string_view wrong) const {
  const AllowHeap allow;
  std::vector<std::string> paths;
  for (const ScopedId& id : ids_) {
    const Scope& home = scopes_[id.scope];
    if (id.scope == scope) {
      paths.push_back(id.json->as_string());
    } else if (home.outer == scope && wrong.find('/') != std::string_view::npos) {
      paths.push_back(concat({entities[home.instance].default_name, '/', id.json->as_string()}));
    }
  }
  if (paths.empty()) return "Give the entity an \"id\".";
  std::sort(paths.begin(), paths.end());
  return suggest_name(wrong, std::vector<std::string_view>(paths.begin(), paths.end()));
}

}  // namespace tw::detail
