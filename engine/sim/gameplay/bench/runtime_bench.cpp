#include <tickwork/bench/bench.hpp>

#include "crowd.hpp"
#include "lua_crowd.hpp"

namespace tw::bench {
namespace {

constexpr Timing ten_calls{.calls = 10};

Row per_process(Pair pair, const char* against, double at_most) {
  return {.ours = pair.ours / crowd_size,
          .baseline = pair.baseline / crowd_size,
          .against = against,
          .at_most = at_most};
}

Pair tick_and_virtual_ns(Crowd& crowd) {
  const auto objects = make_virtual_crowd();
  return best_ns_in_turns([&] { crowd.step(); },
                          [&] {
                            for (const auto& object : objects) object->update();
                          },
                          ten_calls);
}

}  // namespace

TW_BENCH(resume) {
  Crowd crowd;
  report.add(per_process(tick_and_virtual_ns(crowd), "virtual", 5));
  LuaCrowd lua(crowd_size);
  Row row =
      per_process(best_ns_in_turns([&] { crowd.step(); }, [&] { lua.resume_all(); }, {.calls = 3}),
                  "Lua 5.4", 1.0 / 15);
  row.variant = "lua";
  report.add(row);
}

TW_BENCH(asleep) {
  Crowd crowd({.asleep = true});
  report.add(per_process(tick_and_virtual_ns(crowd), "virtual", 0.3));
}

TW_BENCH(churn) {
  Crowd churning;
  Crowd steady;
  const auto churn_tick = [&] {
    churning.replace(crowd_size / 100);
    churning.step();
  };
  report.add(
      per_process(best_ns_in_turns(churn_tick, [&] { steady.step(); }, ten_calls), "resume", 1.5));
}

TW_BENCH(message) {
  Crowd crowd;
  const auto objects = make_virtual_crowd();
  const WorldScope scope(crowd.world);
  const Push push{.change = {1, 2}};
  const auto send_all = [&] {
    for (const ProcessHandle mover : crowd.movers) TW_ASSERT(mover.send(push) == Delivery::handled);
  };
  const auto call_all = [&] {
    for (const auto& object : objects) TW_ASSERT(object->on_push(push));
  };
  report.add(per_process(best_ns_in_turns(send_all, call_all, ten_calls), "virtual", 5));
}

TW_BENCH(footprint) {
  const Crowd crowd({.asleep = true, .with_entities = false});
  report.add({.ours = static_cast<double>(crowd.world.memory().live_bytes()) / crowd_size,
              .baseline = 400,
              .unit = "bytes",
              .against = "limit"});
}

TW_BENCH(scale) {
  Crowd large({.size = 10 * crowd_size});
  Crowd small;
  Pair pair = best_ns_in_turns([&] { large.step(); }, [&] { small.step(); }, {.calls = 3});
  pair.ours /= 10;
  report.add(per_process(pair, "resume", 3));
}

}  // namespace tw::bench
