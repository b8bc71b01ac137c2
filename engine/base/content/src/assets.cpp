#include <algorithm>
#include <numeric>

#include <tickwork/content/assets.hpp>
#include <tickwork/core/fault.hpp>

namespace tw {

int Clip::length_ticks() const {
  int length = 0;
  for (const ClipStep& step : steps) length += step.ticks;
  return length;
}

int Clip::frame_at(std::int64_t age_ticks) const {
  const int length = length_ticks();
  TW_ASSERT(length > 0, "clip '", name, "' is empty");
  std::int64_t left = std::max<std::int64_t>(age_ticks, 0);
  if (loops) left %= length;
  for (const ClipStep& step : steps) {
    if (left < step.ticks) return step.frame;
    left -= step.ticks;
  }
  return steps.back().frame;
}

const Clip* SheetAsset::clip(Name clip_name) const {
  for (const Clip& candidate : clips) {
    if (candidate.name == clip_name) return &candidate;
  }
  return nullptr;
}

int SheetAsset::frame_index(Name frame_name) const {
  const auto found = std::ranges::find(frames, frame_name, &SheetFrame::name);
  return frame_name.empty() || found == frames.end() ? -1
                                                     : static_cast<int>(found - frames.begin());
}

std::vector<Name> spread_evenly(std::span<const PoolWeight> weights) {
  int common_factor = 0;
  std::int64_t total = 0;
  for (const PoolWeight& entry : weights) {
    TW_ASSERT(entry.weight >= 0, "'", entry.outcome, "' has weight ", entry.weight);
    common_factor = std::gcd(common_factor, entry.weight);
    total += entry.weight;
  }
  if (common_factor == 0) return {};

  // Each deal goes to the outcome that is furthest behind its share; the first wins a tie.
  std::vector<std::int64_t> owed(weights.size());
  std::vector<Name> cycle(static_cast<std::size_t>(total / common_factor));
  for (Name& deal : cycle) {
    for (std::size_t index = 0; index < owed.size(); ++index) owed[index] += weights[index].weight;
    const auto most_owed = std::ranges::max_element(owed);
    *most_owed -= total;
    deal = weights[static_cast<std::size_t>(most_owed - owed.begin())].outcome;
  }
  return cycle;
}

}  // namespace tw
