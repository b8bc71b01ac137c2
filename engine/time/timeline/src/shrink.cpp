#include <algorithm>
#include <iterator>

#include <tickwork/timeline/shrink.hpp>

namespace tw {
namespace {

void still(TickInput& input) {
  for (PlayerInput& player : input.players) player = {.present = player.present};
  input.commands.clear();
}

class Shrinker {
public:
  Shrinker(std::vector<TickInput> failing, const ShrinkOptions& options)
      : best_(std::move(failing)), options_(options), budget_ticks_(options.budget_ticks) {}

  std::vector<TickInput> shrink() {
    do {
      improved_ = false;
      drop_controls();
      for (std::size_t width = (best_.size() + 1) / 2; width > 0 && can_try(); width /= 2) {
        drop_stretches(width);
        still_stretches(width);
      }
    } while (improved_ && can_try());
    return std::move(best_);
  }

private:
  [[nodiscard]] bool can_try() const { return budget_ticks_ > 0 && options_.keep_going(); }

  bool try_candidate(std::vector<TickInput> candidate) {
    if (candidate == best_ || !can_try()) return false;
    const std::optional<std::int64_t> ticks = options_.fails_after(candidate);
    budget_ticks_ -= ticks.value_or(std::ssize(candidate)) + 1;
    if (!ticks) return false;
    candidate.resize(std::min(candidate.size(), static_cast<std::size_t>(*ticks)));
    best_ = std::move(candidate);
    improved_ = true;
    return true;
  }

  void drop_stretches(std::size_t width) {
    for (std::size_t from = 0; from < best_.size() && can_try();) {
      std::vector<TickInput> candidate = best_;
      const auto first = candidate.begin() + static_cast<std::ptrdiff_t>(from);
      candidate.erase(first,
                      first + static_cast<std::ptrdiff_t>(std::min(width, best_.size() - from)));
      if (!try_candidate(std::move(candidate))) from += width;
    }
  }

  void still_stretches(std::size_t width) {
    for (std::size_t from = 0; from < best_.size() && can_try(); from += width) {
      std::vector<TickInput> candidate = best_;
      std::ranges::for_each(
          std::span(candidate).subspan(from, std::min(width, best_.size() - from)), still);
      try_candidate(std::move(candidate));
    }
  }

  template <class Edit>
  void try_on_every_tick(Edit edit) {
    if (!can_try()) return;
    std::vector<TickInput> candidate = best_;
    std::ranges::for_each(candidate, edit);
    try_candidate(std::move(candidate));
  }

  template <class Edit>
  void try_on_every_player(Edit edit) {
    try_on_every_tick([&](TickInput& input) { std::ranges::for_each(input.players, edit); });
  }

  void drop_controls() {
    try_on_every_tick(still);
    try_on_every_tick([](TickInput& input) { input.commands.clear(); });
    for (std::size_t player = 1; player < max_players; ++player) {
      try_on_every_tick([player](TickInput& input) { input.players[player] = {}; });
    }
    try_on_every_player([](PlayerInput& player) {
      player.pointer_x = player.pointer_y = player.motion_x = player.motion_y = 0;
    });
    for (std::size_t axis = 0; axis < max_axes; ++axis) {
      try_on_every_player([axis](PlayerInput& player) { player.axes[axis] = 0; });
    }
    for (unsigned button = 0; button < max_buttons; ++button) {
      try_on_every_player([button](PlayerInput& player) {
        player.held &= ~(1U << button);
        player.pressed &= ~(1U << button);
      });
    }
  }

  std::vector<TickInput> best_;
  const ShrinkOptions& options_;
  std::int64_t budget_ticks_;
  bool improved_ = false;
};

}  // namespace

std::vector<TickInput> shrink_inputs(std::vector<TickInput> failing, const ShrinkOptions& options) {
  return Shrinker(std::move(failing), options).shrink();
}

}  // namespace tw
