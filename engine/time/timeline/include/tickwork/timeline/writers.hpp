#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include <tickwork/json/json.hpp>
#include <tickwork/state/world.hpp>

namespace tw {

/// The world's JSON with only the branches that lead to `paths`: far quicker to make than all of
/// it.
[[nodiscard]] Json state_along(const World& world, std::span<const std::string> paths);

/// Stands for the writer of a field that changed outside every hook.
inline constexpr std::string_view engine_writer = "the engine";

/// For each path, the hook that last changed it in one tick ("Boss#12 Barrage.code"), or empty text
/// if none did. `run_tick` must put the world before that tick and step it; it is called a few
/// times, and what the world reports meanwhile is dropped.
[[nodiscard]] std::vector<std::string> find_writers(World& world,
                                                    std::span<const std::string> paths,
                                                    const std::function<Result<>()>& run_tick);

/// Drops what the world reported in ticks that were only repeated.
void forget_reports(World& world);

/// Gives a world another observer, or none, until the end of the scope.
class ObserveWith {
public:
  ObserveWith(World& world, Observer* observer)
      : world_(world), outer_(world.set_observer(observer)) {}
  ~ObserveWith() { world_.set_observer(outer_); }
  ObserveWith(const ObserveWith&) = delete;
  ObserveWith& operator=(const ObserveWith&) = delete;

private:
  World& world_;
  Observer* outer_;
};

}  // namespace tw
