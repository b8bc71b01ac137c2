#include "pool_file.hpp"

#include <tickwork/core/text.hpp>
#include <tickwork/project/common_values.hpp>

namespace tw {
namespace {

constexpr int max_total_weight = 100'000;
constexpr std::size_t max_weights = 1000;

std::vector<Name> read_weights(const Json& file, std::span<const JsonMember> members,
                               Diagnostics& problems) {
  std::vector<PoolWeight> weights;
  std::int64_t total = 0;
  for (const JsonMember& member : members) {
    const auto outcome = report(read_name(member, "weights"), problems);
    const auto weight = report(read_int(member.value, member.key, 0, max_total_weight), problems);
    if (!outcome || !weight) continue;
    weights.push_back({*outcome, static_cast<int>(*weight)});
    total += *weight;
  }
  if (total <= max_total_weight && weights.size() <= max_weights) return spread_evenly(weights);
  problems.push_back(error_at(
      file.at("weights"), "pool.too_large", concat({weights.size(), " weights add up to ", total}),
      concat({"Use at most ", max_weights, ", that add up to at most ", max_total_weight, "."})));
  return {};
}

}  // namespace

std::vector<Name> read_pool_file(const Json& file, Diagnostics& problems) {
  const std::size_t known_problems = problems.size();
  ObjectReader reader(file, "a pool", problems);
  if (!read_format(reader, problems)) return {};
  std::vector<Name> cycle = read_weights(file, reader.object("weights"), problems);
  for (const Json& item : reader.array("pattern")) {
    if (const auto outcome = report(read_name(item, "pattern"), problems))
      cycle.push_back(*outcome);
  }
  reader.refuse_unknown_keys();
  if (file.contains("weights") && file.contains("pattern")) {
    problems.push_back(error_at(file.at("pattern"), "pool.ambiguous",
                                "the pool has both 'pattern' and 'weights'", "Keep one of them."));
  }
  if (cycle.empty() && problems.size() == known_problems) {
    problems.push_back(error_at(file, "pool.empty", "the pool has nothing to deal",
                                "Give it a 'pattern', or 'weights' that are not all 0."));
  }
  return cycle;
}

}  // namespace tw
