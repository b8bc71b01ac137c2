#pragma once

#include <cstdint>
#include <span>

#include <tickwork/entity/scene.hpp>
#include <tickwork/state/value_reader.hpp>

#include "scene_plan.hpp"

namespace tw::detail {

class EntityStore;

/// Births what a plan describes, and collects each mistake in it. Behaviours must be held
/// meanwhile, as the entities are not whole until it is done.
class SceneReader final : public ValueReader {
public:
  explicit SceneReader(const Content& content) : plan(content, *this), content_(content) {}

  /// Creates the entities of the roots that are `to_be_born`, and then fills them in. One that is
  /// still alive, as a persistent child may be, is left as it is.
  void birth(Name scene, const PrefabOptions& options);

  /// The entity that an ID means in the file that is being read.
  [[nodiscard]] Entity resolve(const Json& id);

  /// Faults with the first problem, if there is one.
  void require_ok() const;

  ScenePlan plan;

private:
  using Layers = std::span<const SceneLayer>;

  /// An entry of `{"Move": {...}}`, or of `["Move"]`, which has no `value`.
  struct Named {
    std::string_view name;
    const Json* value;
    JsonPosition position;
  };

  template <class Visit>
  void for_each_written(Layers layers, Member member, Visit visit);
  template <class Visit>
  void for_each_named(Layers layers, Member member, Visit visit);
  template <class T>
  void read_member(Layers layers, Member member, T& value);
  template <class T>
  void read_component(Entity entity, Layers layers, Member member, const Key<T>& key);

  void fill(const PlannedEntity& planned, Name scene, const PrefabOptions& options);
  void read_place(Entity entity, Layers layers);
  void read_place_3d(Entity entity, Member member, const Json& json);
  void read_other_members(Entity entity, Layers layers);
  void read_sprite(Entity entity, Layers layers);
  void read_tags(Entity entity, Layers layers);
  void read_installers(Entity entity, Layers layers);
  void run_installer(Entity entity, Layers layers, const Named& first);
  void read_values(Entity entity, Layers layers);
  void read_behaviours(Entity entity, Layers layers);
  void read_proxies(Entity entity, Layers layers);
  void read_process(Entity entity, Layers layers, SpawnOptions options);

  /// Null, and reported, if the game has none.
  [[nodiscard]] const CatalogueEntry* find_listed(Name category, std::string_view name,
                                                  JsonPosition position);
  void report_at(JsonPosition position, std::string_view code, TextPieces message,
                 TextPieces remedy);

  const Content& content_;
  std::uint32_t scope_ = 0;
};

}  // namespace tw::detail
