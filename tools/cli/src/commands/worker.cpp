#include <array>
#include <cstdio>
#include <cstdlib>

#include <tickwork/build/worker.hpp>
#include <tickwork/child_process/child_process.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/host/host.hpp>

#include "arguments.hpp"
#include "common_flags.hpp"
#include "output.hpp"

namespace tw::cli {
namespace {

constexpr std::array worker_flags = {
    Flag{"--folder", "DIR", "Where projects are kept (default: ~/.cache/tickwork/worker)", true},
    flags::json};

std::optional<std::string> read_call() {
  std::string line;
  for (int letter = 0; !was_interrupted() && (letter = std::getchar()) != EOF;) {
    if (letter == '\n') return line;
    line += static_cast<char>(letter);
  }
  return std::nullopt;
}

int worker(const Arguments& arguments, Output& /*output*/) {
  serve_as_worker({.folder = arguments.value("--folder").value_or(host::cache_folder() + "/worker"),
                   .read_line = read_call,
                   .write_line = [](std::string_view line) {
                     std::fwrite(line.data(), 1, line.size(), stdout);
                     std::putchar('\n');
                     std::fflush(stdout);
                   }});
  return exit_success;
}

}  // namespace

const Command worker_command{
    .name = "worker",
    .max_operands = 0,
    .summary = "Build for another machine, over standard input and output",
    .details =
        "'tickwork build --worker NAME' starts it, through the command that workers.json\n"
        "gives that name, such as [\"ssh\", \"box\", \"tickwork\", \"worker\"].",
    .flags = worker_flags,
    .examples = "tickwork worker --folder /var/tmp/builds",
    .run = worker};

}  // namespace tw::cli
