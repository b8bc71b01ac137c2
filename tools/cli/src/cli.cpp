#include <algorithm>
#include <array>
#include <exception>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/cli/cli.hpp>
#include <tickwork/core/text.hpp>

#include "arguments.hpp"
#include "help.hpp"
#include "output.hpp"

namespace tw::cli {
namespace {

bool has_flag(std::span<const std::string> words, std::string_view flag) {
  const auto end_of_flags = std::ranges::find(words, "--");
  return std::find(words.begin(), end_of_flags, flag) != end_of_flags;
}

Result<const Command*> find_command(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Command* command : all_commands()) {
    if (command->name == name) return command;
    names.push_back(command->name);
  }
  return failure(wrong_call(concat({"there is no command '", name, "'"}),
                            name.starts_with('-') ? "Put the command first: 'tickwork run --json'."
                                                  : suggest_name(name, names)));
}

int answer(Output& output, std::string_view key, const std::string& text) {
  output.print(text);
  output.set(key, text);
  return exit_success;
}

int dispatch(std::span<const std::string> words, Output& output) {
  if (words.empty()) {
    output.remark(general_help());
    return exit_wrong_call;
  }
  if (words[0] == "--version") return answer(output, "version", "Tickwork " TICKWORK_VERSION);
  const bool starts_with_help = words[0] == "help" || words[0] == "--help" || words[0] == "-h";
  if (starts_with_help) words = words.subspan(1);
  if (starts_with_help && (words.empty() || words[0].starts_with('-'))) {
    return answer(output, "help", general_help());
  }
  const Result<const Command*> command = find_command(words[0]);
  if (!command) return output.fail(command.error());
  if (starts_with_help || has_flag(words, "--help") || has_flag(words, "-h")) {
    return answer(output, "help", command_help(**command));
  }
  const Result<Arguments> arguments = Arguments::parse(**command, words.subspan(1));
  return arguments ? (*command)->run(*arguments, output) : output.fail(arguments.error());
}

}  // namespace

std::span<const Command* const> all_commands() {
  static constexpr std::array commands = {
      &new_command,   &edit_command,  &run_command,    &replay_command, &diff_command,
      &crash_command, &check_command, &why_command,    &test_command,   &soak_command,
      &build_command, &jobs_command,  &worker_command, &schema_command, &preview_command,
      &serve_command, &send_command,  &mcp_command,    &merge_command,  &doctor_command};
  return commands;
}

int run(std::span<const std::string> words) {
  catch_interrupts();
  Output output(has_flag(words, "--json"));
  int status = exit_failure;
  try {
    status = dispatch(words, output);
  } catch (const std::exception& error) {
    output.report({.code = "internal",
                   .message = error.what(),
                   .remedy = "This is a bug in Tickwork. Please report it, with the command."});
  }
  if (status != exit_success && was_interrupted()) status = exit_cancelled;
  return output.finish(status);
}

}  // namespace tw::cli
