#include "walking.hpp"

#include "looks.hpp"
#include "pieces.hpp"
#include "terrain.hpp"

namespace skirmish {

struct Route {
  bool active = false;
  tw::Vec2 destination;
  Plot goal;
  bool straight = false;  ///< Nothing lies between here and the destination.
  tw::Vec2 waypoint;      ///< Otherwise, where to go first.
  int ticks_to_plan = 0;
  float last_distance = 0;
  tw::Vec2 push;  ///< From its neighbours.
  TW_FIELDS(active, destination, goal, straight, waypoint, ticks_to_plan, last_distance, push)
};

namespace {

const tw::Key<Route> route_key{"route"};

constexpr int plan_period_ticks = 15;
constexpr int jostle_period_ticks = 3;
constexpr float near_enough_pixels = 4 * tile_pixels;
constexpr float far_away = 1e6F;

void plan(Route& route, tw::Vec2 here) {
  // In a crowd, a unit's own place may be taken.
  const float distance = tw::distance(here, route.destination);
  const bool held_up = route.straight && distance > route.last_distance - 3;
  if (held_up && distance < near_enough_pixels) route.active = false;
  route.last_distance = distance;
  route.ticks_to_plan = plan_period_ticks;

  auto& ground = tw::shared<Terrain>();
  route.straight = ground.grid().is_clear(here, route.destination);
  if (route.straight) return;
  const std::optional<tw::Vec2> waypoint = ground.waypoint(here, route.goal);
  route.waypoint = waypoint.value_or(here);
  if (waypoint) return;

  // No tile is closer. If it is beside its goal, it settles for the nearest side of that.
  route.destination = route.goal.area().grown(2).clamp(here);
  route.straight = ground.grid().is_clear(here, route.destination);
  if (!route.straight) route.active = false;
}

tw::Vec2 next_step(Route& route, tw::Vec2 here, float speed) {
  const bool at_waypoint = !route.straight && tw::distance(here, route.waypoint) < 5;
  if (--route.ticks_to_plan < 0 || at_waypoint) plan(route, here);
  if (tw::distance(here, route.destination) <= speed) route.active = false;
  if (!route.active) return {};
  return tw::clamp_length((route.straight ? route.destination : route.waypoint) - here, speed);
}

/// Away from those whom it overlaps, and round those who are in its way.
tw::Vec2 jostle(tw::Entity unit, tw::Vec2 here, tw::Vec2 step) {
  const float radius = unit.read(tw::builtin::footprint).radius;
  const tw::Search touching{
      .center = here, .radius = radius, .layers = layers::units, .ignore = unit};
  tw::Vec2 push;
  for (const tw::Entity other : tw::find_nearby<4>(touching)) {
    const tw::Vec2 apart = here - other.position();
    const float distance = tw::length(apart);
    const tw::Vec2 away =
        distance > 0.01F ? apart / distance : tw::from_angle(static_cast<float>(unit.index()));
    push += away * (tw::max(2 * radius - distance, 0.0F) * 0.3F);
    if (tw::dot(away, step) < 0) {
      push += tw::perpendicular(step) * (tw::cross(step, away) < 0 ? -0.4F : 0.4F);
    }
  }
  return tw::clamp_length(push, 1.8F);
}

void animate(tw::Entity unit, tw::Vec2 step) {
  const tw::Name clip = unit.sprite().clip;
  if (step != tw::Vec2{}) {
    show(unit, unit.has(keys::load) ? tw::Name("carry") : "walk");
    face(unit, step);
  } else if (clip == "walk" || clip == "carry" || (clip == "attack" && unit.clip_finished())) {
    show(unit, "idle");
  }
}

}  // namespace

struct Walk : tw::Behaviour<Walk> {
  TW_FIELDS()

  static void update(tw::Entity unit) {
    Route& route = unit.get(route_key);
    tw::Vec2& here = unit.transform().position;
    tw::Vec2 step;
    if (route.active && unit.read(keys::can_act).value()) {
      step = next_step(route, here, unit.read(keys::speed).value());
    }
    if (is_turn_of(unit, jostle_period_ticks)) {
      // Workers at a chore pass through each other, and a unit that is striking stands its ground.
      const bool labouring = unit.read(keys::order).stance == Stance::labour;
      const float give = unit.sprite().clip == "attack" ? 0.2F : 1;
      route.push = labouring && route.active ? tw::Vec2{} : jostle(unit, here, step) * give;
    }
    if (step + route.push != tw::Vec2{}) here = terrain().grid().slide(here, step + route.push);
    animate(unit, step);
  }
};

struct Mover : tw::Installer<Mover> {
  float speed = 40;  ///< In pixels a second.
  TW_FIELDS(speed)

  void install(tw::Entity unit) const {
    unit.add(keys::order);
    unit.add(route_key);
    unit.add(keys::can_act);
    unit.add(keys::speed, speed / ticks_per_second);
    unit.add_behaviour<Walk>();
  }
};
TW_REGISTER(Mover)

void give_order(tw::Entity unit, const Order& order) {
  unit.owner().kill();
  if (unit.sprite().clip == "work") show(unit, "idle");
  unit.set(keys::order, order);
  halt(unit);
  if (order.stance == Stance::march || order.stance == Stance::advance) {
    walk_to(unit, order.point, order.goal);
  }
}

void walk_to(tw::Entity unit, tw::Vec2 destination, Plot goal) {
  Route& route = unit.get(route_key);
  if (!route.active || tw::distance(route.destination, destination) > tile_pixels) {
    route.ticks_to_plan = 0;
    route.last_distance = far_away;
  }
  route.active = true;
  route.destination = destination;
  route.goal = goal;
}

void approach(tw::Entity unit, tw::Entity target) {
  if (const Plot* plot = target.try_read(keys::plot)) {
    walk_to(unit, plot->area().grown(2).clamp(unit.position()), *plot);
  } else {
    walk_to(unit, target.position(), {tile_at(target.position())});
  }
}

void halt(tw::Entity unit) { unit.get(route_key).active = false; }

bool is_walking(tw::Entity unit) { return unit.read(route_key).active; }

}  // namespace skirmish
