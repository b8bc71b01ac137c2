#include <algorithm>
#include <vector>

#include <tickwork/bench/bench.hpp>
#include <tickwork/entity/erased.hpp>
#include <tickwork/lua/scripts.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/state/random.hpp>
#include <tickwork/state/world.hpp>

#include "../../gameplay/bench/lua_crowd.hpp"

namespace tw::bench {
namespace {

constexpr int mover_count = 10'000;

/// The body of `LuaCrowd`'s coroutines.
constexpr const char* mover_script = R"(
local Mover = tw.process("Mover", { fields = { x = 0.0, y = 0.0, dx = 1.0, dy = 0.5 } })
local Moving = tw.state(Mover, "Moving")
function Moving:code()
  local next_tick = tw.next_tick
  while true do
    self.x = self.x + self.dx
    self.y = self.y + self.dy
    next_tick()
  end
end
)";

Entity start_mover() {
  const Entity entity = create_entity();
  erased::activate_owner(entity, *find_process_type("Mover"), {})->schedule_init_from_entity();
  return entity;
}

void step(World& world) {
  const Result<> outcome = world.step();
  if (!outcome) throw Fault(outcome.error());
}

/// Every one is replaced at random at least once.
std::vector<Entity> start_churned_movers(World& world) {
  const WorldScope scope(world);
  std::vector<Entity> movers(mover_count);
  std::ranges::generate(movers, start_mover);
  const std::vector<Entity> originals = movers;
  Random chance(1);
  for (step(world); std::ranges::any_of(originals, &Entity::alive); step(world)) {
    for (int count = 0; count < mover_count / 10; ++count) {
      Entity& replaced = chance.pick(movers);
      replaced.kill();
      replaced = start_mover();
    }
  }
  return movers;
}

TW_BENCH(lua_resume) {
  const Result<> loaded = lua::load_scripts({{"src/mover.lua", mover_script}}, {.memory_mb = 128});
  if (!loaded) throw Fault(loaded.error());
  World world({.memory_bytes = 512U << 20U});
  const std::vector<Entity> movers = start_churned_movers(world);
  LuaCrowd bare(mover_count);
  const Pair pair =
      best_ns_in_turns([&] { step(world); }, [&] { bare.resume_all(); }, {.calls = 3});

  const ReadScope scope(world);
  TW_ASSERT(std::ranges::all_of(movers, &ProcessHandle::alive, &Entity::owner), "a mover failed");
  report.add({.ours = pair.ours / mover_count,
              .baseline = pair.baseline / mover_count,
              .against = "Lua 5.4",
              .at_most = 1.5});
}

}  // namespace
}  // namespace tw::bench
