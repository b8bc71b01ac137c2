#include <array>

#include "common_flags.hpp"
#include "game.hpp"

namespace tw::cli {
namespace {

constexpr std::array schema_flags = {flags::debugger, flags::json};

int schema(const Arguments& arguments, Output& output) {
  return prepare_and_launch(project_folder(arguments), GameProgram::schema_exporter, {}, arguments,
                            output);
}

}  // namespace

const Command schema_command{
    .name = "schema",
    .operands = "[PROJECT]",
    .summary = "Print a game's types, keys, behaviours, installers, processes and commands",
    .details = "The schema is JSON, from a program that links the game but starts no world.",
    .flags = schema_flags,
    .examples = "tickwork schema samples/skirmish > schema.json",
    .run = schema};

}  // namespace tw::cli
