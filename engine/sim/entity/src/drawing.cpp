#include <tickwork/entity/drawing.hpp>

#include "store.hpp"

namespace tw {
namespace {

const detail::Column* sprite_column(const World& world) {
  const auto* store = world.find_part<detail::EntityStore>();
  return store != nullptr ? store->column(builtin::sprite.slot) : nullptr;
}

}  // namespace

std::span<const PlacedSprite> SpriteCursor::next() {
  const detail::Column* sprites = sprite_column(world_);
  if (sprites == nullptr) return {};
  const auto& store = *world_.find_part<detail::EntityStore>();
  const detail::Column& transforms = *store.column(builtin::transform.slot);
  // The hardware stops fetching ahead at each page of values, and between batches.
  constexpr std::uint32_t rows_ahead = 32;
  std::size_t count = 0;
  std::uint32_t row = row_;
  for (const std::uint32_t end = sprites->row_count(); row < end && count < batch_.size(); ++row) {
    const Entity entity = Entity::from_raw(sprites->entity_at(row));
    const auto* sprite = static_cast<const Sprite*>(sprites->value_at(row));
    if (row + rows_ahead < end) __builtin_prefetch(sprites->value_at(row + rows_ahead));
    if (entity == Entity() || !sprite->visible) continue;
    const auto& local = *static_cast<const Transform*>(transforms.find(entity.raw()));
    PlacedSprite& placed = batch_[count++];
    placed = {entity, local, sprite};
    if (store.node(entity).parent != Entity()) {
      placed.transform = store.world_transform(entity, local);
    }
  }
  row_ = row;
  return {batch_.data(), count};
}

std::optional<PlacedCamera> active_camera(const World& world) {
  const auto* store = world.find_part<detail::EntityStore>();
  if (store == nullptr) return std::nullopt;
  Entity chosen;
  const Camera* best = nullptr;
  store->for_each(builtin::camera, [&](Entity entity, const Camera& camera) {
    if (!camera.active || (best != nullptr && camera.priority < best->priority)) return;
    chosen = entity;
    best = &camera;
  });
  if (best == nullptr) return std::nullopt;
  const Transform placed = store->world_transform(chosen, *store->find(chosen, builtin::transform));
  return PlacedCamera{.entity = chosen,
                      .position = placed.position + best->offset,
                      .rotation = placed.rotation,
                      .zoom = best->zoom,
                      .teleports = placed.teleports};
}

}  // namespace tw
