#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <tickwork/entity/entity.hpp>

// What a renderer needs of a world. None of it allocates, or needs a `ReadScope`.

namespace tw {

class World;

struct PlacedSprite {
  Entity entity;
  /// In the world. `teleports` also changes when an ancestor teleports.
  Transform transform;
  const Sprite* sprite = nullptr;  ///< Good until the world next changes.
};

/// Goes through the visible sprites, in the order in which their entities got them.
class SpriteCursor {
public:
  explicit SpriteCursor(const World& world) : world_(world) {}

  /// The next few, good until the next call. Empty at the end.
  [[nodiscard]] std::span<const PlacedSprite> next();

private:
  const World& world_;
  std::uint32_t row_ = 0;
  std::array<PlacedSprite, 128> batch_;
};

template <class Visit>
void for_each_sprite(const World& world, Visit&& visit) {
  SpriteCursor cursor(world);
  for (auto batch = cursor.next(); !batch.empty(); batch = cursor.next()) {
    for (const PlacedSprite& placed : batch) visit(placed);
  }
}

struct PlacedCamera {
  Entity entity;
  Vec2 position;  ///< The centre of the view, with the camera's offset added.
  float rotation = 0;
  float zoom = 1;
  std::uint32_t teleports = 0;
};

[[nodiscard]] std::optional<PlacedCamera> active_camera(const World& world);

}  // namespace tw
