#include <tickwork/editor/editor_program.hpp>
#include <tickwork/host/console.hpp>

int main(int argc, char** argv) {
  return tw::editor::run_program(tw::host::start_tool(argc, argv));
}
