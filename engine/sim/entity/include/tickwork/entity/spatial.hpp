#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <tickwork/entity/entity.hpp>
#include <tickwork/entity/fixed_buffer.hpp>
#include <tickwork/entity/function_ref.hpp>
#include <tickwork/entity/membership.hpp>
#include <tickwork/math/rect.hpp>

// Searches among the entities that have a `Footprint`. In a tick they use an index, which holds the
// footprints as they were at the first search of the current pass; the dead are never found.
// Between ticks, and in a view, they look at each footprint as it is.

namespace tw {

inline constexpr std::uint32_t all_layers = ~0U;

/// The footprints that touch a circle and are on any of some layers.
struct Search {
  Vec2 center;
  float radius = infinity;
  std::uint32_t layers = all_layers;
  Entity ignore;  ///< Usually whoever is looking.
};

/// A further test. It must change nothing, and may be asked about an entity more than once.
using EntityTest = FunctionRef<bool(Entity)>;

/// The one whose centre is nearest, and of those the lowest ID; or the empty handle.
[[nodiscard]] Entity find_closest(const Search& search, EntityTest accept = {});

/// As many of the nearest as fit, in that same order. Returns how many it wrote.
std::size_t find_nearby(const Search& search, std::span<Entity> found, EntityTest accept = {});

/// `for (tw::Entity other : tw::find_nearby<16>({.center = here, .radius = 40}))`
template <std::size_t Capacity>
[[nodiscard]] FixedBuffer<Entity, Capacity> find_nearby(const Search& search,
                                                        EntityTest accept = {}) {
  FixedBuffer<Entity, Capacity> found;
  found.resize(find_nearby(search, std::span(found.begin(), Capacity), accept));
  return found;
}

/// All that touch the circle or the rectangle, in the order of IDs.
[[nodiscard]] Vector<Entity> find_all(const Search& search);
[[nodiscard]] Vector<Entity> find_in_rect(Rect area, std::uint32_t layers = all_layers);

/// Makes the next search see what has moved or been born since the index was built.
void refresh_spatial_index();

/// Watches a circle around its entity. The engine updates it each tick, after the fixed pass and
/// before the late one, unless the entity is paused.
struct Sensor {
  float radius = 0;
  std::uint32_t layers = all_layers;
  Membership sensed;
  TW_FIELDS(radius, layers, sensed)

  [[nodiscard]] std::span<const Entity> inside() const { return sensed.members(); }
  [[nodiscard]] std::span<const Entity> entered() const { return sensed.entered(); }
  [[nodiscard]] std::span<const Entity> left() const { return sensed.left(); }

  static void tw_refresh(void* sensor, std::uint32_t entity);
};

namespace builtin {
extern const Key<Sensor> sensor;
}

}  // namespace tw
