#include <array>

#include "common_flags.hpp"
#include "game.hpp"

namespace tw::cli {
namespace {

constexpr std::array test_flags = {
    Flag{"--update", "", "Store what happens now as the right result"},
    Flag{"--filter", "TEXT", "Run only the tests with this in their name"},
    flags::shuffle_messages,
    flags::always_headless,
    flags::debugger,
    flags::json};

int test(const Arguments& arguments, Output& output) {
  return prepare_and_launch(project_folder(arguments), GameProgram::headless_player, {"--test"},
                            arguments, output);
}

}  // namespace

const Command test_command{
    .name = "test",
    .operands = "[PROJECT]",
    .summary = "Run a game's golden tests",
    .details =
        "It plays each input script and replay in the project's tests folder with no window,\n"
        "and compares the trace and the state with the stored ones.",
    .flags = test_flags,
    .examples = "tickwork test samples/arena\ntickwork test samples/arena --filter boss --update",
    .run = test};

}  // namespace tw::cli
