#include <cstddef>
#include <cstdint>
#include <span>

#include <tickwork/encoding/binary.hpp>
#include <tickwork/model/command_input.hpp>

#include "../test/parcel.hpp"

// The input is given to a world as a player's command, and to a model as a diff and as a state.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto bytes = std::as_bytes(std::span(data, size));
  static tw::World world({.memory_bytes = std::size_t{64} << 20U});
  static const tw::Snapshot start = world.snapshot();
  world.restore(start);
  const tw::Result<> stepped = world.step({.commands = {{0, {bytes.begin(), bytes.end()}}}});
  TW_ASSERT(stepped, to_string(stepped.error()));
  static_cast<void>(world.take_reports());

  const auto tree = tw::decode_binary(bytes, {.max_memory_bytes = std::size_t{16} << 20U});
  if (!tree) return 0;
  tw::Model<game::Game> model(
      {.player = {.hand = game::sword(1)}, .scores = {1, 2, 3}, .stock = {{"wood", 1}}});
  std::uint64_t hash = model.hash();
  if (model.apply_changes(*tree)) hash = model.hash();
  if (model.load(*tree)) hash = model.hash();
  TW_ASSERT(model.hash() == hash, "a refused diff or state changed the model");
  return 0;
}
