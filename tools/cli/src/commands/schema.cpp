#include <array>

#include <tickwork/files/file_system.hpp>
#include <tickwork/json/json_writer.hpp>

#include "common_flags.hpp"
#include "game.hpp"

namespace tw::cli {
namespace {

constexpr std::array schema_flags = {flags::json};

int schema(const Arguments& arguments, Output& output) {
  const BuildReport built =
      build({.project = project_folder(arguments), .product = Product::schema}, output);
  if (!built.ok()) return exit_failure;
  Result<Json> schema =
      real_file_system()
          .read(built.schema, JsonLimits().max_size_bytes)
          .and_then([&](const std::string& text) { return parse_json(text, built.schema); });
  if (!schema) return output.fail(schema.error());
  output.print(to_string(*schema, JsonStyle::readable));
  output.set("schema", std::move(*schema));
  return exit_success;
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
