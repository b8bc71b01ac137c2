#include "help.hpp"

#include <algorithm>

#include <tickwork/core/text.hpp>
#include <tickwork/host/disk.hpp>
#include <tickwork/host/host.hpp>
#include <tickwork/sdk/engine_build.hpp>

namespace tw::cli {
namespace {

std::string row(std::string_view left, std::size_t left_width, std::string_view right) {
  const std::string gap(std::max(left_width, left.size() + 2) - left.size(), ' ');
  return concat({"  ", left, gap, right, "\n"});
}

std::string indented(std::string_view lines) {
  std::string text = "  ";
  for (const char letter : lines) text += letter == '\n' ? "\n  " : std::string(1, letter);
  return text;
}

std::string quoted_for_shell(std::string_view word) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
  if (word.find_first_not_of(plain) == std::string_view::npos) return std::string(word);
  // No path on Windows can hold a double quote, and cmd.exe knows no other.
  if (host::target == "windows") return concat({"\"", word, "\""});
  std::string text = "'";
  for (const char letter : word) text += letter == '\'' ? "'\\''" : std::string(1, letter);
  return text + "'";
}

}  // namespace

std::string command_to_type(std::initializer_list<std::string_view> words) {
  const bool in_checkout =
      host::real_path(".") == host::real_path(this_engine_build().source_folder) &&
      host::target == "linux";
  std::string text = in_checkout ? "./dev" : "tickwork";
  for (const std::string_view word : words) text += " " + quoted_for_shell(word);
  return text;
}

std::string general_help() {
  std::string text = "Usage: tickwork COMMAND [PROJECT] [FLAGS]\n\nCommands:\n";
  for (const Command* command : all_commands()) text += row(command->name, 9, command->summary);
  return text +
         "\nPROJECT is a folder with a project.json; it is the current one if left out.\n"
         "'tickwork COMMAND --help' lists a command's flags.\n\n"
         "Examples:\n"
         "  tickwork run samples/arena\n"
         "  tickwork replay";
}

std::string command_help(const Command& command) {
  std::string text = concat({"Usage: tickwork ", command.name, command.operands.empty() ? "" : " ",
                             command.operands, " [FLAGS]\n\n", command.summary, ".\n",
                             command.details, "\n\nFlags:\n"});
  for (const Flag& flag : command.flags) {
    const bool is_joined = flag.value.empty() || flag.value.starts_with("[=");
    text += row(concat({flag.name, is_joined ? "" : " ", flag.value}), 26, flag.help);
  }
  return text + "\nExamples:\n" + indented(command.examples);
}

}  // namespace tw::cli
