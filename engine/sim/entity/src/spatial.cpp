#include <algorithm>

#include <tickwork/entity/spatial.hpp>

#include "store.hpp"

namespace tw {
namespace {

using detail::Spot;

/// Boxes are a little too large, so that rounding never hides a footprint that just touches.
constexpr float box_slack = 1.001F;

template <class Visit>
void for_each_spot(const detail::EntityStore& store, Visit visit) {
  store.for_each(builtin::footprint, [&](Entity entity, const Footprint& footprint) {
    const Transform& local = *store.find(entity, builtin::transform);
    const bool is_root = store.node(entity).parent == Entity();
    visit(Spot{is_root ? local.position : store.world_transform(entity, local).position,
               tw::max(footprint.radius, 0.0F), footprint.layers, entity});
  });
}

/// The footprints of the current world: in the index during a tick, and otherwise as they are.
class Footprints {
public:
  Footprints() : store_(detail::viewed_entities()) {
    World* current = detail::current_world.writable;
    if (store_ == nullptr || current == nullptr || !current->stepping()) return;
    grid_ = &detail::entities().grid;
    if (grid_->is_built_for(current->tick())) return;
    Vector<Spot> spots;
    if (const auto* column = store_->column(builtin::footprint.slot))
      spots.reserve(column->count());
    for_each_spot(*store_, [&](const Spot& spot) { spots.push_back(spot); });
    grid_->build(spots, current->tick());
  }

  /// How far to look first for the nearest few.
  [[nodiscard]] float first_reach(std::size_t wanted) const {
    return grid_ != nullptr ? grid_->cell_size() * tw::sqrt(static_cast<float>(wanted)) : infinity;
  }
  [[nodiscard]] bool alive(Entity entity) const { return store_->alive(entity); }

  /// True if it went through every footprint.
  template <class Visit>
  bool visit_around(Vec2 center, Vec2 reach, Visit visit) const {
    if (grid_ == nullptr) {
      if (store_ != nullptr) for_each_spot(*store_, visit);
      return true;
    }
    return grid_->visit_box(center - reach * box_slack, center + reach * box_slack,
                            [&](std::span<const Spot> spots) {
                              for (const Spot& spot : spots) visit(spot);
                            });
  }

private:
  const detail::EntityStore* store_;
  detail::SpatialGrid* grid_ = nullptr;
};

bool can_match(const Search& search) {
  return search.radius >= 0 && is_finite(search.center.x) && is_finite(search.center.y);
}

bool touches(const Search& search, const Spot& spot, float squared_distance) {
  const float limit = search.radius + spot.radius;
  return squared_distance <= limit * limit && spot.entity != search.ignore;
}

/// Keeps the nearest that it is offered, in order.
class Nearest {
public:
  Nearest(std::span<Entity> entities, std::span<float> squared_distances)
      : entities_(entities), squared_(squared_distances) {}

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] bool full() const { return count_ == entities_.size(); }
  [[nodiscard]] float farthest_squared() const { return squared_[count_ - 1]; }
  [[nodiscard]] bool wants(float squared, Entity entity) const {
    return !full() || precedes(squared, entity, count_ - 1);
  }
  void add(float squared, Entity entity) {
    std::size_t place = full() ? count_ - 1 : count_++;
    for (; place > 0 && precedes(squared, entity, place - 1); --place) {
      entities_[place] = entities_[place - 1];
      squared_[place] = squared_[place - 1];
    }
    entities_[place] = entity;
    squared_[place] = squared;
  }

private:
  [[nodiscard]] bool precedes(float squared, Entity entity, std::size_t place) const {
    return squared < squared_[place] || (squared == squared_[place] && entity < entities_[place]);
  }

  std::span<Entity> entities_;
  std::span<float> squared_;
  std::size_t count_ = 0;
};

/// Looks ever farther, until nothing unseen could be nearer than what it has.
std::size_t search_outwards(const Search& search, std::span<Entity> found,
                            std::span<float> squared_distances, EntityTest accept) {
  const Footprints footprints;
  float reach = footprints.first_reach(found.size());
  for (;;) {
    const bool at_limit = reach * 2 >= search.radius;
    if (at_limit) reach = search.radius;
    Nearest nearest(found, squared_distances);
    const bool saw_all =
        footprints.visit_around(search.center, {reach, reach}, [&](const Spot& spot) {
          if ((spot.layers & search.layers) == 0) return;
          const float squared = distance_squared(search.center, spot.position);
          if (!touches(search, spot, squared) || !nearest.wants(squared, spot.entity)) return;
          if (footprints.alive(spot.entity) && (!accept || accept(spot.entity))) {
            nearest.add(squared, spot.entity);
          }
        });
    if (saw_all || at_limit) return nearest.count();
    if (nearest.full() && nearest.farthest_squared() <= reach * reach) return nearest.count();
    reach = nearest.full() ? tw::sqrt(nearest.farthest_squared()) * box_slack : reach * 3;
  }
}

Vector<Entity> touching(const Search& search) {
  Vector<Entity> found;
  if (!can_match(search)) return found;
  const Footprints footprints;
  footprints.visit_around(search.center, {search.radius, search.radius}, [&](const Spot& spot) {
    if ((spot.layers & search.layers) != 0 &&
        touches(search, spot, distance_squared(search.center, spot.position)) &&
        footprints.alive(spot.entity)) {
      found.push_back(spot.entity);
    }
  });
  return found;
}

}  // namespace

Entity find_closest(const Search& search, EntityTest accept) {
  Entity closest;
  find_nearby(search, std::span(&closest, 1), accept);
  return closest;
}

std::size_t find_nearby(const Search& search, std::span<Entity> found, EntityTest accept) {
  if (found.empty() || !can_match(search)) return 0;
  std::array<float, 64> few;  // NOLINT(*-member-init): written before it is read.
  if (found.size() <= few.size()) return search_outwards(search, found, few, accept);
  Vector<float> many(found.size());
  return search_outwards(search, found, many, accept);
}

Vector<Entity> find_all(const Search& search) {
  Vector<Entity> found = touching(search);
  std::sort(found.begin(), found.end());
  return found;
}

Vector<Entity> find_in_rect(Rect area, std::uint32_t layers) {
  Vector<Entity> found;
  const Footprints footprints;
  footprints.visit_around(area.center(), abs(area.size()) / 2, [&](const Spot& spot) {
    if ((spot.layers & layers) != 0 &&
        distance_squared(area.clamp(spot.position), spot.position) <= spot.radius * spot.radius &&
        footprints.alive(spot.entity)) {
      found.push_back(spot.entity);
    }
  });
  std::sort(found.begin(), found.end());
  return found;
}

void refresh_spatial_index() { detail::entities().grid.forget(); }

void Sensor::tw_refresh(void* sensor, std::uint32_t entity) {
  Sensor& self = *static_cast<Sensor*>(sensor);
  const Entity watcher = Entity::from_raw(entity);
  Vector<Entity> inside = touching({watcher.position(), self.radius, self.layers, watcher});
  self.sensed.replace(inside);
}

}  // namespace tw
