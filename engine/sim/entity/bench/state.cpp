#include <algorithm>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <random>
#include <vector>

#include <entt/entity/registry.hpp>

#include <tickwork/bench/bench.hpp>
#include <tickwork/entity/behaviour.hpp>
#include <tickwork/entity/query.hpp>
#include <tickwork/state/current_world.hpp>

namespace tw::bench {
namespace {

constexpr std::size_t mover_count = 100'000;
constexpr std::size_t replaced_per_tick = mover_count / 100;
constexpr Vec2 first_velocity{0.5F, 0.25F};

const Key<Vec2> place{"bench_place"};
const Key<Vec2> speed{"bench_speed"};

struct Advance : Behaviour<Advance> {
  ValueRef<Vec2> position;
  ValueRef<Vec2> velocity;
  TW_FIELDS(position, velocity)

  void init(Entity entity) {
    position = entity.ref(place);
    velocity = entity.ref(speed);
  }
  void update(Entity /*entity*/) const { *position += *velocity; }
};

/// Fills `movers`, and then replaces each of them once, in a random order that is always the same.
template <class Handle, class Make, class Destroy, class EndTick>
std::vector<Handle> churned(Make make, Destroy destroy, EndTick end_tick) {
  std::vector<Handle> movers(mover_count);
  for (Handle& mover : movers) mover = make();
  std::vector<std::size_t> order(mover_count);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), std::mt19937(1));
  for (std::size_t done = 0; done < mover_count; ++done) {
    destroy(movers[order[done]]);
    movers[order[done]] = make();
    if (done % replaced_per_tick == 0) end_tick();
  }
  return movers;
}

void step_or_abort(World& world) {
  if (!world.step()) std::abort();
}

void fill_with_movers(World& world, bool with_behaviours) {
  const auto make = [&] {
    const Entity entity = create_entity();
    entity.add(place);
    entity.set(speed, first_velocity);
    if (with_behaviours) entity.add_behaviour<Advance>();
    return entity;
  };
  churned<Entity>(make, [](Entity entity) { entity.kill(); }, [&] { step_or_abort(world); });
}

struct BarePosition {
  Vec2 value;
};
struct BareVelocity {
  Vec2 value;
};

struct Updatable {
  virtual ~Updatable() = default;
  virtual void update() = 0;
};

struct VirtualMover final : Updatable {
  Vec2 position;
  Vec2 velocity = first_velocity;
  void update() override { position += velocity; }
};

Row per_mover(std::string variant, Pair times, std::string against, double at_most) {
  return {.variant = std::move(variant),
          .ours = times.ours / mover_count,
          .baseline = times.baseline / mover_count,
          .against = std::move(against),
          .at_most = at_most};
}

}  // namespace

TW_BENCH(query) {
  World world({.memory_bytes = std::size_t{256} << 20U});
  const WorldScope scope(world);
  fill_with_movers(world, false);

  entt::registry registry;
  const auto make = [&] {
    const entt::entity entity = registry.create();
    registry.emplace<BarePosition>(entity);
    registry.emplace<BareVelocity>(entity, first_velocity);
    return entity;
  };
  churned<entt::entity>(make, [&](entt::entity entity) { registry.destroy(entity); }, [] {});

  const auto ours = [] {
    query(place, speed).each([](Vec2& position, const Vec2& velocity) { position += velocity; });
  };
  const auto bare = [&] {
    registry.view<BarePosition, const BareVelocity>().each(
        [](BarePosition& position, const BareVelocity& velocity) {
          position.value += velocity.value;
        });
  };
  report.add(per_mover("", best_ns_in_turns(ours, bare, {.calls = 4}), "EnTT view", 1.2));

  // The worst case for both: the two keys were given in unrelated orders.
  Vector<Entity> entities = query(place).entities();
  std::shuffle(entities.begin(), entities.end(), std::mt19937(2));
  for (const Entity entity : entities) entity.remove(speed);
  step_or_abort(world);
  for (const Entity entity : entities) entity.set(speed, first_velocity);
  const auto view = registry.view<BarePosition>();
  std::vector<entt::entity> bare_entities(view.begin(), view.end());
  std::shuffle(bare_entities.begin(), bare_entities.end(), std::mt19937(2));
  registry.clear<BareVelocity>();
  for (const entt::entity entity : bare_entities) {
    registry.emplace<BareVelocity>(entity, first_velocity);
  }
  report.add(per_mover("shuffled", best_ns_in_turns(ours, bare, {.calls = 4}), "EnTT view", 1.2));
}

TW_BENCH(behaviour) {
  World world({.memory_bytes = std::size_t{256} << 20U});
  const WorldScope scope(world);
  fill_with_movers(world, true);

  using Object = std::unique_ptr<Updatable>;
  const std::vector<Object> objects =
      churned<Object>([] { return std::make_unique<VirtualMover>(); },
                      [](Object& object) { object.reset(); }, [] {});
  const auto bare = [&] {
    for (const Object& object : objects) {
      keep(object);
      object->update();
    }
  };
  report.add(per_mover("", best_ns_in_turns([&] { step_or_abort(world); }, bare), "virtual", 3));
}

}  // namespace tw::bench
