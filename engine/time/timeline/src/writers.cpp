#include <algorithm>
#include <optional>

#include <tickwork/state/diff.hpp>
#include <tickwork/timeline/writers.hpp>

#include "stretch_observer.hpp"

// Looking at the state after every hook would take minutes in a large world. So each run looks at
// only some of the moments between hooks, and the next run looks closer where a field last changed.

namespace tw {
namespace {

constexpr std::size_t first_looks = 64;
constexpr std::size_t closer_looks = 8;
constexpr int max_runs = 16;

/// Moment 0 is the start of the tick, and moment n the end of its nth stretch.
struct Search {
  std::size_t from_moment = 0;
  std::size_t to_moment = 0;
  bool open = true;
  std::string writer;
};

class StretchCounter final : public StretchObserver {
public:
  std::size_t count = 0;

private:
  void on_stretch_end(std::string_view /*runner*/, bool /*last*/) override { ++count; }
};

/// One run: notes for each path the last two looks between which it changed.
class ChangeFinder final : public StretchObserver {
public:
  ChangeFinder(const World& world, std::span<const std::string> paths,
               std::vector<std::size_t> moments)
      : world_(world),
        paths_(paths),
        moments_(std::move(moments)),
        values_(paths.size()),
        changes_(paths.size()) {}

  [[nodiscard]] const std::optional<Search>& last_change(std::size_t index) const {
    return changes_[index];
  }

  void on_tick_begin(std::int64_t /*tick*/) override { look({}); }

private:
  void on_stretch_end(std::string_view runner, bool last) override {
    ++moment_;
    if (last || std::ranges::binary_search(moments_, moment_)) look(runner);
  }

  void look(std::string_view runner) {
    const Json state = state_along(world_, paths_);
    for (std::size_t index = 0; index < paths_.size(); ++index) {
      const Json* found = find_at_path(state, paths_[index]).value_or(nullptr);
      const std::optional value =
          found != nullptr ? std::optional(hash_json(*found)) : std::nullopt;
      if (moment_ > 0 && value != values_[index]) {
        const bool pinned = moment_ == looked_at_ + 1;
        changes_[index] = {looked_at_, moment_, !pinned, std::string(pinned ? runner : "")};
      }
      values_[index] = value;
    }
    looked_at_ = moment_;
  }

  const World& world_;
  std::span<const std::string> paths_;
  std::vector<std::size_t> moments_;
  std::vector<std::optional<std::uint64_t>> values_;
  std::vector<std::optional<Search>> changes_;
  std::size_t moment_ = 0;
  std::size_t looked_at_ = 0;
};

std::vector<std::size_t> moments_to_look_at(std::span<const Search> searches, std::size_t looks) {
  std::vector<std::size_t> moments;
  for (const Search& search : searches) {
    if (!search.open) continue;
    const std::size_t width = search.to_moment - search.from_moment;
    for (std::size_t look = 0; look <= looks; ++look) {
      moments.push_back(search.from_moment + (width * look / looks));
    }
  }
  std::ranges::sort(moments);
  return moments;
}

void run_observed(World& world, Observer& observer, const std::function<Result<>()>& run_tick) {
  const ObserveWith observing(world, &observer);
  // A tick that fails has still told the observer who wrote what until then.
  [[maybe_unused]] const Result<> outcome = run_tick();
}

}  // namespace

std::vector<std::string> find_writers(World& world, std::span<const std::string> paths,
                                      const std::function<Result<>()>& run_tick) {
  if (paths.empty()) return {};
  StretchCounter counter;
  run_observed(world, counter, run_tick);
  std::vector<Search> searches(paths.size(), {.to_moment = counter.count});
  for (int run = 0; run < max_runs && std::ranges::any_of(searches, &Search::open); ++run) {
    ChangeFinder finder(world, paths,
                        moments_to_look_at(searches, run == 0 ? first_looks : closer_looks));
    run_observed(world, finder, run_tick);
    for (std::size_t index = 0; index < searches.size(); ++index) {
      if (!searches[index].open) continue;
      searches[index] = finder.last_change(index).value_or(Search{.open = false});
    }
  }
  forget_reports(world);
  std::vector<std::string> writers(paths.size());
  std::ranges::transform(searches, writers.begin(), &Search::writer);
  return writers;
}

void forget_reports(World& world) {
  [[maybe_unused]] const Diagnostics dropped = world.take_reports();
}

}  // namespace tw
