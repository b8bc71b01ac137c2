#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include <tickwork/editor_stage/space.hpp>
#include <tickwork/editor_stage/stage_assets.hpp>
#include <tickwork/entity/entity.hpp>

namespace tw {
class World;
}

namespace tw::editor {

/// One entity of a document. The root, which is a scene itself or a prefab's own entity, has the
/// empty ID.
struct DocumentEntity {
  const std::string* id = nullptr;
  const std::string* parent = nullptr;  ///< Null for the root.
  const Json* description = nullptr;
};

/// Where an entity is. In 2D, z is 0 and the rotations are about z.
struct Stance {
  Transform3D local;
  Transform3D parent;  ///< In the world, like the next.
  Transform3D world;
};

/// A document's entities in a world of the editor's own, born by the engine's scene reader but with
/// none of the game's code. It never ticks. A mistake in one entity costs only that one its looks.
class Stage {
public:
  /// An entity that the document lists, and all that its prefab or map puts inside it.
  struct Node {
    std::string id;
    Entity entity;
    std::optional<Space> space;  ///< None if nothing says where it is.
    bool drawn = false;          ///< Whether it has a sprite, a model or a map.
    /// An edit-mode behaviour made it, so no document has it. `Stage::owner_of` passes over it.
    bool passing = false;
    std::size_t rank = 0;  ///< In the order of the document.
    std::uint64_t description_hash = 0;
  };

  explicit Stage(std::shared_ptr<StageAssets> assets);
  ~Stage();
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

  /// Parents come first. Only entities that differ from the last call are born again.
  void show(std::span<const DocumentEntity> entities);
  /// For one of the last `show` that has kept its place in the tree. It costs the same in a
  /// document of any size.
  void revise(const std::string& id, const Json& description);
  /// Takes in a reply of `EditModeWorld`, in place of `show`.
  void mirror(const Json& changes);
  /// Moves an entity until its owner is next shown or revised. Does nothing if there is none.
  void preview(std::string_view id, Space space, const Transform3D& local);

  /// Takes "guard/turret" too. Empty if there is none.
  [[nodiscard]] Entity find(std::string_view id) const;
  /// Null for an entity that belongs to none.
  [[nodiscard]] const Node* owner_of(Entity entity) const;
  /// Sprites of one layer are drawn in this order.
  [[nodiscard]] std::uint64_t order_of(Entity entity) const;
  [[nodiscard]] std::optional<Space> space_of(std::string_view id) const;
  [[nodiscard]] std::optional<Stance> stance_of(std::string_view id, Space space) const;
  /// The space that most of its entities are in.
  [[nodiscard]] std::optional<Space> main_space() const;

  [[nodiscard]] const std::unordered_map<std::string, Node>& nodes() const { return nodes_; }
  /// By ID: why each entity that could not be born in full could not.
  [[nodiscard]] const std::map<std::string, Diagnostic>& problems() const { return problems_; }
  [[nodiscard]] const World& world() const { return *world_; }
  [[nodiscard]] StageAssets& assets() const { return *assets_; }

private:
  struct Part {
    Node* node = nullptr;
    std::uint32_t number = 0;  ///< Within its node.
  };

  [[nodiscard]] Result<Entity> birth(const Json& description);
  /// Unless it was born from just that description.
  void replace(Node& node, const Json& description);
  void adopt(Node& node);
  void forget(const std::string& id);
  [[nodiscard]] Node* node_of(Entity entity) const;

  std::shared_ptr<StageAssets> assets_;
  std::unique_ptr<World> world_;
  Entity cradle_;  ///< Entities are born under it, so that a birth that fails can be cleared away.
  std::unordered_map<std::string, Node> nodes_;
  std::map<std::string, Diagnostic> problems_;
  std::vector<Part> parts_;  ///< By the entity's index.
  std::size_t next_rank_ = 0;
};

/// In the world. The stage's world must be current for reading.
[[nodiscard]] Transform3D place_of(Entity entity, Space space);

}  // namespace tw::editor
