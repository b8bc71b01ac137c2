#include <cstdlib>
#include <iostream>

#include "stormy_match.hpp"

/// net_matches COUNT FIRST_SEED
int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: net_matches COUNT FIRST_SEED\n";
    return 2;
  }
  const std::uint64_t count = std::strtoull(argv[1], nullptr, 10);
  const std::uint64_t first_seed = std::strtoull(argv[2], nullptr, 10);
  tiny::StormTotals totals;
  int failures = 0;
  for (std::uint64_t seed = first_seed; seed < first_seed + count; ++seed) {
    const std::string problem = tiny::play_stormy_match(seed, totals);
    if (problem.empty()) continue;
    ++failures;
    std::cout << "seed " << seed << " failed: " << problem << '\n' << std::flush;
  }
  std::cout << count << " matches, " << failures << " failed. They had " << totals.rollbacks
            << " rollbacks, " << totals.drops << " drops, " << totals.late_joins
            << " late joins and " << totals.reconnections << " reconnections, and "
            << totals.reloads << " were reloaded from a save.\n";
  return failures == 0 ? 0 : 1;
}
