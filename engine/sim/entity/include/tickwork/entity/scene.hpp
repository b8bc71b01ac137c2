#pragma once

#include <optional>
#include <string_view>

#include <tickwork/core/diagnostic.hpp>
#include <tickwork/core/result.hpp>
#include <tickwork/entity/entity.hpp>
#include <tickwork/entity/function_ref.hpp>

namespace tw {

class Content;
class World;

// For gameplay. A name that the project lacks, or a mistake in the file, faults with its place.

/// What is left out stays as the prefab has it.
struct PrefabOptions {
  Name name;
  Entity parent;
  std::optional<Vec2> position;  ///< Relative to the parent, like `rotation`.
  std::optional<float> rotation;
  /// The parent of its processes. Left empty, it is the `entity` bucket.
  ProcessHandle process_parent;
  std::optional<Vec3> position_3d;
  std::optional<Quat> rotation_3d;
};

/// Births a prefab's entities, and returns its root. `set_up` runs once they have their values, and
/// before any behaviour's `init`. Their processes are initialised on the next tick.
Entity spawn_prefab(Name prefab, const PrefabOptions& options = {},
                    FunctionRef<void(Entity)> set_up = {});

/// At the end of this tick, kills every entity and process that is not persistent, and births the
/// scene. The last call in a tick wins.
void change_scene(Name scene);
[[nodiscard]] Name current_scene();

/// The living entity that a scene gave this ID, or the empty handle. "tank/turret" reaches into a
/// prefab's instance. It searches, so keep the result.
[[nodiscard]] Entity find_by_id(std::string_view id);

/// Births one top-level entity of the current scene again, as the file has it, killing it first if
/// it is alive.
Entity rebirth(std::string_view id);

// For players, tools and tests, between ticks. After a failure the world is as it was.

/// What `change_scene` does, at once.
[[nodiscard]] Result<> load_scene(World& world, Name scene);

/// Brings the world in line with its content, after that has changed. Each top-level entity whose
/// description or prefabs changed is killed and born again, as is each that refers to one of those.
/// New ones are born, deleted ones are killed, and the rest play on.
[[nodiscard]] Result<> reload_scene(World& world);

/// Every mistake in every scene and prefab. It runs installers, in a world of its own, but no
/// behaviour or process.
[[nodiscard]] Diagnostics check_scenes(const Content& content);

}  // namespace tw
