// Runs the benchmarks that are named, or all. Prints a row to a line: as text, or with --json as an
// object.

#include <cmath>
#include <cstdio>
#include <map>
#include <string>
#include <vector>

#include <tickwork/bench/bench.hpp>

namespace tw::bench {
namespace {

auto& benchmarks() {
  static std::map<std::string, void (*)(Report&)> by_name;
  return by_name;
}

double finite_or_zero(double value) { return std::isfinite(value) ? value : 0; }

void print_row(const std::string& benchmark, const Row& row, bool as_json) {
  const std::string name = row.variant.empty() ? benchmark : benchmark + "/" + row.variant;
  if (as_json) {
    std::printf(R"({"name": "%s", "ours": %.9g, "baseline": %.9g, "ratio": %.6g, "holds": %s, )"
                R"("at_most": %.6g, "unit": "%s", "against": "%s"})"
                "\n",
                name.c_str(), finite_or_zero(row.ours), finite_or_zero(row.baseline),
                finite_or_zero(row.ratio()), row.holds() ? "true" : "false", row.at_most,
                row.unit.c_str(), row.against.c_str());
  } else {
    std::printf("%-22s %12.2f %s against %.2f (%s): ratio %.3g, target %.3g, %s\n", name.c_str(),
                row.ours, row.unit.c_str(), row.baseline, row.against.c_str(), row.ratio(),
                row.at_most, row.holds() ? "holds" : "MISSED");
  }
  std::fflush(stdout);
}

int run(std::vector<std::string> names) {
  const bool as_json = std::erase(names, "--json") > 0;
  if (names.empty()) {
    for (const auto& entry : benchmarks()) names.push_back(entry.first);
  }
  for (const std::string& name : names) {
    if (!benchmarks().contains(name)) {
      std::fprintf(stderr, "This program has no benchmark '%s'.\n", name.c_str());
      return 2;
    }
    Report report;
    benchmarks()[name](report);
    for (const Row& row : report.rows) print_row(name, row, as_json);
  }
  return 0;
}

}  // namespace

bool add_benchmark(const char* name, void (*run)(Report&)) {
  return benchmarks().emplace(name, run).second;
}

}  // namespace tw::bench

int main(int argc, char** argv) { return tw::bench::run({argv + 1, argv + argc}); }
