#include <string>
#include <vector>

#include <tickwork/editor/editor_program.hpp>

int main(int argc, char** argv) {
  return tw::editor::run_program(std::vector<std::string>(argv + 1, argv + argc));
}
