#include <array>

#include "common_flags.hpp"
#include "game.hpp"

namespace tw::cli {
namespace {

constexpr std::array soak_flags = {
    flags::scene,
    Flag{"--seed", "N", "The seed of the first run"},
    Flag{"--ticks", "N", "The length of each run"},
    Flag{"--runs", "N", "How many games to play; 0 for no end"},
    flags::players,
    flags::load,
    flags::sync_test,
    flags::shuffle_messages,
    Flag{"--record", "FILE", "Write the shrunken replay here"},
    flags::always_headless,
    flags::debugger,
    flags::json,
};

int soak(const Arguments& arguments, Output& output) {
  return prepare_and_launch(project_folder(arguments), GameProgram::headless_player, {"--soak"},
                            arguments, output);
}

}  // namespace

const Command soak_command{
    .name = "soak",
    .operands = "[PROJECT]",
    .summary = "Play at random until something fails",
    .details = "The input that led to a failure is shrunk to a short replay.",
    .flags = soak_flags,
    .examples = "tickwork soak samples/arena\ntickwork soak samples/arena --runs 20 --sync-test",
    .run = soak};

}  // namespace tw::cli
