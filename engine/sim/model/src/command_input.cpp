#include <utility>

#include <tickwork/core/fault.hpp>
#include <tickwork/encoding/binary_writer.hpp>
#include <tickwork/json/json_reader.hpp>
#include <tickwork/model/command_input.hpp>

#include "binary_reader.hpp"
#include "command_reader.hpp"

namespace tw::modelling {
namespace {

auto bad_command(TextPieces cause, TextPieces remedy = {}) {
  const AllowHeap allow;
  return failure({.code = "model.bad_command", .message = concat(cause), .remedy = concat(remedy)});
}

auto bad_command(const Diagnostic& problem) {
  return bad_command({problem.message}, {problem.remedy});
}

Result<Order> empty_order(std::string_view name, bool players_only) {
  const CatalogueEntry* entry = find_in_catalogue("command", name);
  if (entry == nullptr || entry->name != name) {
    const std::string_view shown = name.substr(0, BinaryReader::max_name_bytes);
    return bad_command({"the game has no command '", shown, "'"},
                       {suggest_from_catalogue("command", shown)});
  }
  const auto* type = static_cast<const CommandType*>(entry->details);
  if (players_only && !type->from_players) {
    return bad_command({name, " is not for players to give"},
                       {"If it should be, derive it from tw::PlayerCommand."});
  }
  return Order{.type = type, .value = ErasedValue(type->type())};
}

Result<Order> read_order(std::span<const std::byte> bytes) {
  BinaryReader reader(bytes);
  if (!reader.ok()) return bad_command(reader.problem());
  const bool is_object = reader.next().kind == BinaryToken::Kind::begin_object;
  const BinaryToken name = reader.next();
  if (!is_object || name.kind != BinaryToken::Kind::text) return bad_command({"it has no name"});
  Result<Order> order = empty_order(name.text, true);
  if (!order) return order;
  if (!reader.read(*order->value.type(), reader.next(), order->value.get())) {
    return bad_command({"in ", name.text, ", ", reader.problem().message},
                       {reader.problem().remedy});
  }
  if (reader.next().kind != BinaryToken::Kind::end) return bad_command({"it has two names"});
  return order;
}

}  // namespace

Result<Order> read_player_command(const CommandInput& input) {
  if (input.player >= max_players) return bad_command({"there is no such player"});
  if (input.bytes.size() > max_command_bytes) {
    return bad_command(
        {"it has ", input.bytes.size(), " bytes, of ", max_command_bytes, " allowed"});
  }
  try {
    Result<Order> order = read_order(input.bytes);
    if (order) order->player = input.player;
    return order;
  } catch (const Fault& fault) {
    // Such as a `tw_read` that trusts its input.
    if (fault.diagnostic().code == "world.full") throw;
    return bad_command(fault.diagnostic());
  }
}

Result<Order> read_json_command(const Json& command, bool players_only) {
  if (!command.is_object() || command.size() != 1) {
    return failure(error_at(command, "model.bad_command",
                            "a command must be an object with one key, which is its name",
                            R"(Write it like {"Buy": {"item": "sword"}}.)"));
  }
  const JsonMember& member = command.members().front();
  Result<Order> order = empty_order(member.key, players_only);
  if (!order) {
    order.error().place = member.place();
    return order;
  }
  ValueReader reader;
  reader.read(*order->value.type(), member.value, order->value.get(), member.key);
  if (!reader.ok()) return failure(reader.problems().front());
  return order;
}

std::vector<std::byte> encode_erased(const Type& type, const void* command) {
  BinaryWriter writer;
  writer.begin_object();
  writer.key(type.name);
  writer.write(type, command);
  writer.end_object();
  return {writer.bytes().begin(), writer.bytes().end()};
}

}  // namespace tw::modelling

namespace tw {

Result<std::vector<std::byte>> command_from_json(const Json& command) {
  const Result<modelling::Order> order = modelling::read_json_command(command, true);
  if (!order) return failure(order.error());
  return modelling::encode_erased(*order->value.type(), order->value.get());
}

}  // namespace tw
