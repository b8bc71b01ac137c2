#include <tickwork/cli/cli.hpp>
#include <tickwork/host/console.hpp>

int main(int argc, char** argv) { return tw::cli::run(tw::host::start_tool(argc, argv)); }
