#include "list_plan.hpp"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

namespace tw::modelling {
namespace {

using PlanItems = std::span<const PlanItem>;

constexpr std::uint32_t no_partner = ~std::uint32_t{0};

/// Which old item each new one is, and which of those stay where they are.
struct Pairing {
  Pairing(PlanItems before, PlanItems after)
      : source(after.size(), no_partner), target(before.size(), no_partner), stays(after.size()) {}

  void join(std::uint32_t old_index, std::uint32_t new_index) {
    source[new_index] = old_index;
    target[old_index] = new_index;
  }
  [[nodiscard]] std::size_t staying_count() const {
    return static_cast<std::size_t>(std::ranges::count(stays, 1));
  }

  Vector<std::uint32_t> source;
  Vector<std::uint32_t> target;
  Vector<std::uint8_t> stays;
};

struct Unpaired {
  std::uint64_t key;
  std::uint64_t id;
  std::uint32_t index;

  auto operator<=>(const Unpaired&) const = default;
};

Vector<Unpaired> sorted_unpaired(PlanItems items, const Vector<std::uint32_t>& partners,
                                 bool by_id) {
  Vector<Unpaired> unpaired;
  for (std::uint32_t index = 0; index < items.size(); ++index) {
    if (partners[index] != no_partner) continue;
    unpaired.push_back({items[index].key, by_id ? items[index].id : 0, index});
  }
  std::ranges::sort(unpaired);
  return unpaired;
}

/// Pairs what is still unpaired, in order of appearance. Returns whether it met a repeated key.
bool pair_alike(PlanItems before, PlanItems after, Pairing& pairing, bool by_id) {
  const Vector<Unpaired> old_items = sorted_unpaired(before, pairing.target, by_id);
  const Vector<Unpaired> new_items = sorted_unpaired(after, pairing.source, by_id);
  auto old_item = old_items.begin();
  auto new_item = new_items.begin();
  while (old_item != old_items.end() && new_item != new_items.end()) {
    const auto order =
        std::tie(old_item->key, old_item->id) <=> std::tie(new_item->key, new_item->id);
    if (order == 0) pairing.join(old_item->index, new_item->index);
    if (order <= 0) ++old_item;
    if (order >= 0) ++new_item;
  }
  const auto repeats = [](const Vector<Unpaired>& items) {
    return std::ranges::adjacent_find(items, {}, &Unpaired::key) != items.end();
  };
  return repeats(old_items) || repeats(new_items);
}

/// Marks the longest run of new items whose old indices rise.
void keep_longest_rising_run(Pairing& pairing) {
  Vector<std::uint32_t> run_ends;
  Vector<std::uint32_t> previous(pairing.source.size(), no_partner);
  const auto source_of = [&](std::uint32_t index) { return pairing.source[index]; };
  for (std::uint32_t index = 0; index < pairing.source.size(); ++index) {
    if (pairing.source[index] == no_partner) continue;
    const auto place = std::ranges::lower_bound(run_ends, source_of(index), {}, source_of);
    if (place != run_ends.begin()) previous[index] = *(place - 1);
    place == run_ends.end() ? run_ends.push_back(index) : void(*place = index);
  }
  std::uint32_t index = run_ends.empty() ? no_partner : run_ends.back();
  for (; index != no_partner; index = previous[index]) pairing.stays[index] = 1;
}

/// Myers's search for a longest common subsequence. Row `cost` holds, for each diagonal that so
/// many additions and removals can reach, the furthest old index on it.
class CommonRunSearch {
public:
  CommonRunSearch(PlanItems before, PlanItems after) : before_(before), after_(after) {}

  std::optional<Pairing> run(int cost_limit) {
    const int old_count = static_cast<int>(before_.size());
    const int new_count = static_cast<int>(after_.size());
    for (int cost = 0; cost <= cost_limit; ++cost) {
      for (int diagonal = -cost; diagonal <= cost; diagonal += 2) {
        int at = start(cost, diagonal);
        while (at < old_count && at - diagonal < new_count &&
               before_[at].key == after_[at - diagonal].key) {
          ++at;
        }
        furthest_.push_back(at);
        if (at >= old_count && at - diagonal >= new_count) return trace_back(cost, diagonal);
      }
    }
    return std::nullopt;
  }

private:
  [[nodiscard]] int furthest(int cost, int diagonal) const {
    return furthest_[(cost * (cost + 1) / 2) + ((diagonal + cost) / 2)];
  }
  [[nodiscard]] bool comes_by_addition(int cost, int diagonal) const {
    return diagonal == -cost || (diagonal != cost && furthest(cost - 1, diagonal - 1) <
                                                         furthest(cost - 1, diagonal + 1));
  }
  [[nodiscard]] int start(int cost, int diagonal) const {
    if (cost == 0) return 0;
    return comes_by_addition(cost, diagonal) ? furthest(cost - 1, diagonal + 1)
                                             : furthest(cost - 1, diagonal - 1) + 1;
  }
  [[nodiscard]] Pairing trace_back(int cost, int diagonal) const {
    Pairing pairing(before_, after_);
    for (; cost >= 0; --cost) {
      for (int at = start(cost, diagonal); at < furthest(cost, diagonal); ++at) {
        pairing.join(at, at - diagonal);
        pairing.stays[at - diagonal] = 1;
      }
      if (cost > 0) diagonal += comes_by_addition(cost, diagonal) ? 1 : -1;
    }
    return pairing;
  }

