#include <tickwork/encoding/binary_writer.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/model/command_input.hpp>
#include <tickwork/model/erased_model.hpp>
#include <tickwork/model/export.hpp>

#include "command_reader.hpp"

namespace tw::modelling {
namespace {

std::string exported_text(const ModelBase& model, Export mode) {
  const std::vector<std::byte> bytes = export_binary(model, mode);
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace

ErasedModel make_model(const RootType& type) { return {type.create(nullptr), type.destroy}; }

std::string_view root_name(const RootType& type) { return type.root().type().name; }

Result<const RootType*> find_root(std::string_view name) {
  const std::vector<const CatalogueEntry*> roots = list_catalogue("model");
  std::string names;
  for (const CatalogueEntry* entry : roots) {
    if (entry->name == name || (name.empty() && roots.size() == 1)) {
      return static_cast<const RootType*>(entry->details);
    }
    names += concat({names.empty() ? "" : ", ", entry->name});
  }
  if (roots.empty()) {
    return failure({.code = "model.unknown_root",
                    .message = "the game has no model",
                    .remedy = "Declare a tw::PlayerCommand, which names its model."});
  }
  return failure({.code = "model.unknown_root",
                  .message = name.empty() ? "the game has several models"
                                          : concat({"the game has no model '", name, "'"}),
                  .remedy = concat({"Name one of: ", names, "."})});
}

std::uint64_t interface_hash(const RootType& type) {
  std::uint64_t hash = hash_bytes(export_binary(*make_model(type), Export::verified));
  for (const CatalogueEntry* entry : list_catalogue("command")) {
    const auto& command = *static_cast<const CommandType*>(entry->details);
    if (!command.from_players || &command.root() != &type) continue;
    hash = hash_bytes(encode_erased(command.type(), ErasedValue(command.type()).get()), hash);
  }
  return hash;
}

Result<EncodedRun> run_encoded(ModelBase& model, std::string_view command,
                               const EncodedRunOptions& options) {
  Core& core = model.tw_core();
  TW_ASSERT(!core.running(), "an encoded command cannot be queued behind another");
  const auto scope = core.at_home();
  const auto* bytes = reinterpret_cast<const std::byte*>(command.data());
  Result<Order> order = read_player_command({.bytes = {bytes, bytes + command.size()}});
  if (!order) return failure(order.error());
  if (&order->type->root() != &core.root_type()) {
    return failure({.code = "model.bad_command",
                    .message = concat({order->cause().name(), " is a command for ",
                                       root_name(order->type->root()), ", not for ",
                                       root_name(core.root_type())})});
  }
  EncodedRun run;
  const std::function<Outcome()> review = [&] {
    const std::optional<std::uint64_t> required = options.required_change_hash;
    if (required && *required != model.change_hash()) return refuse("model.differs");
    if (options.keeps_changes) {
      run.changes = exported_text(model, Export::changes);
      run.verified_changes = exported_text(model, Export::verified_changes);
    }
    return Outcome{};
  };
  order->player = options.player;
  order->review = &review;
  run.outcome = core.execute(std::move(*order));
  return run;
}

}  // namespace tw::modelling
