#include <algorithm>

#include <tickwork/math/scalar.hpp>
#include <tickwork/state/current_world.hpp>

namespace tw {

void detail::fail_without_world() {
  if (current_world.readable != nullptr) {
    fail("world.read_only", {"the world is being viewed, and cannot be changed from here"},
         {"A view changes the game only through input and commands, and needs random numbers of "
          "its own."});
  }
  fail("world.none", {"this thread has no current world"},
       {"Call this during a tick, or inside World::run, a WorldScope or a ReadScope."});
}

int to_ticks(float seconds) {
  if (!(seconds > 0)) return 0;
  return std::max(1, round_to_int(seconds * static_cast<float>(viewed_world().ticks_per_second())));
}

void trace(TextPieces note) {
  const World& current = viewed_world();
  if (current.observer() == nullptr) return;
  const Hook* hook = current.running_hook();
  current.trace(TraceLevel::notes, hook != nullptr ? hook->owner() : HookOwner{.type = "world"},
                note);
}

}  // namespace tw