  PlanItems before_;
  PlanItems after_;
  Vector<int> furthest_;
};

Pairing best_pairing(PlanItems before, PlanItems after) {
  Pairing pairing(before, after);
  if (before.empty() || after.empty()) return pairing;
  const bool keys_repeat = pair_alike(before, after, pairing, true);
  pair_alike(before, after, pairing, false);
  keep_longest_rising_run(pairing);
  const std::size_t cost = before.size() + after.size() - (2 * pairing.staying_count());
  if (!keys_repeat || cost < 2) return pairing;

  std::optional<Pairing> better =
      CommonRunSearch(before, after).run(static_cast<int>(std::min(cost - 2, exact_edit_limit)));
  if (!better) return pairing;
  pair_alike(before, after, *better, false);
  return std::move(*better);
}

/// A Fenwick tree: how many of the places before a given one are taken.
class Occupancy {
public:
  explicit Occupancy(std::size_t place_count) : sums_(place_count + 1) {}

  void add(std::size_t place, int amount) {
    for (++place; place < sums_.size(); place += place & (0 - place)) sums_[place] += amount;
  }
  [[nodiscard]] std::size_t taken_before(std::size_t place) const {
    int count = 0;
    for (; place > 0; place &= place - 1) count += sums_[place];
    return static_cast<std::size_t>(count);
  }

private:
  Vector<int> sums_;
};

/// Lines up the places that moving items leave and reach, among the items that stay. An index at
/// any moment is then a count of the places taken.
void plan_moves(PlanItems after, const Pairing& pairing, std::size_t offset, Vector<Edit>& edits) {
  Vector<std::size_t> old_place(pairing.target.size());
  Vector<std::size_t> new_place(pairing.source.size());
  Occupancy occupancy(old_place.size() + new_place.size());
  std::size_t place = 0;
  std::size_t new_index = 0;
  const auto line_up_arrivals = [&] {
    for (; new_index < after.size() && pairing.stays[new_index] == 0; ++new_index) {
      new_place[new_index] = place++;
    }
  };
  for (std::size_t old_index = 0; old_index < old_place.size(); ++old_index) {
    if (pairing.target[old_index] == no_partner) continue;
    if (pairing.stays[pairing.target[old_index]] != 0) {
      line_up_arrivals();
      ++new_index;
    }
    old_place[old_index] = place;
    occupancy.add(place++, 1);
  }
  line_up_arrivals();

  for (std::size_t index = 0; index < after.size(); ++index) {
    if (pairing.source[index] == no_partner || pairing.stays[index] != 0) continue;
    const std::size_t left = old_place[pairing.source[index]];
    occupancy.add(left, -1);
    edits.push_back({.kind = Edit::Kind::moved,
                     .index = offset + occupancy.taken_before(left),
                     .to = offset + occupancy.taken_before(new_place[index]),
                     .item = after[index].node});
    occupancy.add(new_place[index], 1);
  }
}

}  // namespace

void plan_list(PlanItems before, PlanItems after, std::size_t offset, Vector<Edit>& edits) {
  for (; !before.empty() && !after.empty() && before.front().key == after.front().key; ++offset) {
    before = before.subspan(1);
    after = after.subspan(1);
  }
  while (!before.empty() && !after.empty() && before.back().key == after.back().key) {
    before = before.first(before.size() - 1);
    after = after.first(after.size() - 1);
  }
  const Pairing pairing = best_pairing(before, after);

  std::size_t kept_count = 0;
  for (std::size_t index = 0; index < before.size(); ++index) {
    if (pairing.target[index] != no_partner) {
      ++kept_count;
      continue;
    }
    edits.push_back(
        {.kind = Edit::Kind::removed, .index = offset + kept_count, .item = before[index].node});
  }
  if (kept_count != pairing.staying_count()) plan_moves(after, pairing, offset, edits);
  for (std::size_t index = 0; index < after.size(); ++index) {
    if (pairing.source[index] != no_partner) continue;
    edits.push_back(
        {.kind = Edit::Kind::added, .index = offset + index, .item = after[index].node});
  }
}

}  // namespace tw::modelling
