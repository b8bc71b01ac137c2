#include <array>

#include "common_flags.hpp"
#include "game.hpp"

namespace tw::cli {
namespace {

constexpr Flag model_flag{"--model", "NAME", "Which model, if the game has several"};
constexpr Flag server_password{"--password", "TEXT",
                               "Needed to connect (default: $TICKWORK_PASSWORD)"};

constexpr std::array serve_flags = {Flag{"--listen", "[ADDRESS:]PORT", "Where clients connect"},
                                    Flag{"--state", "DIR", "Where the state is kept"},
                                    model_flag,
                                    server_password,
                                    flags::debugger,
                                    flags::json};

constexpr std::array send_flags = {
    Flag{"--server", "HOST:PORT", "The server"},
    Flag{"--account", "NAME", "Whose command it is"},
    Flag{"--secret", "TEXT", "That account's secret"},
    Flag{"--command", "JSON", "The command. With none, the state is only printed"},
    model_flag,
    server_password,
    flags::json};

int launch_with(std::string_view needed, const Arguments& arguments, Output& output) {
  if (!arguments.has(needed)) {
    return output.fail(
        wrong_call(std::string(needed) + " is needed", "See the example in --help."));
  }
  return prepare_and_launch(project_folder(arguments), GameProgram::headless_player, {}, arguments,
                            output);
}

}  // namespace

const Command serve_command{
    .name = "serve",
    .operands = "[PROJECT]",
    .summary = "Be the authoritative server of a game's model",
    .details = "It runs until Ctrl+C. A command is on disk before it is acknowledged.",
    .flags = serve_flags,
    .examples = "tickwork serve my-game --listen 7800 --state market",
    .run = [](const Arguments& arguments, Output& output) {
      return launch_with("--listen", arguments, output);
    }};

const Command send_command{
    .name = "send",
    .operands = "[PROJECT]",
    .summary = "Give such a server a command, and print its model",
    .details = "It fails if the command is refused.",
    .flags = send_flags,
    .examples =
        R"(tickwork send my-game --server localhost:7800 --account ada --command '{"Buy": {}}')",
    .run = [](const Arguments& arguments, Output& output) {
      return launch_with("--server", arguments, output);
    }};

}  // namespace tw::cli
