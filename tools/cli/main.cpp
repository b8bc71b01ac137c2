#include <string>
#include <vector>

#include <tickwork/cli/cli.hpp>

int main(int argc, char** argv) {
  return tw::cli::run(std::vector<std::string>(argv + 1, argv + argc));
}
