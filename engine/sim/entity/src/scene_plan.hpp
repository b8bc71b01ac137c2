#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <tickwork/entity/entity.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/json/json.hpp>
#include <tickwork/state/containers.hpp>
#include <tickwork/state/value_reader.hpp>

namespace tw {
class Content;
}

namespace tw::detail {

/// The members of an entity's description, in the order of `member_names`.
enum class Member : std::uint8_t {
  id,
  prefab,
  overrides,
  name,
  position,
  rotation,
  scale,
  sprite,
  camera,
  footprint,
  sensor,
  mask,
  tags,
  installers,
  values,
  behaviours,
  process,
  ends_with_process,
  slots,
  proxies,
  children,
  comment
};

inline constexpr std::array<std::string_view, 22> member_names{
    "id",    "prefab",     "overrides", "name",       "position", "rotation",
    "scale", "sprite",     "camera",    "footprint",  "sensor",   "mask",
    "tags",  "installers", "values",    "behaviours", "process",  "ends_with_process",
    "slots", "proxies",    "children",  "comment"};

/// One of the descriptions that make up an entity: its prefab's, its own, or an override.
struct SceneLayer {
  std::array<const Json*, member_names.size()> members{};
  const Json* description = nullptr;  ///< For the members that other modules define.
  std::uint32_t scope = 0;            ///< The instance of the file in which it is written.

  [[nodiscard]] const Json* operator[](Member member) const {
    return members[static_cast<std::size_t>(member)];
  }
};

inline constexpr std::uint32_t not_planned = ~0U;

struct PlannedEntity {
  std::uint32_t parent = not_planned;
  std::uint32_t root = 0;  ///< An index into `ScenePlan::roots`.
  std::uint32_t first_layer = 0;
  std::uint32_t layer_count = 0;
  std::uint64_t id = 0;  ///< Of its whole path in the scene; 0 if some part has no ID.
  std::string_view default_name;
  Name prefab;
  Entity entity;  ///< Once it is born, or has been found alive.
  bool newborn = false;
};

/// A top-level entity and its descendants, which follow it in the plan.
struct PlannedRoot {
  const Json* description = nullptr;
  std::uint32_t first = 0;
  std::uint32_t end = 0;
  std::uint64_t fingerprint = 0;  ///< Of its description and its prefabs. Only in a scene.
  bool to_be_born = true;
};

[[nodiscard]] constexpr std::uint64_t nested_id(std::uint64_t outer, std::string_view id) {
  return hash_combine(outer, name_id(id));
}

/// A scene or prefab with its prefabs and overrides unfolded into a flat list of entities, parents
/// first. Making one changes no entity and uses no heap. It points into the content.
class ScenePlan {
public:
  ScenePlan(const Content& content, ValueReader& problems)
      : content_(content), problems_(problems) {}

  void plan_scene(const Json& scene);
  void plan_prefab(Name name, const Json& prefab);

  [[nodiscard]] std::span<const SceneLayer> layers_of(const PlannedEntity& entity) const {
    return std::span(layers_).subspan(entity.first_layer, entity.layer_count);
  }

  struct Found {
    bool known = false;
    std::uint32_t index = not_planned;  ///< Also for one that an override dropped.
  };
  /// What "guard" or "guard/turret" means in a scope.
  [[nodiscard]] Found find(std::uint32_t scope, std::string_view path) const;
  [[nodiscard]] std::string suggest_id(std::uint32_t scope, std::string_view wrong) const;

  /// Planning gave up part of the way through.
  [[nodiscard]] bool too_large() const { return too_large_; }

  Vector<PlannedEntity> entities;
  Vector<PlannedRoot> roots;

private:
  struct Override {
    std::string_view path;  ///< What is left of it, within the scope that it has reached.
    const JsonMember* member;
    std::uint32_t written_in;
    std::uint32_t origin;  ///< The index of the copy in the instance that wrote it.
    bool used = false;
  };

  /// One instance of one file, within which IDs are unique.
  struct Scope {
    Name prefab;
    std::uint32_t outer = not_planned;
    std::uint32_t instance = not_planned;  ///< The entity that it was opened for.
    std::uint32_t first_override = 0;
    std::uint32_t end_override = 0;
    std::uint64_t id = 0;  ///< What the IDs in it are nested in.
    bool has_id = false;
  };

  struct ScopedId {
    std::uint32_t scope;
    std::uint64_t id;
    const Json* json;
    std::uint32_t index;
  };

  void check_format(const Json& file);
  [[nodiscard]] SceneLayer read_layer(const Json& description, std::uint32_t scope, bool is_file);
  [[nodiscard]] std::string_view read_id(const SceneLayer& layer);
  void plan_root(const Json& description, bool is_file);
  void plan_entity(const Json& description, std::uint32_t scope, std::uint32_t parent,
                   bool is_file);
  void plan_children(std::uint32_t index);
  void drop_entity(const Json& description, std::uint32_t scope);
  [[nodiscard]] Vector<Override> take_overrides(std::uint32_t scope, std::string_view id,
                                                Vector<Override>& deeper);
  void add_override_layer(const Override& change);
  void add_prefab_layers(const SceneLayer& user, std::span<const Override> inherited);
  [[nodiscard]] const Json* open_prefab(const Json& reference, std::uint32_t scope, Name& name);
  void add_own_overrides(const SceneLayer& user);
  void refuse_redefined_id(const ScopedId& inherited);
  void finish();
  [[nodiscard]] const ScopedId* find_id(std::uint32_t scope, std::string_view id) const;
  [[nodiscard]] const ScopedId* find_inside(std::uint32_t index, std::uint32_t seen_from,
                                            std::string_view id) const;

  const Content& content_;
  ValueReader& problems_;
  Vector<SceneLayer> layers_;
  Vector<Scope> scopes_;
  Vector<Override> overrides_;
  Vector<ScopedId> ids_;
  bool is_scene_ = false;
  bool too_large_ = false;
};

}  // namespace tw::detail
