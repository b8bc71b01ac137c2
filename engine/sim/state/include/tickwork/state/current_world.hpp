#pragma once

#include <cstdint>
#include <source_location>

#include <tickwork/state/world.hpp>

namespace tw {
namespace detail {

struct CurrentWorld {
  const World* readable = nullptr;
  World* writable = nullptr;
};

inline constinit thread_local CurrentWorld current_world;

[[noreturn]] void fail_without_world();

class WorldScopeBase {
public:
  explicit WorldScopeBase(CurrentWorld world) : outer_(std::exchange(current_world, world)) {}
  ~WorldScopeBase() { current_world = outer_; }
  WorldScopeBase(const WorldScopeBase&) = delete;
  WorldScopeBase& operator=(const WorldScopeBase&) = delete;

private:
  CurrentWorld outer_;
};

}  // namespace detail

/// Makes a world this thread's current one, so that handles work and containers allocate in it.
/// `World::step` and `World::run` do this themselves.
class WorldScope : detail::WorldScopeBase {
public:
  explicit WorldScope(World& world) : WorldScopeBase({.readable = &world, .writable = &world}) {}
};

/// The same for a view: handles can be read, changing the world faults, and containers use the
/// heap.
class ReadScope : detail::WorldScopeBase {
public:
  explicit ReadScope(const World& world) : WorldScopeBase({.readable = &world}) {}
};

/// The world that this thread is changing. Faults if there is none.
[[nodiscard]] inline World& world() {
  World* current = detail::current_world.writable;
  if (current == nullptr) [[unlikely]]
    detail::fail_without_world();
  return *current;
}

/// The world that this thread is changing or viewing. Faults if there is none.
[[nodiscard]] inline const World& viewed_world() {
  const World* current = detail::current_world.readable;
  if (current == nullptr) [[unlikely]]
    detail::fail_without_world();
  return *current;
}

/// The world's one object of a described type, made on first use: where a global would otherwise
/// be. A view reads it with `world.find_part<T>()`.
template <class T>
[[nodiscard]] T& shared() {
  return world().part<T>();
}

[[nodiscard]] inline std::int64_t current_tick() { return viewed_world().tick(); }

/// The length of a tick.
[[nodiscard]] inline float tick_seconds() {
  return 1.0F / static_cast<float>(viewed_world().ticks_per_second());
}

/// The nearest whole number of ticks, and at least one for any time above zero.
[[nodiscard]] int to_ticks(float seconds);

/// Adds a note to the trace, if there is one: `tw::trace({"health is ", health})`.
void trace(TextPieces note);

}  // namespace tw
