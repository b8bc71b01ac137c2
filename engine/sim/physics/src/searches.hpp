#pragma once

#include <algorithm>

#include "simulation.hpp"

namespace tw::detail {

template <class S>
bool passes(const BodyFilter& filter, const BodyTag& tag) {
  return (tag.layers & filter.layers) != 0 && tag.entity != filter.ignore &&
         (filter.triggers || !tag.trigger) &&
         (tag.entity.has(Binding<S>::body) || tag.entity.has(Binding<S>::character));
}

template <class S>
Vector<typename S::Part> probe_of(const Check& check, const typename S::Shape& shape) {
  if (is_hollow(shape)) {
    check.refuse("physics.bad_shape", {"has a hollow shape"},
                 {"Search with a convex one, and not with a mesh, a chain or tiles."});
  }
  Vector<typename S::Part> parts;
  add_parts(check, shape, Binding<S>::unscaled, parts);
  return parts;
}

template <class S>
typename S::Hit cast_ray(typename S::Vec from, typename S::Vec to, const BodyFilter& filter) {
  const Bodies<S>* bodies = Simulation<S>::searchable();
  if (bodies == nullptr) return {};
  const Check check{.thing = "a ray", .metre = bodies->metre};
  check.position("from", from);
  check.position("to", to);
  return bodies->solver->cast_ray(from, to,
                                  [&](const BodyTag& tag) { return passes<S>(filter, tag); });
}

template <class S>
typename S::Hit cast_shape(const typename S::Shape& shape, typename S::Vec from, typename S::Vec to,
                           const BodyFilter& filter) {
  const Bodies<S>* bodies = Simulation<S>::searchable();
  if (bodies == nullptr) return {};
  const Check check{.thing = "a cast", .metre = bodies->metre};
  check.position("from", from);
  check.position("to", to);
  const float clearance = 0.002F * bodies->metre;
  const auto wanted = [&](const BodyTag& tag) { return passes<S>(filter, tag); };
  Stop<S> first;
  for (const typename S::Part& part : probe_of<S>(check, shape)) {
    bodies->solver->visit_pieces(
        part, {from}, to - from, clearance, wanted, [&](const Piece<S>& piece) {
          const Stop<S> stop = sweep(piece, to - from, clearance, first.fraction);
          if (stop && stop.is_before(first)) first = stop;
        });
  }
  if (!first) return {};
  return {first.tag->entity, first.gap.point, first.gap.normal, first.fraction};
}

inline Vector<Entity> each_once(Vector<Entity> entities) {
  tw::sort(entities);
  entities.erase(std::unique(entities.begin(), entities.end()), entities.end());
  return entities;
}

template <class S>
Vector<Entity> overlap(const typename S::Shape& shape, typename S::Vec position,
                       const BodyFilter& filter) {
  const Bodies<S>* bodies = Simulation<S>::searchable();
  if (bodies == nullptr) return {};
  const Check check{.thing = "an overlap", .metre = bodies->metre};
  check.position("position", position);
  Vector<Entity> found;
  const auto wanted = [&](const BodyTag& tag) { return passes<S>(filter, tag); };
  for (const typename S::Part& part : probe_of<S>(check, shape)) {
    bodies->solver->visit_pieces(part, {position}, {}, 0, wanted, [&](const Piece<S>& piece) {
      if (!found.empty() && found.back() == piece.tag.entity) return;
      if (piece.gap_after({}).distance < 0) found.push_back(piece.tag.entity);
    });
  }
  return each_once(std::move(found));
}

template <class S>
Vector<Entity> touching(Entity entity) {
  const auto* simulation = viewed_world().find_part<Simulation<S>>();
  if (simulation == nullptr) return {};
  Vector<Entity> found;
  for (const Touch& touch : simulation->touches) {
    if (touch.one == entity && touch.other.alive()) found.push_back(touch.other);
    if (touch.other == entity && touch.one.alive()) found.push_back(touch.one);
  }
  return each_once(std::move(found));
}

}  // namespace tw::detail
